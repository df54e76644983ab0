"""The index that `lookup` searches: every spelling of every entry, in plain letters."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pyarrow as pa
from anyascii import anyascii
from rapidfuzz import process
from rapidfuzz.distance import OSA

from exonym.languages.folding import fold
from exonym.languages.spelling import Spelling
from exonym.store.parquet import reading_parquet

FILE_NAME = "lookup.parquet"
FORMAT_VERSION = 1
VERSION_KEY = "exonym.lookup.version"
SCHEMA = pa.schema(
    {"key": pa.string(), "letters": pa.uint32(), "length": pa.uint8(), "row": pa.uint32()},
    metadata={VERSION_KEY: str(FORMAT_VERSION)},
)
_LETTERS_PER_EDIT, _MOST_EDITS = 4, 2  # beyond this, a near miss is another name
_NOT_PLAIN = re.compile("[^a-z0-9]")


def key_of(text: str) -> str:
    """One spelling whatever the case, the accents or the script."""
    return _NOT_PLAIN.sub("", anyascii(text).lower())[:255]


def keys_of(text: str, spelling: Spelling | None = None) -> set[str]:
    """Romanising spells out some marks that folding overlooks, such as Arabic's vowels.

    The index is written with no `spelling`, so it stays right when a language's file changes.
    """
    if text.isascii():
        return {key_of(text)}
    return set(map(key_of, {text, fold(text), fold(text, spelling)}))


def letters_of(key: str) -> int:
    """A bit for each letter. One edit changes two bits at most, which rules most keys out."""
    return sum({1 << (ord(letter) % 32) for letter in key})


def spellings(entry: Mapping[str, Any]) -> list[str]:
    return [entry["source"], entry["target"], *(variant["text"] for variant in entry["variants"])]


def most_edits(key: str) -> int:
    return min(len(key) // _LETTERS_PER_EDIT, _MOST_EDITS)


def index_table(entries: Iterable[Mapping[str, Any]], first_row: int) -> pa.Table:
    rows = [
        (key, letters_of(key), len(key), row)
        for row, entry in enumerate(entries, first_row)
        for key in sorted(_keys_of_entry(entry))
    ]
    return pa.table(list(zip(*rows, strict=True)) or [()] * len(SCHEMA), schema=SCHEMA)


def _keys_of_entry(entry: Mapping[str, Any]) -> set[str]:
    """A row's aliases are found under the key of their concept."""
    texts = [*spellings(entry), *filter(None, [entry["concept"]])]
    return {key for text in texts for key in keys_of(text)}


def search(keys: Collection[str], folder: str) -> set[int]:
    """The rows with a key that is near one of these, or is longer and holds it."""
    return {row for batch in _index_batches(folder) for key in keys for row in _hits(key, batch)}


def _hits(key: str, batch: pa.RecordBatch) -> Iterator[int]:
    edits, own = most_edits(key), np.uint32(letters_of(key))
    letters, lengths = _values(batch["letters"], np.uint32), _values(batch["length"], np.uint8)
    column, rows = batch["key"], _values(batch["row"], np.uint32)
    is_near = np.bitwise_count(letters ^ own) <= 2 * edits
    near = np.flatnonzero(is_near & (abs(lengths.astype(np.int16) - len(key)) <= edits))
    keys = [column[i].as_py() for i in near.tolist()]  # `take` would import pyarrow.compute
    matches = process.extract(key, keys, scorer=OSA.distance, score_cutoff=edits, limit=None)
    yield from (int(rows[near[i]]) for _, _, i in matches)
    if len(key) == 1:  # half of all names hold it
        return
    longer = np.flatnonzero((letters & own == own) & (lengths > len(key)))
    yield from (int(rows[i]) for i in longer.tolist() if key in column[i].as_py())


def _index_batches(folder: str) -> Iterator[pa.RecordBatch]:
    with reading_parquet(f"{folder}/{FILE_NAME}", VERSION_KEY, FORMAT_VERSION) as parquet:
        for group in range(parquet.num_row_groups):
            yield from parquet.read_row_group(group, use_threads=False).to_batches()


def _values(array: pa.Array, kind: type) -> Any:
    """As `to_numpy`, which would import pandas, and take longer than the search."""
    return np.frombuffer(array.buffers()[1], kind)[array.offset : array.offset + len(array)]
