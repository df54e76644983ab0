"""Names as users give them: in a file, or in a list."""

import os
from collections.abc import Iterable

from exonym.corpus.cleaning import normalise
from exonym.corpus.formats.name_lists import LONGEST_NAME, read_names
from exonym.errors import InputError

MAX_NAME_LENGTH = LONGEST_NAME
NameList = str | os.PathLike[str] | Iterable[str]
PairList = str | os.PathLike[str] | Iterable[tuple[str, str]]


def as_names(names: NameList) -> list[str]:
    if isinstance(names, str | os.PathLike):
        return [row[0] for row in read_names(os.fspath(names), 1)]
    return [_checked(name, number) for number, name in enumerate(names, 1)]


def as_pairs(pairs: PairList) -> list[tuple[str, str]]:
    if isinstance(pairs, str | os.PathLike):
        return [(row[0], row[1]) for row in read_names(os.fspath(pairs), 2)]
    found = [(_checked(left, n), _checked(right, n)) for n, (left, right) in enumerate(pairs, 1)]
    if not found:
        raise InputError("There are no pairs of names.")
    return found


def _checked(name: str, number: int) -> str:
    if not 0 < len(clean := normalise(name)) <= MAX_NAME_LENGTH:
        raise InputError(f"Item {number:,}: a name must have 1 to {MAX_NAME_LENGTH} characters.")
    return clean
