"""A glossary as a table, in the formats of other tools."""

import csv
import heapq
import io
import json
import re
import traceback
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import TextIO

import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from exonym.errors import InputError
from exonym.outputs.selection import GlossaryRow
from exonym.termbases.spreadsheets import as_text
from exonym.termbases.terms import XLENT_TYPES

_DEEPL_TERM_BYTES, _DEEPL_BYTES = 1024, 10 << 20
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
MEASURES = ("count", "score")
_NAME_WIDTH = 32  # characters; most names fit
_NUMBERS = {"count": pa.int64(), "score": pa.float64()}
_ROW_GROUP = 50_000
Cell = str | float | None


@dataclass
class Glossary:
    source: str
    languages: Sequence[str]
    rows: Iterable[GlossaryRow]
    has_senses: bool = False  # only then does a table have that column
    has_statuses: bool = False  # and likewise these
    names_only: bool = False  # under their languages' codes, as Amazon Translate and Phrase ask
    counts: Counter[str] = field(default_factory=Counter)  # `written`, and the rest by reason

    @property
    def measures(self) -> tuple[str, ...]:
        return (*MEASURES, "status") if self.has_statuses else MEASURES

    @property
    def header(self) -> list[str]:
        sense = ["sense"] * self.has_senses
        if self.names_only:
            return [self.source, *self.languages]
        if len(self.languages) == 1:
            return ["source", "target", "type", *self.measures, *sense]
        measures = (f"{measure}_{code}" for code in self.languages for measure in self.measures)
        return [self.source, *self.languages, "type", *measures, *sense]

    def table(self) -> Iterator[list[Cell]]:
        """The rows under `header`, counted as written."""
        width = len(self.header)
        for row in self.rows:
            pairs = [row.targets.get(code, {}) for code in self.languages]
            measures = (pair.get(measure) for pair in pairs for measure in self.measures)
            names = row.source, *(pair.get("target") for pair in pairs)
            yield [*names, row.type, *measures, row.sense or None][:width]
            self.counts["written"] += 1


def open_text(path: Path) -> TextIO:
    return path.open("w", encoding="utf-8", newline="")


def write_xlent(path: Path, glossary: Glossary) -> None:
    with open_text(path) as file:
        for source, target, kind, count, *_ in glossary.table():
            print(XLENT_TYPES.get(str(kind), kind), source, target, count, sep="\t", file=file)


def write_deepl(path: Path, glossary: Glossary) -> None:
    """DeepL takes each source once. Past its size limit, the rarest names go."""
    heap: list[tuple[int, float, bytes]] = []
    size, counts = 0, glossary.counts
    for source, group in groupby(glossary.rows, lambda row: row.source):
        best, *others = (pair for row in group for pair in row.targets.values())
        for other in others:
            is_alike = other.get("sense") == best.get("sense")
            counts["second translations" if is_alike else "second senses"] += 1
        terms = source, best["target"]
        if any(len(t.encode()) > _DEEPL_TERM_BYTES or _CONTROL.search(t) for t in terms):
            counts["terms that DeepL refuses"] += 1
            continue
        line = ("\t".join(terms) + "\n").encode()
        heapq.heappush(heap, (best["count"] + 10**9 * best["corrected"], best["score"], line))
        size += len(line)
        while size > _DEEPL_BYTES:
            size -= len(heapq.heappop(heap)[2])
            counts["past DeepL's 10 MiB"] += 1
    path.write_bytes(b"".join(sorted(line for _, _, line in heap)))
    counts["written"] = len(heap)


def write_csv(path: Path, glossary: Glossary) -> None:
    with open_text(path) as file:
        # Without the mark, Excel assumes a legacy encoding. With it, a service may miss a code.
        file.write("" if glossary.names_only else "\ufeff")
        rows = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        rows.writerow(glossary.header)
        for cells in glossary.table():
            rows.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in cells)


def write_jsonl(path: Path, glossary: Glossary) -> None:
    header = glossary.header
    with open_text(path) as file:
        for cells in glossary.table():
            named = {k: v for k, v in zip(header, cells, strict=True) if v or k != "sense"}
            print(json.dumps(named, ensure_ascii=False), file=file)


def write_parquet(path: Path, glossary: Glossary) -> None:
    header, rows = glossary.header, glossary.table()
    schema = pa.schema({key: _NUMBERS.get(key.partition("_")[0], pa.string()) for key in header})
    with path.open("wb") as file, pq.ParquetWriter(file, schema) as writer:
        while batch := list(islice(rows, _ROW_GROUP)):
            writer.write_table(pa.table([*zip(*batch, strict=True)], schema=schema))


def write_xlsx(path: Path, glossary: Glossary) -> None:
    packed = io.BytesIO()  # on a full disk, XlsxWriter would leave its zip open
    with TemporaryDirectory(prefix="exonym-") as scratch:
        book = xlsxwriter.Workbook(packed, {"constant_memory": True, "tmpdir": scratch})
        try:
            with book:
                _add_sheet(book, glossary)
        except FileCreateError as error:
            cause: OSError = error.args[0]
            traceback.clear_frames(cause.__traceback__)  # closes the zip while its buffer is open
            raise OSError(cause.errno, f"{cause.strerror} in {gettempdir()}") from None
    path.write_bytes(packed.getbuffer())


def _add_sheet(book: xlsxwriter.Workbook, glossary: Glossary) -> None:
    sheet = book.add_worksheet("Glossary")
    text = book.add_format({"num_format": "@"})  # so that a name stays text once it is edited
    sheet.set_column(0, len(glossary.languages), _NAME_WIDTH, text)
    sheet.freeze_panes(1, 0)
    sheet.write_row(0, 0, glossary.header, book.add_format({"bold": True}))
    for row, cells in enumerate(glossary.table(), 1):
        if row == sheet.xls_rowmax:
            raise InputError(f"A sheet holds {row - 1:,} entries at most; export them as csv.")
        for column, cell in enumerate(cells):
            if not isinstance(cell, str):
                sheet.write(row, column, cell)
            elif cell.startswith("<r>"):  # in one piece, XlsxWriter would take it for markup
                sheet.write_rich_string(row, column, cell[0], cell[1], cell[2:], text)
            else:
                sheet.write_string(row, column, cell, text)
