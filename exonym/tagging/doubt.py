"""Which excerpts the tagger reads after the first pass."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from exonym.tagging.tags import ENTITY_PROBABILITY, Tag
from exonym.text.arrays import Flags, places_in_runs

_EXCERPTS_A_READING = 3  # the tagger reads one excerpt of a rare span, and two of a frequent one


def excerpts_in_doubt(excerpts: pa.Table, tags: Sequence[Sequence[Tag]], doubt: float) -> Flags:
    """A span is in doubt if its excerpts are, on average. `excerpts` are sorted by `key`."""
    shifts = pc.utf8_length(excerpts["before"]).to_numpy()
    starts, ends = ((excerpts[edge].to_numpy() - shifts).tolist() for edge in ("start", "end"))
    doubts = np.array(list(map(_doubt, tags, starts, ends)))
    keys = excerpts["key"].to_numpy()
    _, spans, counts = np.unique(keys, return_inverse=True, return_counts=True)
    is_doubtful = (np.bincount(spans, doubts) > doubt * counts)[spans]
    order = np.lexsort((-doubts, keys))
    places = np.empty(len(keys), np.int64)
    places[order] = places_in_runs(keys[order])
    return np.asarray(is_doubtful & (places * _EXCERPTS_A_READING < counts[spans]))


def _doubt(tags: Sequence[Tag], start: int, end: int) -> float:
    """The chance of another label, for the least sure word between these characters."""
    return max(
        (
            min(chance, 1 - chance) if kind == ENTITY_PROBABILITY else 1 - chance
            for first, last, kind, chance in tags
            if first < end and start < last
        ),
        default=0,
    )
