"""`exonym.lookup`: find a name in every mined language, from either side."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from rapidfuzz import process
from rapidfuzz.distance import OSA

from exonym.case import fold_case
from exonym.errors import InputError
from exonym.files import absolute
from exonym.lexicon import index
from exonym.lexicon.files import reading_lexicon
from exonym.location import Location, as_codes
from exonym.store.parquet import reading_parquet
from exonym.store.results import published_results

Hit = tuple[int, str, int]  # edits, language, row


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
    hits = [hit for code, folder in folders.items() for hit in _search(key, code, folder)]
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


def _search(key: str, language: str, folder: str) -> Iterator[Hit]:
    edits = min(len(key) // 4, 2)
    for batch in _index_batches(folder):
        letters, lengths = _values(batch["letters"], np.uint32), _values(batch["length"], np.uint8)
        is_near = np.bitwise_count(letters ^ np.uint32(index.letters_of(key))) <= 2 * edits
        near = np.flatnonzero(is_near & (abs(lengths.astype(np.int16) - len(key)) <= edits))
        column = batch["key"]
        keys = [column[i].as_py() for i in near.tolist()]  # `take` would import pyarrow.compute
        matches = process.extract(key, keys, scorer=OSA.distance, score_cutoff=edits, limit=None)
        rows = _values(batch["row"], np.uint32)
        yield from ((int(distance), language, int(rows[near[i]])) for _, distance, i in matches)


def _index_batches(folder: str) -> Iterator[pa.RecordBatch]:
    with reading_parquet(
        f"{folder}/{index.FILE_NAME}", index.VERSION_KEY, index.FORMAT_VERSION
    ) as parquet:
        for group in range(parquet.num_row_groups):
            yield from parquet.read_row_group(group, use_threads=False).to_batches()


def _values(array: pa.Array, kind: type) -> Any:
    """As `to_numpy`, which would import pandas, and take longer than the search."""
    return np.frombuffer(array.buffers()[1], kind)[array.offset : array.offset + len(array)]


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
