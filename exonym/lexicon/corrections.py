"""A user's corrections: pairs to always keep, or always drop."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from exonym.alignment import SIGNALS
from exonym.corpus.formats.name_lists import read_rows
from exonym.errors import InputError, redact
from exonym.lexicon.entries import Entry, entry_order
from exonym.store.files import locate

FILE_NAME = "corrections.tsv"
ANY_TARGET = "*"
Correction = tuple[str, str, str, str]  # source, target, keep or drop, type


def read_corrections(url: str) -> list[Correction]:
    """Rows of source, target, `keep` or `drop`, and perhaps a type. No file means none."""
    filesystem, path = locate(url)
    corrections = {}
    for index, (number, cells) in enumerate(read_rows(url) if filesystem.exists(path) else ()):
        source, target, action, kind = [*cells, "", "", ""][:4]
        if source.startswith("#") or (index == 0 and source.lower() == "source"):
            continue
        action = action.lower()
        if (
            not (source and target)
            or action not in ("keep", "drop")
            or (target, action) == (ANY_TARGET, "keep")
        ):
            raise InputError(
                f"{redact(url)}, line {number:,}: expected a source, a target, and keep or drop, "
                "with tabs between."
            )
        corrections[source, target] = source, target, action, kind
    return sorted(corrections.values())


def correct(entries: Iterable[Entry], corrections: Sequence[Correction]) -> Iterator[Entry]:
    """Sorted entries, corrected. A kept pair scores 1, and is added if it was not mined."""
    rules: dict[str, dict[str, Correction]] = defaultdict(dict)
    for correction in corrections:
        rules[correction[0]][correction[1]] = correction
    added = [
        _unmined(source, target) for source, target, action, _ in corrections if action == "keep"
    ]
    merged = heapq.merge(entries, added, key=lambda entry: entry["source"])
    for source, group in groupby(merged, lambda entry: entry["source"]):
        if source not in rules:
            yield from group
            continue
        own: dict[str, Entry] = {}
        for entry in group:
            own.setdefault(entry["target"], entry)
        usual_type = next(iter(own.values()))["type"]
        for target, entry in own.items():
            if rule := rules[source].get(target) or rules[source].get(ANY_TARGET):
                is_kept = rule[2] == "keep"
                kind = rule[3] or (entry["type"] if entry["count"] else usual_type)
                entry.update(kept=is_kept, score=float(is_kept), type=kind, corrected=True)
                entry["reason"] = "" if is_kept else f"It is dropped in {FILE_NAME}."
        yield from sorted(
            own.values(), key=lambda e: (not (e["kept"] and e["corrected"]), entry_order(e))
        )


def _unmined(source: str, target: str) -> Entry:
    blank = {"type": "MISC", "count": 0, "form": "seen", "variants": [], "examples": []}
    return {"source": source, "target": target} | blank | dict.fromkeys(SIGNALS, 0.0)
