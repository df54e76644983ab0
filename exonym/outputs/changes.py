"""How a lexicon differs from the one before it, and whether it may take that one's place."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from exonym.store.records import Record

_SHARP_FALL, _MOST_LOST = 0.7, 0.5  # shares of the earlier lexicon's names


def loss_warnings(last: Record, record: Record) -> list[str]:
    before, names = last["lexicon"]["names"], record["lexicon"]["names"]
    earlier = f"The earlier one is in {last['path']}."
    if names < _SHARP_FALL * before:
        return [f"The lexicon shrank from {before:,} names to {names:,}. {earlier}"]
    if before - (lost := _names_lost(last, record)) < _SHARP_FALL * before:
        return [f"The lexicon lost {lost:,} of its {before:,} names. {earlier}"]
    return []


def reason_to_hold_back(last: Record, record: Record, replace: bool) -> str | None:
    """Why a result may not become the current one, if there is a reason."""
    before, lost = last["lexicon"]["names"], _names_lost(last, record)
    if before and not record["lexicon"]["names"]:
        return f"This run found no names, so the last result, which has {before:,}, stays current."
    if lost > _MOST_LOST * before and _text_of(last) != _text_of(record) and not replace:
        return (
            f"This run read other text and lacks {lost:,} of the last result's {before:,} names, "
            "so the last result stays current. To replace it, run again with --replace; "
            "to keep both, choose another --out."
        )
    return None


def _names_lost(last: Record, record: Record) -> int:
    """Where the earlier lexicon cannot be read, only the counts can be compared."""
    fewer = max(last["lexicon"]["names"] - record["lexicon"]["names"], 0)
    return int(record["changes"]["removed"] if record["changes"] else fewer)


def _text_of(record: Record) -> object:
    """The files, and how much and which part of them was mined."""
    files = sorted(own.get("sha256") or own["state"] for own in record["inputs"])
    chosen = record["settings"]["corpus"]
    return files, record["pairs"]["kept"], chosen["columns"], chosen["encoding"]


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
