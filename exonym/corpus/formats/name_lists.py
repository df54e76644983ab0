"""Reading lists of names and of name pairs, as editors and spreadsheets save them."""

import csv
import re
from collections.abc import Iterator

from exonym.corpus.cleaning import normalise
from exonym.errors import InputError, redact
from exonym.store.files import file_name, read_lines
from exonym.text.languages import ENGLISH, language_of, named_language

_HEADINGS = frozenset(
    "source target english en name names left right translation query candidate".split()
)
LONGEST_OWN_NAME = 200
_JOINED_TYPE = re.compile(r"[,;] ?(PER|LOC|ORG|MISC|PRODUCT|WORK|EVENT|LAW)$")
_TYPE = re.compile(r"[A-Za-z][\w -]{0,39}", re.ASCII)


def read_rows(url: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with its line. A quote never reaches past its own line."""
    separator = "" if ".csv" in file_name(url).lower() else "\t"
    for number, line in enumerate(read_lines(url), 1):
        if not line.strip():
            continue
        # Where the comma is the decimal mark, spreadsheets save CSV with semicolons.
        separator = separator or (";" if ";" in line else ",")
        cells = [normalise(cell) for cell in split_cells(line, separator)]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells


def split_cells(line: str, separator: str) -> list[str]:
    if separator != "\t":
        return next(csv.reader([line.replace("\r", " ").strip()], delimiter=separator), [])
    return [unquoted(cell) for cell in line.rstrip("\r\n").split("\t")]


def unquoted(cell: str) -> str:
    """Undo a spreadsheet's quoting. A cell that it cannot have written stays as it is."""
    inner = cell[1:-1]
    if len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', ""):
        return inner.replace('""', '"')
    return cell


def read_names(
    url: str, columns: int, max_length: int | None = None, more_columns: bool = False
) -> list[tuple[str, ...]]:
    """Rows of `columns` names each. A first row of headings is passed over."""
    rows: list[tuple[str, ...]] = []
    for index, (number, cells) in enumerate(read_rows(url)):
        where = f"{redact(url)}, line {number:,}"
        if index == 0 and _is_header(cells[:columns]):
            continue
        if len(cells) < columns or (len(cells) > columns and not more_columns):
            wanted = "one name" if columns == 1 else f"{columns} names with a tab between"
            raise InputError(f"{where}: expected {wanted}, but found {len(cells)}.")
        if not all(cells[:columns]):
            raise InputError(f"{where}: a name is empty.")
        if max_length and max(map(len, cells[:columns])) > max_length:
            raise InputError(f"{where}: a name is longer than {max_length} characters, the limit.")
        rows.append(tuple(cells[:columns]))
    if not rows:
        raise InputError(f"{redact(url)} holds no names.")
    return rows


def read_own_names(url: str) -> dict[str, str]:
    """One English name a line, perhaps with its type. A name with none has the type ""."""
    names: dict[str, str] = {}
    for index, (number, cells) in enumerate(read_rows(url)):
        name, kind = [*cells, ""][:2]
        where = f"{redact(url)}, line {number:,}"
        # Target and Source are names too, unless they are in lower case or stand beside Type.
        is_heading = name in _HEADINGS or name.lower() in ("name", "names", "english")
        if index == 0 and (is_heading or kind.lower() == "type"):
            continue
        if len(cells) > 2 or (kind and not _TYPE.fullmatch(kind)) or _JOINED_TYPE.search(name):
            raise InputError(
                f"{where}: expected an English name, and perhaps a tab and a type such as PER."
            )
        if not any(map(str.isalnum, name)):
            raise InputError(f"{where}: a name needs a letter or a digit.")
        if len(name) > LONGEST_OWN_NAME:
            raise InputError(
                f"{where}: a name is longer than {LONGEST_OWN_NAME} characters, the limit."
            )
        names[name] = kind.upper() or names.get(name, "")
    if not names:
        raise InputError(f"{redact(url)} holds no names.")
    return names


def _is_header(cells: list[str]) -> bool:
    first, *rest = (cell.lower() for cell in cells)
    # "English" beside its translation is a name pair; beside "Russian" it is a heading.
    if first == ENGLISH:
        return all(map(language_of, rest))
    return first in _HEADINGS and (
        first != "english"
        or all(cell in _HEADINGS or named_language(cell) not in (None, ENGLISH) for cell in rest)
    )
