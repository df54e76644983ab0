"""Telling a table's header from its rows, and what each heading says."""

import re
from collections.abc import Sequence
from functools import lru_cache

import langcodes

from exonym.languages.codes import language_of, named_language
from exonym.languages.pair import ENGLISH

NumberedRow = tuple[int, list[str]]  # the line, or the sheet's row, and the cells
SOURCE_WORDS = frozenset("source src original left query".split())
TARGET_WORDS = frozenset("target tgt trg translation transliteration right candidate".split())
TYPE_WORDS = frozenset("type category label kind".split())
NUMBER_WORDS = frozenset("id no uid key index".split())
_TEXT_WORDS = frozenset("name names term terms text sentence sentences segment title".split())
_SIDE_WORDS = SOURCE_WORDS | TARGET_WORDS | _TEXT_WORDS
_KNOWN_WORDS = _SIDE_WORDS | TYPE_WORDS | NUMBER_WORDS | {"score"}
_NO_LANGUAGES = NUMBER_WORDS | {"label", "pos", "qa", "tz"}  # though each names one
_LONGEST_HEADING = 40
TITLE_ROWS = 8  # a title, an author, a date and a few notes
_FULL_TITLE_ROWS = 3  # with more rows of several cells, the text has begun


def words_of(heading: str) -> list[str]:
    return re.findall(r"[^\s_.:()\[\]]+", heading.lower())


@lru_cache(1024)
def heading_language(heading: str) -> str | None:
    """The language of `de`, `German name`, `Deutsch`, `text_de` or `Target (de-DE)`."""
    heading = heading.strip()
    if len(heading) > _LONGEST_HEADING or heading.lower() in _NO_LANGUAGES:
        return None
    plain = " ".join(word for word in words_of(heading) if word not in _SIDE_WORDS)
    spellings = heading, plain, plain.replace(" ", "-"), heading.partition("(")[0].strip()
    found = (language_of(s) or named_language(s) or _own_name(s) for s in spellings if s)
    return next(filter(None, found), None)


def _own_name(word: str) -> str | None:
    """A language as it calls itself, or English as any language calls it."""
    try:
        tag = langcodes.find(word)
    except LookupError:
        return None
    is_english = str(tag) == ENGLISH and word.isalpha()  # `find` takes a name's start for it
    return language_of(str(tag)) if is_english or tag.autonym().lower() == word.lower() else None


def is_known(heading: str) -> bool:
    """Whether it is worded as a heading is: `Source text`, `id`, `German name`."""
    words = words_of(heading)
    is_worded = len(words) > 1 and bool(_SIDE_WORDS & set(words) and heading_language(heading))
    return is_worded or (0 < len(words) < 3 and _KNOWN_WORDS.issuperset(words))


def find_header(rows: Sequence[NumberedRow], source: str = ENGLISH) -> NumberedRow | None:
    """The header among a table's first filled rows. Whatever stands above it is a title."""
    full = 0
    codes = rows[0][1] if rows else []
    if len(set(codes)) > 1 and all(map(_is_usual_code, codes)) and any(map(is_code, codes)):
        return rows[0]
    for index, (number, cells) in enumerate(rows[: TITLE_ROWS + 1]):
        # Whole rows that run on into a heading's words are text, and no title.
        is_apart = not full or number > rows[index - 1][0] + 1 or any(map(is_code, cells))
        if is_apart and _is_header(cells, [row for other, row in rows if other != number], source):
            return number, cells
        if (full := full + (sum(bool(cell.strip()) for cell in cells) > 1)) > _FULL_TITLE_ROWS:
            break
    return None


def _is_header(cells: Sequence[str], others: Sequence[Sequence[str]], source: str) -> bool:
    # A row of text may give its languages' codes too, but then so do the other rows.
    headings = {
        cell.strip()
        for column, cell in enumerate(cells)
        if not _holds_codes([row[column] for row in others if len(row) > column], cell)
    }
    languages = {heading_language(heading) for heading in headings} - {None}
    if len(languages) > 1 and source in languages:
        return True
    # Most words of three letters are some language's code, as `Nom` beside `Name` is.
    known = [h for h in headings if is_known(h) or (heading_language(h) and not _is_short_word(h))]
    return len(known) > 1 and any(map(is_known, known))


def _holds_codes(values: Sequence[str], first: str) -> bool:
    return is_code(first) and 2 * sum(map(is_code, values)) > len(values) and first in values


def is_code(cell: str) -> bool:
    return cell[:2].islower() and len(cell) < _LONGEST_HEADING and bool(language_of(cell.strip()))


def _is_usual_code(heading: str) -> bool:
    language = heading_language(heading) or ""
    return language == ENGLISH or (heading[:2].islower() and len(language) == 2)


def _is_short_word(heading: str) -> bool:
    return len(heading) == 3 and not _is_usual_code(heading)
