"""Estimate θ: one partition of the source words, from every shard's counts."""

from exonym.alignment import theta
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.partitions import Partition, read_partition
from exonym.tasks.join import Shards
from exonym.tasks.language import Language
from exonym.tasks.signal import Aligned


def _estimate(store: Store, counts: dict[str, list[Blob]], partition: Partition) -> Artifact:
    files = {}
    for signal, blobs in counts.items():
        table = theta.estimate_theta(read_partition(store, blob, partition) for blob in blobs)
        files[signal] = store.put_table(table)
    return Artifact(files)


ESTIMATE_THETA = Stage("estimate-theta", 1, _estimate)


def estimate_theta(language: Language, shards: Shards, signals: Aligned) -> dict[str, list[Blob]]:
    chosen = language.settings.projection
    if not signals or (chosen.method == "spans" and not chosen.theta):
        return {}
    counts = {signal: [made["counts"] for made in group] for signal, group in signals.items()}
    partitions = language.each_partition(ESTIMATE_THETA, shards.pairs, counts=counts)
    return {signal: [made[signal] for made in partitions] for signal in counts}
