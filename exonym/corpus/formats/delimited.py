"""TSV, CSV and `a ||| b`. A stray quote never swallows the rows after it."""

import csv
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from exonym.corpus.columns import heading_language
from exonym.corpus.formats.name_lists import unquoted
from exonym.corpus.sources import Table
from exonym.store.files import MAX_LINE_CHARACTERS

_LINES_IN_A_CELL = 20
_HEADINGS = frozenset("source target src tgt trg text translation sentence score id".split())

csv.field_size_limit(MAX_LINE_CHARACTERS * _LINES_IN_A_CELL)


def sniff_table(lines: Sequence[str], is_csv: bool) -> Table | None:
    """The separator that gives most of these lines the same two or more cells."""
    filled = [line for line in lines if line.strip(" \t\r\n,;")]
    found: list[tuple[int, int, str, int]] = []
    for separator in ("\t", "|||", *((",", ";") if is_csv else ())):
        plain = Table(separator, 0)
        widths = Counter(len(_split(line, plain) or ()) for line in filled)
        width, count = max(widths.items(), key=lambda item: (item[1], item[0]), default=(0, 0))
        if width > 1 and 2 * count >= len(filled):
            found.append((count, -len(found), separator, width))
    if not found:
        return None
    _, _, separator, width = max(found)
    cells = [cell for line in filled for cell in line.rstrip("\r\n").split("\t")]
    # A spreadsheet quotes every cell that holds a comma or a quote; running text does not.
    quoted = all(unquoted(cell) != cell for cell in cells if '"' in cell) and (
        any('""' in cell for cell in cells) or all(c.startswith('"') for c in cells if "," in c)
    )
    table = Table(separator, width, 0, quoted)
    for number, row in islice(read_table(lines, table), 5):
        if row and _is_header(row):
            return Table(separator, width, number, quoted)
        if row and sum(bool(cell.strip()) for cell in row) > 1:  # no title, so the text has begun
            break
    return table


def _is_header(cells: Sequence[str]) -> bool:
    words = [cell.strip().lower() for cell in cells]
    is_short = all(len(word) < 40 and not word.replace(".", "").isdigit() for word in words)
    known = sum(
        bool(heading_language(word)) or bool(_HEADINGS & set(word.replace("_", " ").split()[:2]))
        for word in words
    )
    return is_short and known >= 2


def read_table(lines: Iterable[str], table: Table) -> Iterator[tuple[int, list[str] | None]]:
    """Each row with its first line: its cells, none for a blank row, or None if it is broken."""
    numbered = enumerate(lines, 1)
    ahead: deque[tuple[int, str]] = deque()
    while item := (ahead.popleft() if ahead else next(numbered, None)):
        number, line = item
        if number <= table.header:
            continue
        cells = _split(line, table)
        if cells is None:
            ahead.extend(islice(numbered, _LINES_IN_A_CELL - len(ahead)))
            cells = _join_lines(line, ahead, table) or line.split(table.separator)
        if any(cell.strip() for cell in cells[table.width :]) or len(cells) < table.width:
            yield number, None if any(cell.strip() for cell in cells) else []
        else:
            yield number, cells[: table.width] if any(cell.strip() for cell in cells) else []


def _split(line: str, table: Table) -> list[str] | None:
    line = line.rstrip("\r\n")
    if table.separator in (",", ";") and '"' in line:
        try:
            return next(
                csv.reader([line.replace("\r", " ")], delimiter=table.separator, strict=True)
            )
        except csv.Error:
            return None
    cells = line.split(table.separator)
    return [unquoted(cell) for cell in cells] if table.quoted and table.separator == "\t" else cells


def _join_lines(line: str, ahead: deque[tuple[int, str]], table: Table) -> list[str] | None:
    """A quoted cell may hold line breaks, unless the lines are each a whole row already."""
    is_whole = len(line.split(table.separator)) == table.width
    for used, (_, following) in enumerate(ahead, 1):
        if is_whole and len(following.split(table.separator)) == table.width:
            return None
        line = f"{line.rstrip()} {following}"
        if (cells := _split(line, table)) is not None:
            if len(cells) != table.width:
                return None
            for _ in range(used):
                ahead.popleft()
            return cells
    return None
