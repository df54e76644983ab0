"""Project: each English name of a shard gets a span of its translation."""

from exonym.alignment.theta import Theta
from exonym.projection.mentions import mentions_table
from exonym.projection.paper import project_by_theta
from exonym.settings import ProjectionSettings
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.partitions import put_keyed
from exonym.tasks.join import Shard
from exonym.tasks.stage import Stage


def project(
    store: Store, shard: Shard, theta: dict[str, list[Blob]], settings: ProjectionSettings
) -> Artifact:
    bitext, names = shard.read(store)
    thetas = {signal: Theta(bitext, map(store.table, blobs)) for signal, blobs in theta.items()}
    spans = project_by_theta(bitext, names, thetas, settings.max_gap)
    return Artifact({"mentions": put_keyed(store, mentions_table(bitext, names, spans))})


PROJECT = Stage("project", 1, project)
