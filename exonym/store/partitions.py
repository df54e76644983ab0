"""Regrouping the rows of many tables into partitions, with one read of each table.

Rows wait on the worker's own disk, so neither memory nor the store's requests grow with the
number of tables times the number of partitions.
"""

import tempfile
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa

from exonym.text.arrays import Hashes, Ints, ranges

_BYTES_IN_MEMORY = 64_000_000


def by_key(tables: Iterable[pa.Table], total: int) -> Iterator[pa.Table]:
    """Each of `total` equal ranges of the 64-bit column `key`."""
    edges = np.array([2**64 * number // total for number in range(1, total)], np.uint64)
    return shuffle(((t, np.searchsorted(edges, t["key"], "right")) for t in tables), total)


def joined_with_owners(
    table: pa.Table, column: str, keys: Hashes, owners: Ints
) -> tuple[pa.Table, Ints]:
    """Input for `shuffle`: each row, once for every owner of its hash. `keys` are sorted."""
    hashes = table[column].to_numpy()
    firsts = np.searchsorted(keys, hashes)
    counts = np.searchsorted(keys, hashes, "right") - firsts
    return table.take(np.repeat(np.arange(len(table)), counts)), owners[ranges(firsts, counts)]


def shuffle(tables: Iterable[tuple[pa.Table, Ints]], total: int) -> Iterator[pa.Table]:
    """At least one table, with each row's partition. Rows keep their order within a partition."""
    with tempfile.TemporaryDirectory(prefix="exonym-") as scratch:
        files = [Path(scratch, str(number)) for number in range(total)]
        for table, numbers in _gathered(tables):
            order = np.argsort(numbers, kind="stable")
            edges = np.searchsorted(numbers[order], np.arange(total + 1))
            for file, (first, last) in zip(files, pairwise(edges), strict=True):
                with file.open("ab") as spill, pa.ipc.new_stream(spill, table.schema) as writer:
                    writer.write_table(table.take(order[first:last]))
        for file in files:
            yield pa.concat_tables(_spilled(file))
            file.unlink()


def _gathered(tables: Iterable[tuple[pa.Table, Ints]]) -> Iterator[tuple[pa.Table, Ints]]:
    remaining = iter(tables)
    for first in remaining:
        held, size = [first], first[0].nbytes
        while size < _BYTES_IN_MEMORY and (more := next(remaining, None)):
            held.append(more)
            size += more[0].nbytes
        own, numbers = zip(*held, strict=True)
        yield pa.concat_tables(own).combine_chunks(), np.concatenate(numbers)


def _spilled(file: Path) -> Iterator[pa.Table]:
    """Mapped, so that only the columns and rows that get used take memory."""
    with pa.memory_map(str(file)) as spill:
        while spill.tell() < spill.size():
            yield pa.ipc.open_stream(spill).read_all()
