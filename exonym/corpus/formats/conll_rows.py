"""The rows of a CoNLL file, in sentences, without its comments and its header."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from exonym.corpus.formats.delimited import parse_row, unquoted
from exonym.corpus.formats.lines import limited, line_error
from exonym.store.text import read_lines

MAX_LINES = 10_000_000
MAX_CHARACTERS = 500_000_000
MAX_COLUMNS = 100
TOKEN_HEADING = re.compile(r"(token|word|form|text)s?")
_ROW_NUMBER = re.compile(r"\d+([-.]\d+)?")
SENTENCE_HEADING = re.compile(r"sent(ence)?[ _.-]?(#|id|idx|index|no|nr|num|number)?")
_OTHER_HEADING = re.compile(
    r"(.*[ _:-])?(tag|label|ner?|entity|class|bio|iob2?|[ux]?pos|id|lemma|gold)s?([ _-].*)?"
)
_TAG_HEADING = re.compile(r"(tag|label|ner)s?")  # enough alone, beside headings in any language
_LONGEST_HEADING = 60
_MOST_TITLE_LINES = 10
_METADATA = re.compile(r"# ?[\w:.-]+ =( |$)")
_FORMULA_ERRORS = ("#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#DIV/0!")
_PLAIN_TAG = re.compile(r"[Oo]|[BIESLUM]-\S+|[bieslum]-[a-z]+")
_SPACES = re.compile(" +")


class ConllLine(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


Block = list[ConllLine]


def read_blocks(url: str) -> tuple[list[str], list[Block]]:
    """The headings in lower case, if there are any, and the rows of each sentence."""
    held = limited(url, read_lines(url), MAX_LINES, MAX_CHARACTERS)
    lines = [line.rstrip(" \t\r\n") for line in held]
    top = _title_lines(lines)
    lines[:top] = [""] * top
    first = next((line for line in lines if line.strip(" \t,;") and line[0] != "#"), "")
    comma = _comma(first)
    has_header = _is_header(_cells(first, comma))
    # Under a header an empty first cell is a cell; elsewhere it is an indent.
    rows = [
        ConllLine(number, _cells(line if has_header else line.lstrip(" \t"), comma))
        for number, line in enumerate(lines, 1)
    ]
    if not comma:
        _undo_quoting(rows)
    header = rows[lines.index(first)].cells if has_header else []
    # Joined files repeat their header.
    rows = [ConllLine(row.line, []) if row.cells == header else row for row in rows]
    rows = list(_without_comments(url, rows, lines))
    if wide := next((row for row in rows if len(row.cells) > MAX_COLUMNS), None):
        problem = f"more than the limit of {MAX_COLUMNS} columns; a CoNLL file has one token a line"
        raise line_error(url, wide.line, problem)
    declared = lines[0].partition("# global.columns =")[2] if lines else ""
    headings = [cell.strip('"').lower() for cell in header or declared.split()[:MAX_COLUMNS]]
    blocks = [list(run) for is_filled, run in groupby(rows, lambda r: bool(r.cells)) if is_filled]
    for column, heading in enumerate(headings):
        if SENTENCE_HEADING.fullmatch(heading):
            blocks = _parted(blocks, column)
    is_conllu = all(any(row.cells[0] == "1" for row in block) for block in blocks)
    if is_conllu and _are_numbered(row.cells for block in blocks for row in block):
        # Its rows for contractions (1-2) and empty nodes (1.1) are no tokens.
        blocks = [[row for row in block if row.cells[0].isdigit()] for block in blocks]
    return headings, blocks


def _cells(line: str, comma: str) -> list[str]:
    if comma:
        cells = parse_row([line], comma) or line.split(comma, MAX_COLUMNS)  # a lone " is a token
    elif "\t" in line:
        cells = line.split("\t", MAX_COLUMNS)
    else:
        cells = _SPACES.split(line.lstrip(" "), MAX_COLUMNS)
    cells = [cell.strip(" ") for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _title_lines(lines: Sequence[str]) -> int:
    """How many lines of one cell stand above a table's header."""
    for number, line in enumerate(lines[: _MOST_TITLE_LINES + 1]):
        cells = _cells(line, _comma(line) or "\t")
        if len(cells) > 1 or any(map(_PLAIN_TAG.fullmatch, line.split()[-1:])):
            return number if _is_header(cells) else 0
    return 0


def _comma(line: str) -> str:
    """The separator of a line of CSV, or "" for tabs and spaces."""

    def has_tag(separator: str) -> bool:
        return any(map(_PLAIN_TAG.fullmatch, _cells(line, separator)[1:]))

    if "\t" in line or has_tag(""):  # a comma is a token too, as in `, O`
        return ""
    return next((comma for comma in ",;" if has_tag(comma) or _is_header(_cells(line, comma))), "")


def _is_header(cells: Sequence[str]) -> bool:
    if any(len(c) > _LONGEST_HEADING or c.isdigit() or _PLAIN_TAG.fullmatch(c) for c in cells):
        return False
    kinds = (TOKEN_HEADING, SENTENCE_HEADING, _OTHER_HEADING)
    words = [cell.strip('"').lower() for cell in cells]
    known = sum(any(kind.fullmatch(word) for kind in kinds) for word in set(words))
    return known > 1 or (len(words) == 2 and bool(_TAG_HEADING.fullmatch(words[1])))


def _undo_quoting(rows: Sequence[ConllLine]) -> None:
    """A spreadsheet leaves no quote bare, and quotes for a reason or else quotes everything."""
    quoted = {cell for row in rows for cell in row.cells if '"' in cell}
    has_reason = any(cell == '"O"' or set(cell[1:-1]) & set('",;') for cell in quoted)
    if has_reason and all(unquoted(cell) != cell for cell in quoted):
        for _, cells in rows:
            cells[:] = map(unquoted, cells)


def _without_comments(url: str, rows: Block, lines: Sequence[str]) -> Iterator[ConllLine]:
    """`#` starts tokens too, so a comment is a line that is not shaped like the other rows."""
    others = [cells for _, cells in rows if cells and not cells[0].startswith(("#", "-DOCSTART-"))]
    widths, endings = {len(cells) for cells in others}, {cells[-1] for cells in others}
    is_numbered = _are_numbered(others) and not all(_PLAIN_TAG.fullmatch(c[1]) for c in others)

    def is_comment(row: ConllLine, is_within_sentence: bool) -> bool:
        first, last = row.cells[0], row.cells[-1]
        if is_numbered and first in _FORMULA_ERRORS:
            raise line_error(url, row.line, f"expected a number, but found {first}")
        if is_numbered or _METADATA.match(lines[row.line - 1]):
            return True
        if is_within_sentence:
            return False
        if len(row.cells) == 1:
            return "=" in first or (first == "#" and 1 not in widths)
        if " " in first or "=" in row.cells[1:3] or len(row.cells) not in (widths or {2}):
            return True
        is_tag = last in endings or last.isupper() or _PLAIN_TAG.fullmatch(last)
        return not (is_tag or "\t" in lines[row.line - 1])

    is_within_sentence = False
    for row in rows:
        if row.cell(0) == "-DOCSTART-":
            row = ConllLine(row.line, [])
        if not (row.cell(0).startswith("#") and is_comment(row, is_within_sentence)):
            is_within_sentence = bool(row.cells)
            yield row


def _are_numbered(rows: Iterable[Sequence[str]]) -> bool:
    return all(len(cells) > 1 and _ROW_NUMBER.fullmatch(cells[0]) for cells in rows)


def _parted(blocks: Sequence[Block], column: int) -> list[Block]:
    """A table names the sentence on each of its rows, or on the first alone."""
    # Where sentences follow one another without a blank row, a blank row within one is a slip.
    runs_on = any(len({row.cell(column) for row in block} - {""}) > 1 for block in blocks)
    parts: list[Block] = []
    for block in blocks:
        for row in block:
            name, last = row.cell(column), parts[-1][0].cell(column) if parts else None
            is_after_blank = row is block[0] and name == last and not runs_on
            if not parts or name not in ("", last) or is_after_blank:
                parts.append([])
            parts[-1].append(row)
    return parts
