"""Reading lists of names and of name pairs, as editors and spreadsheets save them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby

from exonym.corpus.formats.delimited import SAMPLE_ROWS, read_table, sample_lines, sniff_table
from exonym.corpus.formats.lines import line_error
from exonym.corpus.formats.workbooks import is_workbook, read_sheets
from exonym.corpus.headings import (
    NUMBER_WORDS,
    SOURCE_WORDS,
    TARGET_WORDS,
    TITLE_ROWS,
    TYPE_WORDS,
    NumberedRow,
    find_header,
    heading_language,
    is_code,
    is_known,
    words_of,
)
from exonym.corpus.repairs import normalise
from exonym.corpus.sources import Table
from exonym.errors import InputError, redact
from exonym.languages.pair import ENGLISH
from exonym.store.files import file_name
from exonym.store.text import read_lines

LONGEST_NAME = 200
_LONGEST_CELL = 100_000  # above the 32,767 characters of a cell in Excel
_FENCE = re.compile(r" *`{3,}\w*[\s,;]*")
_JOINED_TYPE = re.compile(r"[,;] ?(PER|LOC|ORG|MISC|PRODUCT|WORK|EVENT|LAW)$")
_TYPE = re.compile(r"[A-Za-z][\w -]{0,39}", re.ASCII)


def read_rows(url: str) -> Iterator[NumberedRow]:
    """Each row that is not blank, with its line, or its row in a workbook."""
    for number, raw in _raw_rows(url):
        if any(len(cell) > _LONGEST_CELL for cell in raw):
            problem = f"a cell is longer than {_LONGEST_CELL:,} characters, the limit"
            raise line_error(url, number, problem)
        cells = [normalise(cell) for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells


def _raw_rows(url: str) -> Iterator[NumberedRow]:
    if is_workbook(url):
        sheets = [[row[1:] for row in own] for _, own in groupby(read_sheets(url), lambda r: r[0])]
        # Of several sheets, the list is the one with a header.
        headed = [rows for rows in sheets if find_header([r for r in rows if any(r[1])])]
        if len(sheets := headed or sheets) > 1:
            raise InputError(f"{redact(url)} has {len(sheets)} sheets; save the list by itself.")
        return chain(*sheets)
    lines = _unfenced(url, read_lines(url))
    first, is_csv = sample_lines(lines), ".csv" in file_name(url).lower()
    table = sniff_table(first, is_csv)
    if table is None:  # one column, though a few names may have a type
        used = re.search(r"[\t;,](?! )", re.sub(r'"[^"\n]*"', "", "".join(first)))
        table = Table(used[0] if used and is_csv else "\t", 1)
    return read_table(chain(first, lines), replace(table, quoted=True), redact(url))


def _unfenced(url: str, lines: Iterator[str]) -> Iterator[str]:
    """Without a Markdown fence. What stands outside one may be prose, or more names."""
    fences = first_outside = 0
    for number, line in enumerate(lines, 1):
        if _FENCE.fullmatch(line):
            fences, line = fences + 1, "\n"
        elif line.strip() and fences % 2 == 0:
            first_outside = first_outside or number
        if fences and first_outside:
            problem = "text stands outside the Markdown fence; remove the text or the fence"
            raise line_error(url, first_outside, problem)
        yield line


def read_names(url: str, columns: int) -> list[tuple[str, ...]]:
    """Rows of `columns` names each, with the English first. A header may put them anywhere."""
    header, rows = header_and_rows(url, list(read_rows(url)), columns)
    order = name_columns(url, header, columns) if header else []
    rows = [(number, _pick(cells, header, order)) for number, cells in rows]
    for number, cells in rows:
        if len(cells) != columns:
            wanted = "one name" if columns == 1 else f"{columns} names with a tab between"
            is_joined = len(cells) < columns and re.search("[,;]", cells[0])
            advice = "; commas and semicolons need a name that ends in .csv" if is_joined else ""
            raise line_error(url, number, f"expected {wanted}, but found {len(cells)}{advice}")
        for name in cells:
            _check_length(url, number, name)
    return [tuple(cells) for _, cells in rows]


def read_own_names(url: str, source: str = ENGLISH) -> dict[str, str]:
    """One name a line, perhaps with its type. A name with none has the type ""."""
    header, rows = header_and_rows(url, list(read_rows(url)), 1, source)
    types = [i for i, heading in enumerate(header) if TYPE_WORDS & set(words_of(heading))]
    if len(header) == 2 and not (types or heading_language(header[1]) or is_known(header[1])):
        types = [1]
    order = [*name_columns(url, header, 1, source, types), *types[:1]] if header else []
    names: dict[str, str] = {}
    for number, row in rows:
        cells = _pick(row, header, order)
        name, kind = [*cells, ""][:2]
        if len(cells) > 2 or (kind and not _TYPE.fullmatch(kind)) or _JOINED_TYPE.search(name):
            raise line_error(
                url, number, "expected a name, and perhaps a tab and a type such as PER"
            )
        if not any(map(str.isalnum, name)):
            raise line_error(url, number, "a name needs a letter or a digit")
        _check_length(url, number, name)
        names[name] = kind.upper() or names.get(name, "")
    return names


def header_and_rows(
    url: str, rows: list[NumberedRow], columns: int, source: str = ENGLISH
) -> tuple[list[str], list[NumberedRow]]:
    found = find_header(rows[:SAMPLE_ROWS], source)
    if not found and columns == 1:
        found = _lone_heading(rows)
    line, header = found or (-1, [])
    if not (rows := [(n, cells) for n, cells in rows if n > line and cells != header]):
        raise InputError(f"{redact(url)} holds no names.")
    # Blank columns and row numbers may stand before the names.
    filled = filter(None, [header, *(cells for _, cells in rows)])
    margin = min(next(i for i, cell in enumerate(cells) if cell) for cells in filled)
    is_headed = any(heading_language(h) or is_known(h) for h in header[margin : margin + 1])
    if not is_headed and all(
        len(cells) > margin + columns and cells[margin].isdecimal() for _, cells in rows
    ):
        margin += 1
    return header[margin:], [(number, cells[margin:]) for number, cells in rows]


def _lone_heading(rows: Sequence[NumberedRow]) -> NumberedRow | None:
    """Target and Source are names too, unless they are in lower case or stand beside Type."""
    for index, (number, cells) in enumerate(rows[: TITLE_ROWS + 1]):
        first, *rest = filter(None, cells)
        is_plain = first.lower() in ("name", "names", "english") or (
            len(first) == 2 and is_code(first)
        )
        is_worded = first[1:].islower() and (first.islower() or " " in first)
        is_heading = is_plain or (is_known(first) and bool(is_worded or heading_language(first)))
        is_set_apart = index == 0 or number > rows[index - 1][0] + 1  # from a title
        if is_set_apart and (is_heading or "type" in map(str.lower, rest)):
            return number, cells
    return None


def name_columns(
    url: str, header: Sequence[str], columns: int, source: str = ENGLISH, taken: Sequence[int] = ()
) -> list[int]:
    words = {i: set(words_of(h)) for i, h in enumerate(header) if h and i not in taken}
    languages = {i: heading_language(header[i]) for i in words}
    usable = [i for i in words if not words[i] & (TYPE_WORDS | NUMBER_WORDS) or languages[i]]
    own = [i for i in usable if languages[i] == source]
    sources = [i for i in usable if words[i] & SOURCE_WORDS and not languages[i]]
    unnamed = [i for i in usable if not languages[i] and not words[i] & TARGET_WORDS]
    if not usable:
        raise InputError(f"{redact(url)} has no column of names under its header.")
    first = [*own, *sources, *unnamed, *usable][0]
    others = [i for i in usable if languages[i] not in (None, source) and i != first]
    targets = [i for i in usable if words[i] & TARGET_WORDS]
    second = next(i for i in (*others, *targets, *usable, 1, 0) if i != first)
    return [first, second][:columns]


def _pick(cells: list[str], header: Sequence[str], order: Sequence[int]) -> list[str]:
    """The chosen columns, and any cells that have no heading, for the caller to refuse."""
    return [cells[i] if i < len(cells) else "" for i in order] + cells[len(header) :]


def _check_length(url: str, number: int, name: str) -> None:
    if not name:
        raise line_error(url, number, "a name is empty")
    if len(name) > LONGEST_NAME:
        raise line_error(url, number, f"a name is longer than {LONGEST_NAME} characters, the limit")
