"""Project: each English name of a shard gets a span of its translation, or none."""

from typing import Any

from exonym.alignment.grid import Grid, read_planes
from exonym.alignment.links import Links
from exonym.alignment.theta import Theta
from exonym.fitted import Scorer
from exonym.names.storage import unpack
from exonym.projection.mentions import mentions_table
from exonym.projection.paper import project_by_theta
from exonym.projection.parallel import out_of_step
from exonym.projection.signals import Signals
from exonym.projection.spans import project_spans
from exonym.settings import ProjectionSettings
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.partitions import put_keyed
from exonym.tasks.join import Shard
from exonym.tasks.lexical import flatten_directions
from exonym.tasks.stage import Stage

Aligned = dict[str, dict[str, Blob]]  # each signal's files for one shard


def read_signals(
    store: Store,
    shard: Shard,
    aligned: Aligned,
    theta: dict[str, list[Blob]],
    model: Blob | None,
    stem: int,
) -> Signals:
    bitext, names = shard.read(store)
    files = {name: blob for signal in aligned.values() for name, blob in signal.items()}
    stored = [read_planes(store.table(f["planes"])) for f in aligned.values() if "planes" in f]
    signals = Signals(
        Grid(bitext, names),
        {signal: Links.from_table(store.table(f["links"])) for signal, f in aligned.items()},
        {signal: Theta(bitext, map(store.table, blobs), stem) for signal, blobs in theta.items()},
        {name: plane for planes in stored for name, plane in planes.items()},
    )
    if "directions" in files:
        signals.directions = flatten_directions(store.table(files["directions"]))
    if "likeness" in files:
        signals.likeness = store.table(files["likeness"])["likeness"].to_numpy()
    if model:
        signals.hmm = unpack(store.read(model), model.name)[0]
    return signals


def project(
    store: Store, settings: ProjectionSettings, scorer: Scorer, whole_tokens: bool, **inputs: Any
) -> Artifact:
    """`inputs` are those of `read_signals`."""
    signals = read_signals(store, **inputs)
    bitext, names = signals.grid.bitext, signals.grid.names
    if settings.method == "spans":
        spans = project_spans(signals, scorer, whole_tokens)
    else:
        spans = project_by_theta(bitext, names, signals.thetas, settings.max_gap)
    stretches = out_of_step(signals.evidence) if len(bitext) else []
    mentions = put_keyed(store, mentions_table(bitext, names, spans))
    return Artifact({"mentions": mentions}, {"out_of_step": list(map(list, stretches))})


PROJECT = Stage("project", 3, project)
