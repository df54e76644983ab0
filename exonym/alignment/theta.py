"""θ, the translation probabilities of Eq. 3, from counts of links."""

from collections.abc import Iterable
from typing import Self

import numpy as np
import pyarrow as pa

from exonym.alignment.links import Links
from exonym.corpus.bitext import Bitext
from exonym.text.arrays import Floats, Hashes, Ints, positions_in


def count_links(bitext: Bitext, links: Links, stem: int = 0) -> pa.Table:
    """`cnt(s, t)` within one shard. `key` is the source word, by which counts are partitioned."""
    source, target = bitext.source.word_hashes(stem), bitext.target.word_hashes(stem)
    return counts_table(source[links.source], target[links.target], np.ones(len(links.source)))


def counts_table(source: Hashes, target: Hashes, weights: Floats) -> pa.Table:
    return _summed(pa.table({"key": source, "target": target, "count": weights.astype(float)}))


def _summed(counts: pa.Table) -> pa.Table:
    groups = counts.group_by(["key", "target"], use_threads=False)
    return groups.aggregate([("count", "sum")]).rename_columns({"count_sum": "count"})


def estimate_theta(counts: pa.Table) -> pa.Table:
    """Eq. 3 as a fraction: θ is `count` over `total`, the links of the source word."""
    table = _summed(counts).sort_by([("key", "ascending"), ("target", "ascending")])
    _, word = np.unique(table["key"].to_numpy(), return_inverse=True)
    totals = np.bincount(word, table["count"].to_numpy())[word]
    return table.append_column("total", pa.array(totals, pa.float64()))


class Theta:
    """The part of one signal's θ that bears on a bitext, looked up by token."""

    def __init__(self, bitext: Bitext, partitions: Iterable[pa.Table], stem: int = 0) -> None:
        self._pair_of = bitext.source.sentence_of
        sources, self.source_ids = np.unique(bitext.source.word_hashes(stem), return_inverse=True)
        targets, self.target_ids = np.unique(bitext.target.word_hashes(stem), return_inverse=True)
        self.width = len(targets)
        self.source_totals, self.target_totals = np.zeros(len(sources)), np.zeros(len(targets))
        cells, counts = [np.empty(0, np.int64)], [np.empty(0)]
        for table in partitions:
            row = positions_in(sources, table["key"].to_numpy())
            column, count = (
                positions_in(targets, table["target"].to_numpy()),
                table["count"].to_numpy(),
            )
            self.source_totals[row[row >= 0]] = table["total"].to_numpy()[row >= 0]
            self.target_totals += np.bincount(column[column >= 0], count[column >= 0], len(targets))
            own = (row >= 0) & (column >= 0)
            cells.append(row[own] * self.width + column[own])
            counts.append(count[own])
        order = np.argsort(np.concatenate(cells))
        self.cells, self.counts = np.concatenate(cells)[order], np.concatenate(counts)[order]

    @classmethod
    def of_own_links(cls, bitext: Bitext, links: Links, stem: int = 0) -> Self:
        return cls(bitext, [estimate_theta(count_links(bitext, links, stem))], stem)

    def probability(self, source: Ints, target: Ints) -> Floats:
        """Eq. 3."""
        count = _look_up(self.cells, self.counts, self._cell(source, target))
        return count / np.maximum(self.source_totals[self.source_ids[source]], 1)

    def left_out(self, source: Ints, target: Ints, own: Links) -> tuple[Floats, Floats, Floats]:
        """`cnt(s, t)`, and the totals of `s` and of `t`, without the pair's own links.

        A word that is seen once must not vouch for itself.
        """

        def others(counts: Floats, ids: Ints, own_ids: Ints) -> Floats:
            stride = int(max(ids.max(initial=0), own_ids.max(initial=0))) + 1
            pairs, own_pairs = (self._pair_of[s].astype(np.int64) for s in (source, own.source))
            keys, own_counts = np.unique(own_pairs * stride + own_ids, return_counts=True)
            return counts - _look_up(keys, own_counts, pairs * stride + ids)

        cells, s, t = self._cell(source, target), self.source_ids[source], self.target_ids[target]
        return (
            others(
                _look_up(self.cells, self.counts, cells), cells, self._cell(own.source, own.target)
            ),
            others(self.source_totals[s], s, self.source_ids[own.source]),
            others(self.target_totals[t], t, self.target_ids[own.target]),
        )

    def _cell(self, source: Ints, target: Ints) -> Ints:
        return self.source_ids[source] * self.width + self.target_ids[target]


def _look_up(keys: Ints, values: Ints | Floats, wanted: Ints) -> Floats:
    found = np.append(values, 0.0)[positions_in(keys, wanted.ravel())]
    return found.reshape(wanted.shape)
