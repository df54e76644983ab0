"""Which columns of a termbase hold terms, in which language, and which speak of them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from exonym.corpus.formats.name_lists import name_columns
from exonym.corpus.headings import SOURCE_WORDS, TARGET_WORDS, heading_language, words_of
from exonym.languages.codes import language_of, region_in
from exonym.termbases.statuses import ADMITTING, FORBIDDING, NO, YES, Status, heading_status
from exonym.termbases.terms import language_called

_SHORT_FORM = re.compile(r"\b(?:abbreviations?|acronyms?|short forms?)\b", re.I)
_QUALIFIER = re.compile(
    rf"\b(?:{FORBIDDING}|{ADMITTING}|approved|preferred|terms?|translations|spellings?)\b"
    rf"|{_SHORT_FORM.pattern}|(?<=[ .(a-z])\d\b|^>>L<<",
    re.I,
)
_REMARK = re.compile(
    r"\b(?:notes?|comments?|definition|description|example|context|status|usage)\b", re.I
)
_SIDES = SOURCE_WORDS | TARGET_WORDS
_TERM_WORDS = _SIDES | {"label", "term", "name", "names"}
_LANGUAGE_WORDS = {"language", "lang", "locale"}
_SAMPLE = 20

Rows = Sequence[Sequence[str]]


class Column(NamedTuple):
    """A target of no stated language has no code."""

    place: int
    code: str
    status: Status = Status.PLAIN
    language_place: int | None = None  # where each row names the language itself


def plain_heading(heading: str) -> str:
    """`German` for `Preferred German` or `German (do not use)`, and `target` for `Forbidden`."""
    if heading_language(heading):
        return heading
    language, _, region = heading.partition("_")
    spelled = f"{language} ({region.replace('_', ' ')})"  # of memoQ's English_United_States
    if region and (code := heading_language(language)) and region_in(spelled, code):
        return spelled
    return _unqualified(heading) or "target" * bool(heading_status(heading) or heading.isalpha())


def _unqualified(heading: str) -> str:
    return re.sub(r"[(\[]\W*[)\]]", "", _QUALIFIER.sub("", heading.replace("_", " "))).strip(" .:-")


def _heading_code(heading: str) -> str:
    """That of `pt-BR`, `German (do not use)` or `de_synonyms`, but not of `German (notes)`."""
    if _REMARK.search(heading) or not (language := heading_language(plain_heading(heading))):
        return ""
    region = region_in(heading, language) or region_in(plain_heading(heading), language)
    return "-".join(filter(None, [language, region]))


def term_columns(url: str, header: Sequence[str], rows: Rows, source: str) -> list[Column]:
    """The source's first, and then the others."""
    flags = {i for i, heading in enumerate(header) if _is_flag(heading, i, rows)}
    codes = dict(stated := _stated_codes(header, flags))
    has_both = len(set(map(language_of, stated.values()))) > 1
    named = {} if has_both else _language_places(header, rows)
    if named and set(map(language_of, stated.values())) - {source}:
        # Beside a column of translations, it must give the source, or it only tells an origin.
        named = named if any(language_called(own[named[False]]) == source for own in rows) else {}
    if named:  # a row for each language, as in ParaNames
        texts = [
            i
            for i, heading in enumerate(header)
            if _TERM_WORDS & set(words_of(heading)) and i not in {*codes, *named.values()}
        ]
        sources = [i for i in texts if SOURCE_WORDS & set(words_of(header[i]))]
        codes |= dict.fromkeys([i for i in texts if i not in sources][-1:], "")
        codes |= dict.fromkeys(sources[:1], source)
    elif not has_both:
        aside = [i for i, h in enumerate(header) if _status(h) > Status.PLAIN and i not in codes]
        first, second = name_columns(url, header, 2, source, aside[: len(header) - 1])
        codes |= {first: codes.get(first, source), second: codes.get(second, "")}
    codes = {i: source if language_of(code) == source else code for i, code in codes.items()}
    for place, heading in enumerate(header):
        if place not in {*codes, *flags, *named.values()}:
            owner = _owner(place, header, codes, source) if _holds_more_terms(heading) else None
            codes |= {} if owner is None else {place: owner}
    columns = (
        Column(i, code, _status(header[i]), None if i in stated else named.get(bool(code)))
        for i, code in codes.items()
    )
    return sorted(columns, key=lambda own: (own.code != source, own.status, own.place))


def _status(heading: str) -> Status:
    return heading_status(heading) or Status(bool(_SHORT_FORM.search(heading)))


def _is_flag(heading: str, place: int, rows: Rows) -> bool:
    return bool(heading_status(heading)) and all(
        cells[place].lower() in (*YES, *NO, "") for cells in rows
    )


def _stated_codes(header: Sequence[str], flags: set[int]) -> dict[int, str]:
    """Beside `German`, a heading such as `German (gender)` is over no terms."""
    codes = {i: code for i, h in enumerate(header) if i not in flags and (code := _heading_code(h))}
    bracketed = {
        i
        for i in codes
        if re.search(r"[(\[]", plain := _unqualified(header[i]))
        and language_called(re.split(r" ?[(\[]", plain)[0]) == codes[i]
    }
    others = {code for i, code in codes.items() if i not in bracketed}
    return {i: code for i, code in codes.items() if i not in bracketed or code not in others}


def _language_places(header: Sequence[str], rows: Rows) -> dict[bool, int]:
    """The columns that name each row's languages, by whether it is the source's."""
    places: dict[bool, int] = {}
    for place, words in enumerate(map(words_of, header)):
        codes = (language_called(cells[place]) for cells in rows[:_SAMPLE])
        if _LANGUAGE_WORDS.intersection(words) and any(codes):
            places.setdefault(bool(SOURCE_WORDS.intersection(words)), place)
    return places if False in places else {}


def _holds_more_terms(heading: str) -> bool:
    """As `Synonyms`, `Forbidden translation` and `Target 2` do, but not `Reason to avoid`."""
    rest = set(words_of(_unqualified(heading)))
    is_numbered = bool(rest & TARGET_WORDS and re.search(r"\d", heading))
    return rest <= _TERM_WORDS and (is_numbered or bool(_status(heading)))


def _owner(place: int, header: Sequence[str], codes: dict[int, str], source: str) -> str | None:
    """The language of the terms before it. A table's only forbidden terms are translations."""
    words = set(words_of(header[place]))
    if words & SOURCE_WORDS:
        return source
    is_only_ban = [i for i, h in enumerate(header) if _status(h) == Status.FORBIDDEN] == [place]
    is_target = is_only_ban or bool(words & TARGET_WORDS)
    own = [i for i in codes if not is_target or codes[i] != source]
    nearest = min(own, key=lambda i: (i > place, abs(i - place)), default=None)
    return None if nearest is None else codes[nearest]


def remark_columns(header: Sequence[str], columns: Sequence[Column]) -> dict[int, list[Column]]:
    """Each other column, with the terms that it speaks of.

    Those are the ones in the language that its heading names, or else those just before it. A
    column that stands once, and not among the translations, speaks of the whole row.
    """
    by_place = sorted(columns)
    letters = [re.sub(r"[\W\d_]", "", heading.lower()) for heading in header]
    remarks = {}
    for place, heading in enumerate(header):
        if any(own.place == place for own in columns):
            continue
        language = heading_language(_REMARK.sub("", _unqualified(heading)).strip(" ()[]"))
        named = [own for own in by_place if language and language_of(own.code) == language]
        before = [own for own in named or by_place if own.place < place]
        is_single = letters.count(letters[place]) == 1 or not heading
        is_among = len({own.code for own in before}) > 1 and len(before) < len(by_place)
        if named:
            remarks[place] = before[-1:] or named[:1]
        else:
            remarks[place] = by_place if not before or (is_single and not is_among) else before[-1:]
    return remarks
