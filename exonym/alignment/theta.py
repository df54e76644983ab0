"""θ, the translation probabilities of Eq. 3, from counts of links."""

from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa

from exonym.alignment.links import Links
from exonym.arrays import Floats, Hashes, Ints, positions_in
from exonym.corpus.bitext import Bitext

_ROWS_BEFORE_REDUCING = 1_000_000


def count_links(bitext: Bitext, links: Links) -> pa.Table:
    """`cnt(s, t)` within one shard. `key` is the source word, by which counts are partitioned."""
    words = bitext.source.word_hashes[links.source], bitext.target.word_hashes[links.target]
    return counts_table(*words, np.ones(len(links.source)))


def counts_table(source: Hashes, target: Hashes, weights: Floats) -> pa.Table:
    return _summed([pa.table({"key": source, "target": target, "count": weights.astype(float)})])


def _summed(tables: Sequence[pa.Table]) -> pa.Table:
    groups = pa.concat_tables(tables).group_by(["key", "target"], use_threads=False)
    return groups.aggregate([("count", "sum")]).rename_columns({"count_sum": "count"})


def estimate_theta(counts: Iterable[pa.Table]) -> pa.Table:
    """Eq. 3 as a fraction: θ is `count` over `total`, the links of the source word."""
    held = [counts_table(np.empty(0, np.uint64), np.empty(0, np.uint64), np.empty(0))]
    waiting = 0
    for table in counts:
        held.append(table)
        waiting += len(table)
        if waiting > max(_ROWS_BEFORE_REDUCING, len(held[0])):
            held, waiting = [_summed(held)], 0
    table = _summed(held).sort_by([("key", "ascending"), ("target", "ascending")])
    _, word = np.unique(table["key"].to_numpy(), return_inverse=True)
    totals = np.bincount(word, table["count"].to_numpy())[word]
    return table.append_column("total", pa.array(totals, pa.float64()))


class Theta:
    """The part of one signal's θ that bears on a bitext, looked up by token."""

    def __init__(self, bitext: Bitext, partitions: Iterable[pa.Table]) -> None:
        sources, self._source_ids = np.unique(bitext.source.word_hashes, return_inverse=True)
        targets, self._target_ids = np.unique(bitext.target.word_hashes, return_inverse=True)
        self._width = len(targets)
        self._totals = np.zeros(len(sources))
        cells, counts = [np.empty(0, np.int64)], [np.empty(0)]
        for table in partitions:
            row = positions_in(sources, table["key"].to_numpy())
            column = positions_in(targets, table["target"].to_numpy())
            self._totals[row[row >= 0]] = table["total"].to_numpy()[row >= 0]
            own = (row >= 0) & (column >= 0)
            cells.append(row[own] * self._width + column[own])
            counts.append(table["count"].to_numpy()[own])
        order = np.argsort(np.concatenate(cells))
        self._cells = np.concatenate(cells)[order]
        self._counts = np.append(np.concatenate(counts)[order], 0)  # index -1: never linked

    def count(self, source: Ints, target: Ints) -> Floats:
        cells = self._source_ids[source] * self._width + self._target_ids[target]
        return self._counts[positions_in(self._cells, cells.ravel())].reshape(cells.shape)

    def total(self, source: Ints) -> Floats:
        return self._totals[self._source_ids[source]]

    def probability(self, source: Ints, target: Ints) -> Floats:
        return self.count(source, target) / np.maximum(self.total(source), 1e-9)
