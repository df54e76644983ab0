"""`exonym.lookup`: find a name in every mined language, from either side."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from exonym.api.arguments import Location, as_codes
from exonym.errors import InputError
from exonym.outputs import lookup_index as index
from exonym.outputs.lexicon import reading_lexicon
from exonym.outputs.results import published_results
from exonym.store.files import absolute
from exonym.text.case import fold_case


def lookup(
    name: str, *, out: Location = "out", languages: str | Sequence[str] = (), top: int = 20
) -> list[dict[str, Any]]:
    """The nearest entries, each with its `language` and the `edits` that it lies from `name`.

    Case, accents and script do not count as edits.
    """
    if not (key := index.key_of(name)):
        raise InputError("Give a name with a letter or a digit in it.")
    results = published_results(absolute(os.fspath(out)), as_codes(languages))
    folders = {code: result.folder for code, result in results.items()}
    hits = [hit for code, folder in folders.items() for hit in index.search(key, code, folder)]
    # A language with the very name needs no near misses, and one without shows its nearest.
    nearest = {code: edits for edits, code, _ in sorted(hits, reverse=True)}
    allowed = min(nearest.values(), default=0) + 1
    found = []
    for code, folder in folders.items():
        rows = sorted(
            {row for edits, c, row in hits if c == code and edits == nearest[c] <= allowed}
        )
        found += [
            {"language": code, "edits": nearest[code], **e} for e in _entries(folder, rows[:top])
        ]
    is_other = {
        id(e): fold_case(name) not in (fold_case(e["source"]), fold_case(e["target"]))
        for e in found
    }
    return sorted(found, key=lambda e: (e["edits"], is_other[id(e)], e["language"], -e["score"]))[
        :top
    ]


def _entries(folder: str, rows: Sequence[int]) -> Iterator[dict[str, Any]]:
    if not rows:
        return
    with reading_lexicon(folder) as parquet:
        first = 0
        for group in range(parquet.num_row_groups):
            size = parquet.metadata.row_group(group).num_rows
            if own := [row - first for row in rows if first <= row < first + size]:
                table = parquet.read_row_group(group, use_threads=False)
                yield from (table.slice(row, 1).to_pylist()[0] for row in own)
            first += size
