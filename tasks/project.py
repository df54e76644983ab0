"""Project: each English name of a shard gets a span of its translation, or none."""

from typing import Any

import numpy as np

from exonym.alignment.grid import Grid, read_cell_scores
from exonym.alignment.links import Links
from exonym.alignment.theta import Theta
from exonym.corpus.bitext import Names
from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.names.storage import unpack
from exonym.projection.mentions import Span, mentions_table
from exonym.projection.parallel import out_of_step
from exonym.projection.signals import Signals
from exonym.projection.spans import project_spans
from exonym.scoring.scorer import Scorer
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.language import LanguageRun
from exonym.tasks.phonetic import name_model
from exonym.tasks.place_names import Shard, Shards
from exonym.tasks.signal import Aligned, flatten_directions
from exonym.text.arrays import Floats


def read_signals(
    store: Store,
    shard: Shard,
    candidates: Shard,
    aligned: dict[str, dict[str, Blob]],
    model: Blob | None,
    stem: int,
) -> Signals:
    bitext, names = shard.read(store)
    files = {name: blob for signal in aligned.values() for name, blob in signal.items()}
    grid, stored = Grid(bitext, names), dict[str, Floats]()
    for signal, own in aligned.items():
        scores = read_cell_scores(store.table(own["cell_scores"])) if "cell_scores" in own else {}
        if signal == "semantic":
            cells = grid.cells_among(Names.from_table(store.table(candidates.names)))
            scores = {kind: np.append(values, 0)[cells] for kind, values in scores.items()}
        stored |= scores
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


def put_mentions(store: Store, signals: Signals, spans: list[Span]) -> Artifact:
    bitext, names = signals.grid.bitext, signals.grid.names
    misaligned = out_of_step(signals.evidence) if len(bitext) else []
    mentions = store.put_table(mentions_table(bitext, names, spans))
    return Artifact({"mentions": mentions}, {"out_of_step": list(map(list, misaligned))})


PROJECT = Stage("project", 12, _project)


def signal_inputs(
    language: LanguageRun,
    shards: Shards,
    signals: Aligned,
    sounds: list[Job],
) -> list[dict[str, Any]]:
    """For each shard, the arguments of `read_signals`."""
    model, stem = name_model(language, sounds), language.settings.lexical.stem
    return [
        {
            "shard": shard,
            "candidates": shards.candidates[number],
            "model": model,
            "stem": stem,
        }
        | {"aligned": {signal: group[number].files for signal, group in signals.items()}}
        for number, shard in enumerate(shards.shards)
    ]


def project(
    language: LanguageRun,
    shards: Shards,
    signals: Aligned,
    sounds: list[Job],
    whole_tokens: bool = False,
) -> list[Artifact]:
    jobs = language.each_shard(
        PROJECT,
        shards.text.places,
        signal_inputs(language, shards, signals, sounds).__getitem__,
        scorer=language.plan.models.bundle["spans"],
        whole_tokens=whole_tokens,
    )
    return language.runner.gather(jobs)
