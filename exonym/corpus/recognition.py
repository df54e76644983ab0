"""Recognising a file that holds both sides of a corpus."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from exonym.corpus.cleaning import normalise
from exonym.corpus.columns import Samples, choose_columns
from exonym.corpus.formats.delimited import read_table, sniff_table
from exonym.corpus.formats.memories import MEMORY_ENDINGS, recognise_memory
from exonym.corpus.formats.records import leaves, read_json_lines, read_parquet, value_at
from exonym.corpus.sources import Corpus, Field, Format, ReadOptions
from exonym.errors import InputError
from exonym.store.files import ENCODING_ADVICE, file_name, read_lines, without_compression

_SAMPLE = 300
_SAMPLE_CHARACTERS = 2_000_000
_ENDINGS = ("tsv", "tab", "csv", "json", "jsonl", "ndjson", "parquet", *MEMORY_ENDINGS)
_KNOWN_ENDING = re.compile(rf"\.({'|'.join(_ENDINGS)})$", re.IGNORECASE)


def known_ending(url: str) -> str | None:
    match = _KNOWN_ENDING.search(without_compression(file_name(url)))
    return match[1].lower() if match else None


def first_lines(url: str, encoding: str) -> list[str]:
    lines, size = [], 0
    for line in islice(read_lines(url, encoding, ENCODING_ADVICE), _SAMPLE):
        lines.append(line)
        if (size := size + len(line)) > _SAMPLE_CHARACTERS:
            break
    return lines


def recognise(url: str, wanted: Sequence[str], settings: ReadOptions) -> list[Corpus]:
    """A corpus for each language in the file. Text with no columns gives none."""
    ending = known_ending(url)
    if ending and ending in MEMORY_ENDINGS:
        return recognise_memory(url, ending, wanted, settings)
    if ending in ("parquet", "json", "jsonl", "ndjson"):
        kind: Format = "parquet" if ending == "parquet" else "records"
        samples = _record_samples(url, kind, settings.encoding)
        headings: dict[Field, str] = {
            field: field[-1] for field in samples if isinstance(field, tuple)
        }
        columns = choose_columns(url, samples, headings, wanted, settings.columns)
        return [
            Corpus(code, (url,), kind, own, None, settings.encoding)
            for code, own in columns.items()
        ]
    return list(_tables(url, ending, wanted, settings))


def _record_samples(url: str, kind: Format, encoding: str) -> Samples:
    stream = read_parquet(url) if kind == "parquet" else read_json_lines(url, encoding)
    records = [record for record in islice(stream, _SAMPLE) if record]
    if not records:
        raise InputError(f"{file_name(url)} holds no records; JSON must have one object a line.")
    fields = dict.fromkeys(field for record in records for field in leaves(record))
    return {field: [value_at(record, field) for record in records] for field in fields}


def _tables(
    url: str, ending: str | None, wanted: Sequence[str], settings: ReadOptions
) -> Iterator[Corpus]:
    lines = first_lines(url, settings.encoding)
    if (table := sniff_table(lines, is_csv=ending == "csv")) is None:
        if ending:
            raise InputError(f"{file_name(url)} has no columns: expected tabs or commas.")
        return
    rows = [cells for _, cells in read_table(lines, table) if cells]
    samples: dict[Field, list[str]] = {i: [row[i] for row in rows] for i in range(table.width)}
    named = [name for name in settings.columns if not name.isdecimal()]
    if named and not table.header:  # the user says that there is a header
        table = replace(table, header=next(n for n, cells in read_table(lines, table) if cells))
    header = dict(read_table(lines, replace(table, header=0))).get(table.header) or []
    headings: dict[Field, str] = {i: normalise(cell) for i, cell in enumerate(header)}
    for code, fields in choose_columns(url, samples, headings, wanted, settings.columns).items():
        yield Corpus(code, (url,), "table", fields, table, settings.encoding)
