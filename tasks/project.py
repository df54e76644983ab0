"""Project gives each English name of a shard a span of its translation, or none.

Revise places again those that the encoder has since had something to say about.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from exonym.alignment.grid import Grid, read_cell_scores
from exonym.alignment.links import Links
from exonym.alignment.theta import Theta
from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.names.storage import unpack
from exonym.projection.mentions import Span, mentions_table, spans_in
from exonym.projection.parallel import out_of_step
from exonym.projection.signals import Signals
from exonym.projection.spans import project_spans, revised_spans
from exonym.scoring.scorer import Scorer
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.language import LanguageRun
from exonym.tasks.phonetic import name_model
from exonym.tasks.place_names import Shard, Shards
from exonym.tasks.signal import Aligned, flatten_directions
from exonym.text.arrays import Floats


@dataclass(frozen=True)
class Alignment:
    """`placed` are the mentions by the cheap signals, if the encoder's work was chosen by them."""

    shards: Shards
    signals: Aligned
    sounds: list[Job]
    placed: Sequence[Artifact] = ()


def read_signals(
    store: Store,
    shard: Shard,
    aligned: dict[str, dict[str, Blob]],
    model: Blob | None,
    stem: int,
) -> Signals:
    bitext, names = shard.read(store)
    files = {name: blob for signal in aligned.values() for name, blob in signal.items()}
    grid, stored = Grid(bitext, names), dict[str, Floats]()
    for own in aligned.values():
        stored |= read_cell_scores(store.table(own["cell_scores"])) if "cell_scores" in own else {}
    links = {signal: Links.from_table(store.table(f["links"])) for signal, f in aligned.items()}
    thetas = {signal: Theta.of_own_links(bitext, own, stem) for signal, own in links.items()}
    signals = Signals(grid, links, thetas, stored)
    if "directions" in files:
        signals.directions = flatten_directions(store.table(files["directions"]))
    if "likeness" in files:
        signals.likeness = store.table(files["likeness"])["likeness"].to_numpy()
    if model:
        signals.hmm = unpack(store.read(model), model.name)[0]
    return signals


def _project(store: Store, scorer: Scorer, whole_tokens: bool, **inputs: Any) -> Artifact:
    """`inputs` are those of `read_signals`."""
    signals = read_signals(store, **inputs)
    return put_mentions(store, signals, project_spans(signals, scorer, whole_tokens))


def _revise(store: Store, scorer: Scorer, mentions: Blob, **inputs: Any) -> Artifact:
    signals, earlier = read_signals(store, **inputs), spans_in(store.table(mentions))
    return put_mentions(store, signals, revised_spans(signals, scorer, earlier))


def put_mentions(store: Store, signals: Signals, spans: list[Span]) -> Artifact:
    bitext, names = signals.grid.bitext, signals.grid.names
    misaligned = out_of_step(signals.evidence) if len(bitext) else []
    mentions = store.put_table(mentions_table(bitext, names, spans))
    return Artifact({"mentions": mentions}, {"out_of_step": list(map(list, misaligned))})


PROJECT = Stage("project", 13, _project)
REVISE = Stage("revise", 2, _revise)


def signal_inputs(language: LanguageRun, aligned: Alignment) -> list[dict[str, Any]]:
    """For each shard, the arguments of `read_signals`."""
    model, stem = name_model(language, aligned.sounds), language.settings.lexical.stem
    return [
        {"shard": shard, "model": model, "stem": stem}
        | {"aligned": {signal: group[number].files for signal, group in aligned.signals.items()}}
        for number, shard in enumerate(aligned.shards.shards)
    ]


def project(
    language: LanguageRun, aligned: Alignment, whole_tokens: bool = False
) -> list[Artifact]:
    inputs, places = signal_inputs(language, aligned), aligned.shards.text.places
    scorer = language.plan.models.bundle["spans"]
    if aligned.placed and not whole_tokens:
        for own, placed in zip(inputs, aligned.placed, strict=True):
            own["mentions"] = placed["mentions"]
        jobs = language.each_shard(REVISE, places, inputs.__getitem__, scorer=scorer)
    else:
        jobs = language.each_shard(
            PROJECT, places, inputs.__getitem__, scorer=scorer, whole_tokens=whole_tokens
        )
    return language.runner.gather(jobs)
