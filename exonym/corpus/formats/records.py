"""JSON, JSON Lines and Parquet, flat or with Hugging Face's `translation` records."""

import io
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

import pyarrow as pa

from exonym.corpus.sources import Field, Format
from exonym.errors import InputError, redact
from exonym.store.files import (
    ENCODING_ADVICE,
    MAX_LINE_CHARACTERS,
    open_bytes,
    open_raw,
    read_lines,
)
from exonym.store.parquet import open_parquet

Record = dict[str, Any] | None  # empty for a blank line, and None for a broken one
_DECODER = json.JSONDecoder(strict=False)
_START = 100_000  # characters; room for a first record and more
_BETWEEN = re.compile(r"[\s,]*")


def read_json_lines(url: str, encoding: str) -> Iterator[Record]:
    for line in read_lines(url, encoding, ENCODING_ADVICE):
        try:
            record = _DECODER.decode(line.strip().removesuffix(",") or "{}")
        except (ValueError, RecursionError):
            record = None
        yield _as_record(record)


def _as_record(value: object) -> Record:
    if isinstance(value, list):
        return {str(number): item for number, item in enumerate(value, 1)}
    return value if isinstance(value, dict) else None


def is_json_lines(url: str, encoding: str) -> bool:
    """The name does not tell: Hugging Face writes JSON Lines to files that end in `.json`."""
    with _open_text(url, encoding) as text:
        start = text.read(_START).lstrip()
    first, _, rest = start.partition("\n")
    is_array = re.match(r"\[\s*[\[{\]]", start)
    return not is_array and first.strip() not in ("[", "{") and bool(rest.strip())


def read_json(url: str, encoding: str) -> Iterator[Record]:
    """The items of an array, which an object may hold, as in `{"data": [...]}`."""
    for value, is_item in _json_values(url, encoding):
        inner = value.values() if isinstance(value, dict) and not is_item else ()
        arrays = [a for a in inner if isinstance(a, list) and a and isinstance(a[0], dict | list)]
        yield from map(_as_record, arrays[0] if len(arrays) == 1 else [value])


def _json_values(url: str, encoding: str) -> Iterator[tuple[object, bool]]:
    """Each item of the outer array, or with no array each value. Only a window of text is held."""
    with _open_text(url, encoding) as text:
        window, lines = text.read(2 * MAX_LINE_CHARACTERS), 0
        at = window.index("[") + 1 if (is_array := window.lstrip().startswith("[")) else 0
        while True:
            if len(window) - at < MAX_LINE_CHARACTERS and (more := text.read(MAX_LINE_CHARACTERS)):
                lines, window, at = lines + window.count("\n", 0, at), window[at:] + more, 0
            at = gap.end() if (gap := _BETWEEN.match(window, at)) else at
            if is_array and window.startswith("]", at):
                at, is_array = at + 1, False
                continue
            if at == len(window) and not is_array:
                return
            start, problem = at, ""
            try:
                value, at = _DECODER.raw_decode(window, at)
            except (ValueError, RecursionError) as error:
                problem = f"not valid JSON ({getattr(error, 'msg', 'nested too deeply')})"
                at = getattr(error, "pos", at)
            if at - start > MAX_LINE_CHARACTERS or ("Unterminated" in problem and text.read(1)):
                problem = f"a value is longer than the limit of {MAX_LINE_CHARACTERS:,} characters"
            if problem:
                line = lines + window.count("\n", 0, at) + 1
                raise InputError(f"{redact(url)}, line {line:,}: {problem}.")
            yield value, is_array


@contextmanager
def _open_text(url: str, encoding: str) -> Iterator[IO[str]]:
    with open_bytes(url) as raw:
        try:
            yield io.TextIOWrapper(raw, "utf-8-sig" if encoding == "utf-8" else encoding)
        except UnicodeError:
            raise InputError(
                f"{redact(url)} is not {encoding.upper()} text; save it as UTF-8{ENCODING_ADVICE}."
            ) from None


def read_parquet(url: str, fields: Sequence[Field] = ()) -> Iterator[Record]:
    columns = sorted({field[0] for field in fields if isinstance(field, tuple)}) or None
    with open_raw(url) as file:
        try:
            for batch in open_parquet(file).iter_batches(2000, columns=columns, use_threads=False):
                yield from batch.to_pylist()
        except pa.ArrowInvalid as error:
            raise InputError(f"{redact(url)} is damaged, or is not Parquet: {error}") from None


def read_records(
    url: str, kind: Format, encoding: str, fields: Sequence[Field] = ()
) -> Iterator[Record]:
    if kind == "parquet":
        return read_parquet(url, fields)
    return read_json(url, encoding) if kind == "json" else read_json_lines(url, encoding)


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
