"""Estimate θ: one partition of the source words, from every shard's counts."""

from exonym.alignment.theta import estimate_theta
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.partitions import Partition, read_partition
from exonym.tasks.stage import Stage


def estimate(store: Store, counts: dict[str, list[Blob]], partition: Partition) -> Artifact:
    files = {}
    for signal, blobs in counts.items():
        theta = estimate_theta(read_partition(store, blob, partition) for blob in blobs)
        files[signal] = store.put_table(theta)
    return Artifact(files)


ESTIMATE_THETA = Stage("estimate-theta", 1, estimate)
