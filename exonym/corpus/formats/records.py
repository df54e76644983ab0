"""JSON Lines and Parquet, flat or with Hugging Face's `translation` records."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa

from exonym.corpus.sources import Field
from exonym.errors import InputError, redact
from exonym.store.files import ENCODING_ADVICE, open_raw, read_lines
from exonym.store.parquet import open_parquet

Record = dict[str, Any] | None  # empty for a blank line, and None for a broken one


def read_json_lines(url: str, encoding: str) -> Iterator[Record]:
    for line in read_lines(url, encoding, ENCODING_ADVICE):
        try:
            record = json.loads(line, strict=False) if line.strip() else {}
        except (ValueError, RecursionError):
            record = None
        yield record if isinstance(record, dict) else None


def read_parquet(url: str, fields: Sequence[Field] = ()) -> Iterator[Record]:
    columns = sorted({field[0] for field in fields if isinstance(field, tuple)}) or None
    with open_raw(url) as file:
        try:
            for batch in open_parquet(file).iter_batches(2000, columns=columns, use_threads=False):
                yield from batch.to_pylist()
        except pa.ArrowInvalid as error:
            raise InputError(f"{redact(url)} is damaged, or is not Parquet: {error}") from None


def leaves(record: dict[str, Any]) -> Iterator[tuple[str, ...]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from ((key, inner) for inner in value)
        else:
            yield (key,)


def value_at(record: Any, field: Field) -> str:
    for key in field if isinstance(field, tuple) else ():
        record = record.get(key) if isinstance(record, dict) else None
    if isinstance(record, bytes):
        return record.decode(errors="replace")
    # JSON can spell half of a surrogate pair, which is no text.
    return "" if record is None else str(record).encode(errors="replace").decode()
