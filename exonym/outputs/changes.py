"""How a lexicon differs from the one before it."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

SHARP_FALL = 0.7


def compare_lexicons(before: Iterable[bytes], after: Iterable[bytes]) -> dict[str, int]:
    """Count the names added, removed, and with another best target. Both files are sorted."""
    changes = {"added": 0, "removed": 0, "changed": 0}
    merged = heapq.merge(_best_targets(before, "removed"), _best_targets(after, "added"))
    for _, group in groupby(merged, lambda row: row[0]):
        first, *other = group
        if not other:
            changes[first[2]] += 1
        elif first[1] != other[0][1]:
            changes["changed"] += 1
    return changes


def _best_targets(lines: Iterable[bytes], mark: str) -> Iterator[tuple[bytes, bytes, str]]:
    rows = (line.split(b"\t") for line in islice(lines, 1, None) if b"\t" in line)
    return ((source, next(group)[1], mark) for source, group in groupby(rows, lambda row: row[0]))
