"""TSV, CSV and `a ||| b`. `csv` alone would let a stray quote swallow the rows after it."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from exonym.corpus.formats.lines import line_error
from exonym.corpus.sources import Table
from exonym.store.text import MAX_LINE_CHARACTERS

SAMPLE_ROWS = 300
_SAMPLE_CHARACTERS = 2_000_000
_LINES_IN_A_CELL = 20
_LINES_AHEAD = 10_000  # how far a closing quote is looked for
_COMMAS = (";", ",", "|")  # a tie goes to the first, since a comma is also a decimal mark
_QUOTED = re.compile(r'"(?:[^"]+|"")*+"')
_EXCEL_HINT = re.compile(r'"?sep=([\t;,|])"?[\s;,]*', re.IGNORECASE)

csv.field_size_limit(2 * MAX_LINE_CHARACTERS)


def sample_lines(stream: Iterable[str]) -> list[str]:
    lines, size = [], 0
    for line in islice(stream, SAMPLE_ROWS):
        lines.append(line)
        if (size := size + len(line)) > _SAMPLE_CHARACTERS:
            break
    return lines


def sniff_table(lines: Sequence[str], is_csv: bool) -> Table | None:
    """The separator that gives most of these rows two or more cells."""
    hint = _EXCEL_HINT.fullmatch(lines[0]) if lines else None
    separators = (hint[1],) if hint else ("\t", "|||", *_COMMAS * is_csv)
    filled = [line for line in lines[bool(hint) :] if line.strip(" \t\r\n,;")]
    found: list[tuple[tuple[bool, float], Table]] = []
    for separator in separators:
        for width in _likely_widths(filled, separator):
            table = Table(separator, width, int(bool(hint)))
            # The added quote closes any cell in which the sample ends.
            rows = [c for n, c in _split_rows([*filled, '"'], table) if n <= len(filled)]
            split = [cells for cells in rows if len(cells) > 1]
            if split and 2 * len(split) >= len(rows):
                is_tight = 2 * sum(_count_cells(separator.join(c), separator) > 1 for c in split)
                fit = sum(len(cells) == width for cells in rows) / len(rows)
                found.append(((is_tight > len(split), fit), table))
    if not found:
        return Table(hint[1], 1, 1) if hint else None
    table = max(found, key=lambda item: item[0])[1]
    return replace(table, quoted=table.separator == "\t" and _is_quoted(filled, table))


def _likely_widths(lines: Sequence[str], separator: str) -> list[int]:
    """The commonest number of cells, if quotes count and if they do not."""
    rows: list[Iterable[list[str]]] = [(line.split(separator) for line in lines)]
    if len(separator) == 1:
        rows.append(csv.reader(map(_plain, lines), delimiter=separator, skipinitialspace=True))
    counts = (Counter(len(cells) for cells in own if len(cells) > 1) for own in rows)
    return sorted({max(own, key=lambda width: (own[width], width)) for own in counts if own})


def _is_quoted(lines: Sequence[str], table: Table) -> bool:
    """A spreadsheet quotes every cell that holds a comma or a quote; running text does not."""
    try:
        rows = list(csv.reader(map(_plain, lines), delimiter="\t", strict=True))
    except csv.Error as error:  # the sample may end inside a cell
        return "end of data" in str(error) and any('""' in line for line in lines)
    whole = (line for line in lines if _count_cells(line, "\t") == table.width)
    cells = [cell for line in whole for cell in _plain(line).split("\t")]
    if any('"' in cell[1:-1] and '"' not in (cell[0], cell.strip()[-1]) for cell in cells):
        return False
    is_needed = any(mark in cell for row in rows for cell in row for mark in '"\n')
    return is_needed or all(cell.startswith('"') for cell in cells if "," in cell)


def read_table(lines: Iterable[str], table: Table, name: str) -> Iterator[tuple[int, list[str]]]:
    """Each row below the header, with the line on which it starts."""
    for number, cells in _split_rows(lines, table):
        if any(cell.count("\n") >= _LINES_IN_A_CELL for cell in cells):
            problem = f"a quoted cell is longer than the limit of {_LINES_IN_A_CELL} lines"
            raise line_error(name, number, f"{problem}; shorten it, or close its quote")
        if number > table.header:
            yield number, cells


def _split_rows(lines: Iterable[str], table: Table) -> Iterator[tuple[int, list[str]]]:
    stream, number = map(_plain, lines), 1
    ahead: deque[str] = deque()
    while line := (ahead.popleft() if ahead else next(stream, "")):
        used: list[str] = []
        cells = plain = line[:-1].split(table.separator)
        if '"' in line and len(table.separator) == 1:
            following = _continuation(ahead, stream, used, table)
            parsed = parse_row(chain([line], following), table.separator)
            if parsed is None or (used and not _is_one_row(line, used, parsed, table)):
                ahead.extendleft(reversed(used))
                cells, used = [unquoted(cell) for cell in plain] if table.quoted else plain, []
            elif used or table.separator != "\t" or _was_quoted(line, parsed, table):
                cells = parsed
        yield number, cells
        number += 1 + len(used)


def _plain(line: str) -> str:
    return line.rstrip("\r\n ").replace("\r", " ") + "\n"


def parse_row(lines: Iterable[str], separator: str) -> list[str] | None:
    """None if its quotes are not a spreadsheet's."""
    spaces = separator != "\t"  # people type a space after a comma
    try:
        return next(csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=spaces))
    except csv.Error:
        return None


def _continuation(
    ahead: deque[str], stream: Iterator[str], used: list[str], table: Table
) -> Iterator[str]:
    """The lines that may belong to an open cell. Each one that is taken is noted in `used`."""
    size = closed = 0
    while line := (ahead.popleft() if ahead else next(stream, "")):
        used.append(line)
        closed += '"' in line.replace('""', "")
        if closed > table.width or ('"' not in line and _is_whole(line, table)):
            return
        yield line
        if (size := size + len(line)) > MAX_LINE_CHARACTERS or len(used) == _LINES_AHEAD:
            yield '"\n'  # far past the limit, so it ends here and is refused


def _is_one_row(first: str, rest: Sequence[str], cells: Sequence[str], table: Table) -> bool:
    """Two stray quotes can look like a cell, but then their lines are whole rows already."""
    is_stray = _is_whole(first, table) and _is_whole(rest[-1], table)
    return not is_stray and not any(cells[table.width :])


def _is_whole(line: str, table: Table) -> bool:
    return _count_cells(line, table.separator) == table.width


def _count_cells(line: str, separator: str) -> int:
    """A comma with a space after it is more likely a sentence's own."""
    return 1 + line.count(separator) - (line.count(f"{separator} ") if separator in ",;" else 0)


def _was_quoted(line: str, cells: Sequence[str], table: Table) -> bool:
    """In TSV, the quotes around a cell may be the text's own."""
    if len(cells) != _count_cells(line, "\t"):
        return len(cells) == table.width
    return table.quoted or '""' in line


def unquoted(cell: str) -> str:
    """Undo a spreadsheet's quoting. A cell that it cannot have written stays as it is."""
    return cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell
