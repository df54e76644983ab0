"""`exonym.lookup`: find a name in every mined language, from either side."""

import os
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from exonym.api.arguments import Location, as_codes
from exonym.errors import InputError
from exonym.outputs import lookup_index as index
from exonym.outputs.lexicon import reading_lexicon
from exonym.outputs.results import published_results
from exonym.store.files import absolute
from exonym.text.case import fold_case


def lookup(
    name: str,
    *,
    out: Location = "out",
    languages: str | Sequence[str] = (),
    top: int = 20,
    doubtful: bool = False,
) -> list[dict[str, Any]]:
    """The nearest entries, each with its `language` and the `edits` that it lies from `name`.

    Case, accents and script do not count as edits. With `doubtful`, the rows under the threshold
    follow the others, each with its `reason`.
    """
    if not (key := index.key_of(name)):
        raise InputError("Give a name with a letter or a digit in it.")
    results = published_results(absolute(os.fspath(out)), as_codes(languages))
    folders = {code: result.folder for code, result in results.items()}
    found: list[dict[str, Any]] = [
        {"language": code, "edits": edits, "reason": ""} | entry
        for code, folder in folders.items()
        for edits, entry in _nearest(key, code, folder, top, doubtful)
    ]
    # A language with the very name needs no near misses, and one without shows its nearest.
    allowed = min((entry["edits"] for entry in found), default=0) + 1

    def order(e: dict[str, Any]) -> tuple[Any, ...]:
        is_other = fold_case(name) not in (fold_case(e["source"]), fold_case(e["target"]))
        return e["edits"], not e["kept"], is_other, e["language"], -e["score"]

    return sorted((entry for entry in found if entry["edits"] <= allowed), key=order)[:top]


def _nearest(
    key: str, code: str, folder: str, top: int, doubtful: bool
) -> list[tuple[int, dict[str, Any]]]:
    hits = set(index.search(key, code, folder))
    for edits in sorted({edits for edits, _, _ in hits}):
        entries = _entries(folder, sorted(row for own, _, row in hits if own == edits))
        if found := list(islice((e for e in entries if doubtful or e["kept"]), top)):
            return [(edits, entry) for entry in found]
    return []


def _entries(folder: str, rows: Sequence[int]) -> Iterator[dict[str, Any]]:
    with reading_lexicon(folder) as parquet:
        first = 0
        for group in range(parquet.num_row_groups):
            size = parquet.metadata.row_group(group).num_rows
            if own := [row - first for row in rows if first <= row < first + size]:
                table = parquet.read_row_group(group, use_threads=False)
                yield from (table.slice(row, 1).to_pylist()[0] for row in own)
            first += size
