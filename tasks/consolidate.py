"""Consolidate: one partition of the English names, from mentions to entries."""

import pyarrow as pa

from exonym.lexicon.counting import count_pairs
from exonym.lexicon.entries import entries_table, mentions_by_name
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.partitions import Partition, read_partition
from exonym.tasks.stage import Stage

_ROW_GROUP = 500  # publishing holds one group of every partition at a time


def consolidate(store: Store, mentions: list[Blob], partition: Partition) -> Artifact:
    table = pa.concat_tables(read_partition(store, blob, partition) for blob in mentions)
    entries = (entry for group in mentions_by_name(table) for entry in count_pairs(group))
    return Artifact({"entries": store.put_table(entries_table(entries), _ROW_GROUP)})


CONSOLIDATE = Stage("consolidate", 1, consolidate)
