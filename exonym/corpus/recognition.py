"""Recognising a file that holds both sides of a corpus."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, islice
from typing import TypeVar

from exonym.corpus.cleaning import normalise
from exonym.corpus.columns import Samples, choose_columns
from exonym.corpus.formats.delimited import SAMPLE_ROWS, read_table, sample_lines, sniff_table
from exonym.corpus.formats.memories import MEMORY_FORMATS, recognise_memory
from exonym.corpus.formats.records import is_json_lines, leaves, read_records, value_at
from exonym.corpus.formats.workbooks import WORKBOOK_ENDINGS, is_workbook, read_sheets
from exonym.corpus.headings import NumberedRow, find_header
from exonym.corpus.sources import SEARCHED_ROWS, Corpus, Field, Format, ReadOptions, Table
from exonym.errors import InputError
from exonym.store.files import file_name, without_compression
from exonym.store.text import UNDECODED, corpus_lines, open_text

T = TypeVar("T")
_CODE = re.compile(r"[a-z]{2,3}([-_]\w{2,4})?")
_ENDINGS: tuple[str, ...] = ("tsv", "tab", "csv", "json", "jsonl", "ndjson", "parquet")
_ENDINGS += (*WORKBOOK_ENDINGS, *MEMORY_FORMATS)
_KNOWN_ENDING = re.compile(rf"\.({'|'.join(_ENDINGS)})$", re.IGNORECASE)


def known_ending(url: str) -> str | None:
    match = _KNOWN_ENDING.search(without_compression(file_name(url)))
    return match[1].lower() if match else None


def is_qt(url: str) -> bool:
    """`.ts` is Tsonga and TypeScript too."""
    if not without_compression(file_name(url)).lower().endswith(".ts"):
        return False
    with open_text(url, "utf-8", "") as (pieces, _):
        return bool(re.match(r"\s*(<[?!][^>]*>\s*)*<TS\b", next(pieces, "")))


def first_lines(url: str, encoding: str) -> list[str]:
    return sample_lines(corpus_lines(url, encoding))


def recognise(
    url: str, wanted: Sequence[str], settings: ReadOptions, skipped: list[str] | None = None
) -> list[Corpus]:
    """A corpus for each language in the file. Text with no columns gives none.

    `skipped` is told why any sheet of a workbook was passed over.
    """
    ending, encoding = known_ending(url), settings.encoding
    file = Corpus("", (url,), encoding=encoding, source=settings.source)
    if memory := "qt" if is_qt(url) else MEMORY_FORMATS.get(ending or ""):
        return recognise_memory(replace(file, format=memory), wanted)
    if ending == "parquet":
        return _records(replace(file, format="parquet"), wanted, settings)
    if is_workbook(url):
        return _sheets(url, wanted, settings, [] if skipped is None else skipped)
    if ending in ("json", "jsonl", "ndjson"):
        kind: Format = "records" if is_json_lines(url, encoding) else "json"
        return _records(replace(file, format=kind), wanted, settings)
    lines = first_lines(url, encoding)
    if (table := sniff_table(lines, is_csv=ending == "csv")) is None:
        if ending:
            expected = "commas or semicolons" if ending == "csv" else "tabs, or a name in .csv"
            raise InputError(f"{file_name(url)} has no columns: expected {expected}.")
        return []
    stream = read_table(corpus_lines(url, encoding), table, file_name(url))
    rows = _sample(stream, lambda row: enumerate(row[1]), SEARCHED_ROWS * (table.width > 2))
    return _tables(replace(file, format="table"), table, rows, wanted, settings)


def _sample(
    rows: Iterator[T], cells: Callable[[T], Iterable[tuple[object, str]]], searched: int
) -> list[T]:
    """The first rows, and later ones that are the first to fill a column or to name a language."""
    sample, seen = list[T](), set[tuple[object, str]]()
    for number, row in enumerate(islice(rows, max(searched, SAMPLE_ROWS))):
        own = {(key, cell * bool(_CODE.fullmatch(cell))) for key, cell in cells(row) if cell}
        if number < SAMPLE_ROWS or (not own <= seen and len(sample) < 10 * SAMPLE_ROWS):
            sample.append(row)
            seen |= own
    return sample


def _records(file: Corpus, wanted: Sequence[str], settings: ReadOptions) -> list[Corpus]:
    stream = filter(None, read_records(file.urls[0], file.format, file.encoding))
    first = list(islice(stream, 1))
    # Parquet lists its columns, so it need not be fetched if these are two and both are filled.
    is_plain = file.format == "parquet" and first and len(list(leaves(first[0]))) < 3
    records = _sample(
        chain(first, stream),
        lambda record: ((field, value_at(record, field)) for field in leaves(record)),
        0 if is_plain else SEARCHED_ROWS,
    )
    if not records:
        raise InputError(
            f"{file.name} holds no records; JSON must be an array of objects, or one object a line."
        )
    fields = dict.fromkeys(field for record in records for field in leaves(record))
    samples: Samples = {field: [value_at(record, field) for record in records] for field in fields}
    headings: dict[Field, str] = {field: field[-1] for field in fields}
    return choose_columns(file, samples, headings, wanted, settings.columns)


def _sheets(
    url: str, wanted: Sequence[str], settings: ReadOptions, skipped: list[str]
) -> list[Corpus]:
    found, problems = [], []
    for sheet, own in groupby(read_sheets(url, rows=SEARCHED_ROWS), lambda row: row[0]):
        rows = _sample(
            ((n, cells) for _, n, cells in own), lambda r: enumerate(r[1]), SEARCHED_ROWS
        )
        file = Corpus("", (url,), "workbook", sheet=sheet, source=settings.source)
        table = Table("", len(rows[0][1]))
        try:
            found += _tables(file, table, rows, wanted, settings)
        except InputError as error:
            problems.append(str(error))
    if not found:
        raise InputError(" ".join(problems) or f"{file_name(url)} has no sheet with any text.")
    skipped += problems
    return found


def _tables(
    file: Corpus,
    table: Table,
    rows: list[NumberedRow],
    wanted: Sequence[str],
    settings: ReadOptions,
) -> list[Corpus]:
    rows = [(n, [normalise(cell) for cell in cells]) for n, cells in rows]
    rows = [(n, cells) for n, cells in rows if any(cells) and not UNDECODED.search("".join(cells))]
    if named := {name for name in settings.columns if not name.isdecimal()}:
        # The user says that there is a header. If no row fits, the error lists the first.
        fitting = (row for row in rows if named <= set(row[1]))
        header = next(fitting, None) or find_header(rows, file.source) or next(iter(rows), None)
    else:
        header = find_header(rows, file.source)
    line, headings = header or (table.header, [])
    table = replace(table, header=line, width=max(table.width, len(headings)))
    body = [cells for number, cells in rows if number > line]
    samples: Samples = {
        i: [cells[i] if i < len(cells) else "" for cells in body] for i in range(table.width)
    }
    file = replace(file, table=table)
    return choose_columns(file, samples, dict(enumerate(headings)), wanted, settings.columns)
