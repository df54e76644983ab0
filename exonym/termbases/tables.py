"""Termbases as tables: with a column for each language, a row for each, or no header."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from exonym.corpus.formats.name_lists import (
    header_and_rows,
    line_error,
    name_columns,
)
from exonym.corpus.headings import NUMBER_WORDS, NumberedRow, heading_language, words_of
from exonym.languages.codes import language_of, region_in
from exonym.termbases.spreadsheets import as_typed
from exonym.termbases.terms import FORBIDDING, XLENT_TYPES, Concept, Wording, is_forbidding

_COMMENT = re.compile(r"#(\s|$)")  # OmegaT starts each glossary with one
_CODE = re.compile(r"[A-Za-z]{2}([-_]\w{2,4})?")
_DEEPL_ROW = "expected a source, a target and their two language codes, as in DeepL's CSV"
_XLENT_LABELS = {*XLENT_TYPES, *XLENT_TYPES.values(), "MISC", "PRODUCT", "WORK", "EVENT", "LAW"}
_FORBIDDEN = re.compile(rf"\b(?:{FORBIDDING})\b", re.I)
_SYNONYM = re.compile(r"\b(?:synonyms?|alternat(?:iv)?es?|variants?|alias(?:es)?)\b", re.I)
_APPROVED = re.compile(r"\b(?:approved|preferred|admitted|terms?)\b|[ .]\d\b|\(\W*\)", re.I)
_REMARK = re.compile(r"\((?:notes?|comments?|definition|description|example|context|status)", re.I)
_YES, _NO = ("true", "yes", "y", "x", "1"), ("false", "no", "n", "0", "")
_BETWEEN_SYNONYMS = re.compile(r" / | ?[|;] ?")
_COUNT = re.compile(r"(\d{1,18}(?:[,. ]\d{3}){0,5})(?:[.,]00?)?")  # as a spreadsheet may show it
_LANGUAGE_WORDS = {"language", "lang", "locale", "code"}


class _Column(NamedTuple):
    place: int
    code: str
    is_forbidden: bool = False


def table_concepts(
    url: str, rows: Sequence[NumberedRow], source: str
) -> tuple[list[Concept], bool]:
    """The concepts, and whether the file says which of its columns is the source."""
    rows = [row for row in rows if not _COMMENT.match(row[1][0])]
    cells = [own for _, own in rows]
    if 2 * sum(map(_is_deepl, cells)) >= len(cells) > 0:
        for number, own in rows[1:]:  # the first may be a header
            if not _is_deepl(own):
                raise line_error(url, number, _DEEPL_ROW)
        return [Concept([*map(Wording, own[2:4], own)]) for own in filter(_is_deepl, cells)], True
    if _is_xlent(cells):
        sides = (
            (kind, Wording(source, a), Wording("", b, mentions=int(n))) for kind, a, b, n in cells
        )
        return [Concept(wordings, kind) for kind, *wordings in sides], True
    header, rows = header_and_rows(url, rows, 2, source)
    if not header:
        _check_two_columns(url, rows)
    for number, own in rows[:1]:
        if sum(a == b and bool(_CODE.fullmatch(a)) for a, b in zip(header, own, strict=False)) > 1:
            raise line_error(url, number, _DEEPL_ROW)  # what looked like a header was a row
    return list(_Table(url, header, rows, source).concepts()), bool(header)


def _is_deepl(cells: Sequence[str]) -> bool:
    return len(cells) == 4 and all(
        _CODE.fullmatch(code) and language_of(code) for code in cells[2:]
    )


def _is_xlent(rows: Sequence[Sequence[str]]) -> bool:
    """Type, source, target and count. A lexicon that has lost its header has the type third."""

    def labels(place: int) -> int:
        return sum(row[place].isupper() + (row[place] in _XLENT_LABELS) for row in rows)

    is_counted = all(len(row) == 4 and re.fullmatch(r"\d{1,18}", row[3]) for row in rows)
    return is_counted and labels(0) > labels(2)


def _check_two_columns(url: str, rows: Sequence[NumberedRow]) -> None:
    """A name may lack its translation, but a line that was split wrongly must not pass for one."""
    lone = [(number, cells[0]) for number, cells in rows if len(cells) < 2]
    joined = [row for row in lone if re.search("[,; ]", row[1])]
    if joined or 2 * len(lone) > len(rows):
        is_csv = any(re.search("[,;]", text) for _, text in joined)
        advice = "; commas and semicolons need a name that ends in .csv" * is_csv
        advice = advice or "; add a header if a name may lack its translation" * bool(joined)
        problem = f"expected 2 names with a tab between, but found 1{advice}"
        raise line_error(url, (joined or lone)[0][0], problem)


class _Table:
    def __init__(
        self, url: str, header: Sequence[str], rows: Sequence[NumberedRow], source: str
    ) -> None:
        width = max(len(header), 2, *(len(cells) for _, cells in rows))
        self.url, self.source = url, source
        self.header = [*header, *[""] * (width - len(header))]
        self.rows = [(number, cells + [""] * (width - len(cells))) for number, cells in rows]
        self.places = {heading.lower(): place for place, heading in enumerate(self.header)}
        self.type, self.kept = self._headed("type"), self._headed("kept")
        self.language = next(filter(self._names_languages, range(width)), None)
        self.is_mined = self.type is not None and any(
            heading.startswith("score") for heading in self.header
        )
        self.columns = self._columns() if header else [_Column(0, source), _Column(1, "")]

    def concepts(self) -> Iterator[Concept]:
        by_id: dict[str, list[Wording]] = defaultdict(list)
        is_long = all(column.code != self.source for column in self.columns)
        key = next((i for i, h in enumerate(self.header) if NUMBER_WORDS & set(words_of(h))), 0)
        for number, cells in self.rows:
            if self.kept is not None and cells[self.kept].lower() == "false":
                continue
            wordings = list(self._wordings(number, cells))
            if is_long:
                by_id[cells[key]] += wordings
            else:
                yield Concept(wordings, "" if self.type is None else cells[self.type])
        yield from map(Concept, by_id.values())

    def _wordings(self, number: int, cells: Sequence[str]) -> Iterator[Wording]:
        texts = [cells[column.place] for column in self.columns]
        # Our own tables list no synonyms, and a mark that both sides have is part of the name.
        may_split = not self.is_mined and not all(map(_BETWEEN_SYNONYMS.search, texts[:2]))
        for column, text in zip(self.columns, map(as_typed, texts), strict=True):
            code = column.code or ("" if self.language is None else cells[self.language])
            is_forbidden = column.is_forbidden or self._is_marked(column, cells)
            count = self._count(number, column, cells)
            for own in _BETWEEN_SYNONYMS.split(text) if may_split else [text]:
                yield Wording(code, own, is_forbidden, count)

    def _is_marked(self, column: _Column, cells: Sequence[str]) -> bool:
        """A status stands after its term. One before all terms is the whole row's."""
        places = sorted(own.place for own in self.columns)
        end = next((place for place in places if place > column.place), len(cells))
        return any(
            is_forbidding(self.header[i] if cells[i].lower() in _YES else cells[i])
            for i in (*range(places[0]), *range(column.place + 1, end))
        )

    def _count(self, number: int, column: _Column, cells: Sequence[str]) -> int:
        if (place := self._headed(f"count_{column.code}", "count")) is None or not cells[place]:
            return 0
        if not (count := _COUNT.fullmatch(cells[place])):
            raise line_error(self.url, number, "expected a source, target and count")
        return int(re.sub(r"\D", "", count[1]))

    def _headed(self, *names: str) -> int | None:
        return next((self.places[n] for n in map(str.lower, names) if n in self.places), None)

    def _names_languages(self, place: int) -> bool:
        words = set(words_of(self.header[place]))
        codes = (language_of(cells[place]) for _, cells in self.rows[:20])
        return bool(words & _LANGUAGE_WORDS and "source" not in words and any(codes))

    def _columns(self) -> list[_Column]:
        """The source's first, and then the others. A target of no stated language has no code."""
        codes = {i: _heading_code(heading) for i, heading in enumerate(self.header)}
        headed = {i: code for i, code in codes.items() if code}
        if self.language is not None:  # a row for each language, as in ParaNames
            words = {"label", "term", "name", "target", "translation"}
            texts = (i for i, h in enumerate(self.header) if words & set(words_of(h)))
            headed |= dict.fromkeys([i for i in texts if i not in headed][-1:], "")
            headed |= {i: self.source for i in [self._headed("source")] if i is not None}
        elif len(set(map(language_of, headed.values()))) < 2:
            first, second = name_columns(self.url, self.header, 2, self.source)
            headed |= {first: headed.get(first, self.source), second: headed.get(second, "")}
        columns: list[_Column] = []
        for place, heading in enumerate(self.header):
            is_forbidden = bool(_FORBIDDEN.search(heading.replace("_", " ")))
            is_flag = all(cells[place].lower() in _YES + _NO for _, cells in self.rows)
            if place in headed and not (is_forbidden and is_flag):
                code = self.source if language_of(headed[place]) == self.source else headed[place]
                columns.append(_Column(place, code, is_forbidden))
            elif columns and not is_flag and (is_forbidden or _SYNONYM.search(heading)):
                columns.append(_Column(place, columns[-1].code, is_forbidden))
        return sorted(columns, key=lambda column: (column.is_forbidden, column.code != self.source))


def _heading_code(heading: str) -> str:
    """That of `pt-BR`, `German (do not use)` or `de_synonyms`, but not of `German (notes)`."""
    plain = heading.replace("_", " ")
    for qualifier in (_FORBIDDEN, _SYNONYM, _APPROVED, _APPROVED):
        plain = qualifier.sub("", plain)
    language = heading_language(heading) or heading_language(plain)
    if not language or _REMARK.search(heading):
        return ""
    return "-".join(filter(None, [language, region_in(heading, language)]))
