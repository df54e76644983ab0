"""Cutting a stream of pairs into shards, finding repeats, and choosing a sample."""

import zlib
from collections.abc import Iterable, Iterator

import numpy as np

from exonym.corpus.sources import Pair
from exonym.text.arrays import Flags, Hashes, Ints, positions_in

_FEW_SHARDS = 6


def cut_shards(pairs: Iterable[Pair], average: int) -> Iterator[list[Pair]]:
    """The text decides where a shard ends, so an edit leaves far-off shards as they were."""
    least = average // 2
    shard: list[Pair] = []
    for pair in pairs:
        shard.append(pair)
        ends_here = zlib.crc32(pair.source.encode()) % (average - least) == 0
        if (len(shard) > least and ends_here) or len(shard) >= 2 * average:
            yield shard
            shard = []
    if shard:
        yield shard


def first_occurrences(hashes: Hashes) -> Flags:
    first = np.zeros(len(hashes), bool)
    first[np.unique(hashes, return_index=True)[1]] = True
    return first


def sample_limit(size: int, pairs: int) -> int:
    """The highest pair hash in a sample of about `size`. All of a small corpus is under it."""
    return (2**64 - 1) * min(size, pairs) // max(pairs, 1)


def settled_shards(shards: int) -> int:
    """How many of the first shards to fit on. It rises in steps of about a tenth."""
    if shards < _FEW_SHARDS:
        return shards
    step = 1 << max((shards - 1).bit_length() - 4, 0)
    return (shards - 1) // step * step


class HashIndex:
    """A growing map from hashes to small numbers, in twelve bytes an entry."""

    def __init__(self) -> None:
        self._runs: list[tuple[Hashes, Ints]] = []

    def add(self, hashes: Hashes, value: int) -> None:
        values: Ints = np.full(len(hashes), value, np.int32)
        while self._runs and len(self._runs[-1][0]) <= len(hashes):
            older_hashes, older_values = self._runs.pop()
            hashes = np.concatenate([older_hashes, hashes])
            values = np.concatenate([older_values, values])
        order = np.argsort(hashes, kind="stable")
        self._runs.append((hashes[order], values[order]))

    def get(self, hashes: Hashes) -> Ints:
        """The value first added for each hash, or -1."""
        found = np.full(len(hashes), -1, np.int32)
        for keys, values in reversed(self._runs):
            positions = positions_in(keys, hashes)
            found[positions >= 0] = values[positions[positions >= 0]]
        return found
