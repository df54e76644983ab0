"""The index that `lookup` searches: every spelling of every entry, in plain letters."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import pyarrow as pa
from anyascii import anyascii

FILE_NAME = "lookup.parquet"
FORMAT_VERSION = 1
VERSION_KEY = "exonym.lookup.version"
SCHEMA = pa.schema(
    {"key": pa.string(), "letters": pa.uint32(), "length": pa.uint8(), "row": pa.uint32()},
    metadata={VERSION_KEY: str(FORMAT_VERSION)},
)
_NOT_PLAIN = re.compile("[^a-z0-9]")


def key_of(text: str) -> str:
    """One spelling whatever the case, the accents or the script."""
    return _NOT_PLAIN.sub("", anyascii(text).lower())[:255]


def letters_of(key: str) -> int:
    """A bit for each letter. One edit changes two bits at most, which rules most keys out."""
    return sum({1 << (ord(letter) % 32) for letter in key})


def index_table(entries: Iterable[Mapping[str, Any]], first_row: int) -> pa.Table:
    rows = [
        (key, letters_of(key), len(key), row)
        for row, entry in enumerate(entries, first_row)
        if entry["kept"]
        for key in dict.fromkeys(
            map(key_of, [entry["source"], entry["target"], *(v["text"] for v in entry["variants"])])
        )
    ]
    return pa.table(list(zip(*rows, strict=True)) or [()] * len(SCHEMA), schema=SCHEMA)
