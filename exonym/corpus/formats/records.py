"""JSON, JSON Lines and Parquet, flat or with Hugging Face's `translation` records."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import pyarrow as pa

from exonym.corpus.formats.lines import line_error
from exonym.corpus.sources import Field, Format
from exonym.errors import InputError, redact
from exonym.store.files import open_raw
from exonym.store.parquet import open_parquet
from exonym.store.text import (
    ENCODING_ADVICE,
    MAX_LINE_CHARACTERS,
    UNDECODED,
    corpus_lines,
    not_text,
    open_text,
)

Record = dict[str, Any] | None  # empty for a blank line, and None for a broken one
_DECODER = json.JSONDecoder(strict=False)
_BETWEEN = re.compile(r"[\s,]*")
_PIECES = 640  # read at once; in any encoding they hold more than the longest value


def _as_record(value: object) -> Record:
    if isinstance(value, list):
        return {str(number): item for number, item in enumerate(value, 1)}
    return value if isinstance(value, dict) else None


def is_json_lines(url: str, encoding: str) -> bool:
    """The name does not tell: Hugging Face writes JSON Lines to files that end in `.json`."""
    with open_text(url, encoding, ENCODING_ADVICE) as (pieces, _):
        start = next(pieces, "").lstrip()
    first, _, rest = start.partition("\n")
    is_array = re.match(r"\[\s*[\[{\]]", start)
    return not is_array and first.strip() not in ("[", "{") and bool(rest.strip())


def read_records(
    url: str, kind: Format, encoding: str, fields: Sequence[Field] = ()
) -> Iterator[Record]:
    if kind == "parquet":
        return _read_parquet(url, fields)
    return _read_json(url, encoding) if kind == "json" else map(_parse, corpus_lines(url, encoding))


def _parse(line: str) -> Record:
    try:
        return _as_record(_DECODER.decode(line.strip().removesuffix(",") or "{}"))
    except (ValueError, RecursionError):
        return None


def _read_json(url: str, encoding: str) -> Iterator[Record]:
    """The items of an array, which an object may hold, as in `{"data": [...]}`."""
    with open_text(url, encoding, ENCODING_ADVICE) as (pieces, _):
        for value, is_item in _json_values(url, pieces):
            inner = value.values() if isinstance(value, dict) and not is_item else ()
            lists = (own for own in inner if own and isinstance(own, list))
            arrays = [own for own in lists if isinstance(own[0], dict | list)]
            yield from map(_as_record, arrays[0] if len(arrays) == 1 else [value])


def _json_values(url: str, pieces: Iterator[str]) -> Iterator[tuple[object, bool]]:
    """`json` holds all of a file, and ijson's memory grows with the square of a value's depth."""
    window, at, line, is_array = "", 0, 1, None
    while True:
        if len(window) - at <= MAX_LINE_CHARACTERS and (more := "".join(islice(pieces, _PIECES))):
            line, window, at = line + window.count("\n", 0, at), window[at:] + more, 0
            if invalid := UNDECODED.search(window):
                line += window.count("\n", 0, invalid.start())
                raise not_text(url, line, "UTF-8", ENCODING_ADVICE)
        start = at = gap.end() if (gap := _BETWEEN.match(window, at)) else at
        if is_array is not False and window.startswith("]" if is_array else "[", at):
            at, is_array = at + 1, not is_array
            continue
        if at == len(window) and not is_array:
            return
        try:
            (value, at), problem = _DECODER.raw_decode(window, at), ""
        except (ValueError, RecursionError) as error:
            problem = f"not valid JSON ({getattr(error, 'msg', 'nested too deeply')})"
            at = len(window) if "Unterminated" in problem else getattr(error, "pos", at)
        if at - start > MAX_LINE_CHARACTERS:
            problem = f"a value is longer than the limit of {MAX_LINE_CHARACTERS:,} characters"
            at = start
        if problem:
            raise line_error(url, line + window.count("\n", 0, at), problem)
        yield value, (is_array := bool(is_array))


def _read_parquet(url: str, fields: Sequence[Field]) -> Iterator[Record]:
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


def value_at(record: Any, field: Field, name: str = "") -> str:
    """With the file's `name`, a list is refused: it may hold tokens, sentences or alternatives."""
    for key in field if isinstance(field, tuple) else ():
        record = record.get(key) if isinstance(record, dict) else None
    if isinstance(record, list):
        if name and record[1:]:
            raise InputError(f"{name} has a list under '{key}'; give each record one text there.")
        record = record[0] if record else None
    if isinstance(record, bytes):
        return record.decode(errors="surrogateescape")
    return "" if record is None else str(record)
