"""Recognising a file that holds both sides of a corpus."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, islice
from typing import TypeVar

from exonym.corpus.columns import Samples, choose_columns
from exonym.corpus.formats.delimited import SAMPLE_ROWS, read_table, sample_lines, sniff_table
from exonym.corpus.formats.memories import MEMORY_FORMATS, recognise_memory
from exonym.corpus.formats.records import is_json_lines, leaves, read_records, value_at
from exonym.corpus.formats.workbooks import WORKBOOK_ENDINGS, is_workbook, read_sheets
from exonym.corpus.headings import NumberedRow, find_header
from exonym.corpus.repairs import normalise
from exonym.corpus.sources import SEARCHED_ROWS, Corpus, Field, ReadOptions, Table, ending_of
from exonym.errors import InputError
from exonym.store.text import UNDECODED, corpus_lines, open_text

T = TypeVar("T")
_Rows = Iterator[NumberedRow]
_CODE = re.compile(r"[a-z]{2,3}([-_]\w{2,4})?")
_JSON_ENDINGS = ("json", "jsonl", "ndjson")
# A file with one of these holds both sides, whatever else its name says.
KNOWN_ENDINGS = {"tsv", "tab", "csv", "parquet", *_JSON_ENDINGS, *WORKBOOK_ENDINGS, *MEMORY_FORMATS}


def is_qt(url: str) -> bool:
    """`.ts` is Tsonga and TypeScript too."""
    if ending_of(url) != "ts":
        return False
    with open_text(url, "utf-8", "") as (pieces, _):
        return bool(re.match(r"\s*(<[?!][^>]*>\s*)*<TS\b", next(pieces, "")))


def first_lines(url: str, encoding: str) -> list[str]:
    return sample_lines(corpus_lines(url, encoding))


def recognise(
    url: str, wanted: Sequence[str], settings: ReadOptions, skipped: list[str]
) -> list[Corpus]:
    """A corpus for each language in the file. Text with no columns gives none.

    `skipped` is told why any sheet of a workbook was passed over.
    """
    ending, encoding, chosen = ending_of(url), settings.encoding, settings.columns
    file = Corpus("", (url,), encoding=encoding, source=settings.source)
    if memory := "qt" if is_qt(url) else MEMORY_FORMATS.get(ending):
        return recognise_memory(replace(file, format=memory), wanted)
    if ending == "parquet":
        return _records(replace(file, format="parquet"), wanted, chosen)
    if is_workbook(url):  # it has no encoding, so --encoding must not change its key
        return _sheets(replace(file, format="workbook", encoding="utf-8"), wanted, chosen, skipped)
    if ending in _JSON_ENDINGS:
        file = replace(file, format="records" if is_json_lines(url, encoding) else "json")
        return _records(file, wanted, chosen)
    if table := sniff_table(first_lines(url, encoding), is_csv=ending == "csv"):
        rows = read_table(corpus_lines(url, encoding), table, file.name)
        return _table(replace(file, format="table"), table, rows, wanted, chosen)
    if ending in KNOWN_ENDINGS:
        expected = "commas or semicolons" if ending == "csv" else "tabs, or a name in .csv"
        raise InputError(f"{file.name} has no columns: expected {expected}.")
    return []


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


def _records(file: Corpus, wanted: Sequence[str], chosen: Sequence[str]) -> list[Corpus]:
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
    return choose_columns(file, samples, headings, wanted, chosen)


def _sheets(
    book: Corpus, wanted: Sequence[str], chosen: Sequence[str], skipped: list[str]
) -> list[Corpus]:
    found, problems = [], []
    for sheet, own in groupby(read_sheets(book.urls[0], rows=SEARCHED_ROWS), lambda row: row[0]):
        first = next(rows := ((number, cells) for _, number, cells in own))
        table = Table("", len(first[1]))
        try:
            found += _table(replace(book, sheet=sheet), table, chain([first], rows), wanted, chosen)
        except InputError as error:
            problems.append(str(error))
    if not found:
        raise InputError(" ".join(problems) or f"{book.name} has no sheet with any text.")
    skipped += problems
    return found


def _table(
    file: Corpus, table: Table, stream: _Rows, wanted: Sequence[str], chosen: Sequence[str]
) -> list[Corpus]:
    is_wide = table.width > 2 or bool(file.sheet)
    rows = _sample(stream, lambda row: enumerate(row[1]), SEARCHED_ROWS if is_wide else 0)
    rows = [(n, [normalise(cell) for cell in cells]) for n, cells in rows]
    rows = [(n, cells) for n, cells in rows if any(cells) and not UNDECODED.search("".join(cells))]
    header = find_header(rows, file.source)
    if rows and (named := {name for name in chosen if not name.isdecimal()}):
        # The user says that there is a header. If no row fits, the error lists the first.
        header = next((row for row in rows if named <= set(row[1])), header or rows[0])
    line, headings = header or (table.header, [])
    table = replace(table, header=line, width=max(table.width, len(headings)))
    body = [cells for number, cells in rows if number > line]
    samples: Samples = {
        i: [cells[i] if i < len(cells) else "" for cells in body] for i in range(table.width)
    }
    file = replace(file, table=table)
    return choose_columns(file, samples, dict(enumerate(headings)), wanted, chosen)
