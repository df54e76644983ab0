"""Tables that are split by a 64-bit `key`, so that a task can read only its own share."""

from typing import NamedTuple

import pyarrow as pa

from exonym.store.artifacts import Blob, Store
from exonym.store.parquet import open_parquet

_ROW_GROUPS = 16
_LEAST_ROWS = 1000


class Partition(NamedTuple):
    """One of `total` equal ranges of keys."""

    number: int
    total: int


def put_keyed(store: Store, table: pa.Table) -> Blob:
    return store.put_table(table.sort_by("key"), max(_LEAST_ROWS, len(table) // _ROW_GROUPS + 1))


def read_partition(store: Store, blob: Blob, partition: Partition) -> pa.Table:
    if partition.total == 1:
        return store.table(blob)
    low = 2**64 * partition.number // partition.total
    high = 2**64 * (partition.number + 1) // partition.total - 1
    with store.open(blob) as file:
        parquet = open_parquet(file)
        column = parquet.schema_arrow.get_field_index("key")
        groups = [
            group
            for group in range(parquet.num_row_groups)
            if (keys := parquet.metadata.row_group(group).column(column).statistics)
            and keys.min <= high
            and keys.max >= low
        ]
        table = parquet.read_row_groups(groups, use_threads=False)
    keys = table["key"].to_numpy()
    return table.filter((keys >= low) & (keys <= high))
