"""Termbases as tables: with a column for each language, a row for each, or no header."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from exonym.corpus.formats.lines import line_error
from exonym.corpus.formats.name_lists import header_and_rows
from exonym.corpus.formats.workbooks import is_workbook
from exonym.corpus.headings import NUMBER_WORDS, TITLE_ROWS, NumberedRow, find_header, words_of
from exonym.languages.codes import language_of
from exonym.store.text import read_lines
from exonym.termbases.columns import Column, plain_heading, remark_columns, term_columns
from exonym.termbases.spreadsheets import as_typed
from exonym.termbases.statuses import Status, status_in, strongest
from exonym.termbases.terms import XLENT_TYPES, Concept, Wording

_COMMENT = re.compile(r"#(\s|$)")  # OmegaT starts each glossary with one
_CODE = re.compile(r"[A-Za-z]{2}([-_]\w{2,4})?")
_DEEPL_ROW = "expected a source, a target and their two language codes, as in DeepL's CSV"
_XLENT_LABELS = {*XLENT_TYPES, *XLENT_TYPES.values()}.union(
    "MISC PRODUCT WORK WORK_OF_ART EVENT LAW LANGUAGE GPE NORP FAC".split()
)
_PLACEHOLDER = re.compile(r"[-–—?]+|#?n/a|tb[acd]|todo", re.I)
# Each mark that may part synonyms, with the spaces that it takes.
_MARKS = {"/": " / ", "|": r" ?\| ?", ";": " ?; ?"}
_TIGHT_SLASH = r" / |(?<=\w{3})/(?=\w{3})"
_COUNT = re.compile(r"(\d{1,18}(?:[,. ]\d{3}){0,5})(?:[.,]00?)?")  # as a spreadsheet may show it


def table_concepts(
    url: str, rows: Sequence[NumberedRow], source: str
) -> tuple[list[Concept], bool]:
    """The concepts, and whether the file says which of its columns is the source."""
    rows = list(_without_comments(rows, source))
    cells = [own for _, own in rows]
    if 2 * sum(map(_is_deepl, cells)) >= sum(len(own) > 2 for own in cells) > 0:
        return list(_deepl_concepts(url, rows, source)), True
    if _is_xlent(cells):
        return [_xlent_concept(own, source) for own in cells], True
    header, rows = _header_and_rows(url, rows, source)
    if not header:
        _check_two_columns(url, rows)
    for number, own in rows[:1]:
        if sum(a == b and bool(_CODE.fullmatch(a)) for a, b in zip(header, own, strict=False)) > 1:
            raise line_error(url, number, _DEEPL_ROW)  # what looked like a header was a row
    return list(_Table(url, header, rows, source).concepts()), bool(header)


def _without_comments(rows: Sequence[NumberedRow], source: str) -> Iterator[NumberedRow]:
    """A header may start with `#` too."""
    for number, cells in rows:
        if not cells[0].startswith("#"):
            yield number, cells
        elif cells[1:]:
            bare = number, [cells[0].lstrip("# "), *cells[1:]]
            if find_header([bare], source):
                yield bare
            elif not _COMMENT.match(cells[0]):
                yield number, cells


def _header_and_rows(
    url: str, rows: list[NumberedRow], source: str
) -> tuple[list[str], list[NumberedRow]]:
    """A termbase's headings say more than a list's, as `Preferred German` does."""
    header, below = header_and_rows(url, rows, 2, source)
    top = () if header else (row for row in rows[: TITLE_ROWS + 1] if sum(map(bool, row[1])) > 1)
    for number, cells in list(top)[:1]:
        if find_header([(number, list(map(plain_heading, cells)))], source):
            return cells, [row for row in rows if row[0] > number]
    return header, below


def _is_deepl(cells: Sequence[str]) -> bool:
    """Four different codes are a header."""
    if len(cells) != 4:
        return False
    is_code = [bool(_CODE.fullmatch(cell) and language_of(cell)) for cell in cells]
    return all(is_code[2:]) and not (all(is_code) and len(set(cells)) == len(cells))


def _deepl_concepts(url: str, rows: Sequence[NumberedRow], source: str) -> Iterator[Concept]:
    """A row with no codes is for any pair. Of a pair's two directions, only ours counts."""
    directions = {tuple(map(language_of, own[2:])) for _, own in rows if _is_deepl(own)}
    for number, own in rows:
        if _is_deepl(own):
            first, second = map(language_of, own[2:])
            if second != source or (source, first) not in directions:
                yield Concept([*map(Wording, own[2:], own)])
        elif number == rows[0][0] and find_header([(number, own)], source):
            continue
        elif len(own) == 2:
            yield Concept([*map(Wording, (source, ""), own)])
        elif number != rows[0][0] or any(map(_CODE.fullmatch, own[2:])):
            raise line_error(url, number, _DEEPL_ROW)


def _is_xlent(rows: Sequence[Sequence[str]]) -> bool:
    """Type, source, target and count. A lexicon that has lost its header has the type third."""

    def labels(place: int) -> int:
        cells = [row[place] for row in rows if len(row) > place]
        return sum(cell.isupper() + (cell in _XLENT_LABELS) for cell in cells)

    is_counted = all(len(row) == 4 and row[3].isdecimal() for row in rows)
    is_typed = all(row[0] in _XLENT_LABELS for row in rows) and any(row[2:] for row in rows)
    return (is_counted or is_typed) and labels(0) > labels(2)


def _xlent_concept(cells: Sequence[str], source: str) -> Concept:
    kind, name, target, count = [*cells, "", "", ""][:4]
    mentions = int(count) if re.fullmatch(r"\d{1,18}", count) else 0
    return Concept([Wording(source, name), Wording("", target, mentions=mentions)], kind)


def _check_two_columns(url: str, rows: Sequence[NumberedRow]) -> None:
    """A name may lack its translation, but a line that was split wrongly must not pass for one."""
    lone = [(number, cells[0]) for number, cells in rows if len(cells) < 2]
    if 0 < len(lone) < len(rows) and not is_workbook(url):
        lines = enumerate(read_lines(url), 1)
        ended = {number for number, line in lines if re.search(r'(\t|[,;](?:"")?)\s*$', line)}
        lone = [row for row in lone if row[0] not in ended]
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
        self.url, self.source, self.is_headed = url, source, bool(header)
        self.header = [*header, *[""] * (width - len(header))]
        self.rows = [(number, cells + [""] * (width - len(cells))) for number, cells in rows]
        self.places = {heading.lower(): place for place, heading in enumerate(self.header)}
        self.type, self.kept = self._headed("type"), self._headed("kept")
        self.columns = [Column(0, source), Column(1, "")]
        if header:
            self.columns = term_columns(url, self.header, [own for _, own in self.rows], source)
        self.remarks = remark_columns(self.header, self.columns)
        # Our own tables have one term in a cell, and so do those with a row for each language.
        self.is_mined = self.type is not None and any(h.startswith("score") for h in self.header)
        self.is_long = any(own.language_place is not None for own in self.columns)

    def concepts(self) -> Iterator[Concept]:
        rows = [
            (number, cells)
            for number, cells in self.rows
            if self.kept is None or cells[self.kept].lower() != "false"
        ]
        by_id: dict[tuple[str, str], list[Wording]] = defaultdict(list)
        key = self._id_place()
        for (number, cells), statuses in zip(rows, self._statuses(rows), strict=True):
            wordings = list(self._wordings(number, cells, statuses))
            kind = "" if self.type is None else cells[self.type]
            if key is None or not cells[key]:
                yield Concept(wordings, kind)
            else:
                by_id[cells[key], kind] += wordings
        yield from (Concept(list(dict.fromkeys(own)), kind) for (_, kind), own in by_id.items())

    def _id_place(self) -> int | None:
        """The column that joins a concept's rows, where each language has a row of its own."""
        if not self.is_long:
            return None
        ids = (i for i, heading in enumerate(self.header) if NUMBER_WORDS & set(words_of(heading)))
        has_source = any(column.code == self.source for column in self.columns)
        return next(ids, None if has_source else 0)

    def _statuses(self, rows: Sequence[NumberedRow]) -> Iterator[dict[Column, Status]]:
        """For each row. One that is forbidden as a whole spares the terms that others allow.

        It does not spare its translation where that is all it has to forbid.
        """
        said = [
            {i: status for i in self.remarks if (status := status_in(self.header[i], cells[i]))}
            for _, cells in rows
        ]
        sound = (cells for (_, cells), own in zip(rows, said, strict=True) if not _bans(own))
        allowed = set[tuple[str, str]]()
        if any(map(_bans, said)):
            allowed = {(own.code, cells[own.place]) for cells in sound for own in self.columns}
        first = min(self.columns)
        for (_, cells), own in zip(rows, said, strict=True):
            found = {column: [column.status] for column in self.columns}
            for place, status in own.items():
                columns = [column for column in self.remarks[place] if cells[column.place]]
                if status == Status.FORBIDDEN and not self.is_long:
                    unseen = [c for c in columns if (c.code, cells[c.place]) not in allowed]
                    columns = unseen if any(c.code != first.code for c in unseen) else columns
                for column in columns:
                    found[column].append(status)
            yield {column: strongest(statuses) for column, statuses in found.items()}

    def _wordings(
        self, number: int, cells: Sequence[str], statuses: dict[Column, Status]
    ) -> Iterator[Wording]:
        for column in self.columns:
            code = column.code if column.language_place is None else cells[column.language_place]
            count = self._count(number, column, cells)
            for text in self._terms_in(column, cells):
                yield Wording(code, text, statuses[column], count)

    def _terms_in(self, column: Column, cells: Sequence[str]) -> list[str]:
        """A cell may list synonyms. A mark that the other side has too is part of the name."""
        text = as_typed(cells[column.place])
        if self.is_mined or self.is_long:
            return [text]
        others = (cells[own.place] for own in self.columns if own.code != column.code)
        other = next(filter(None, others), "")
        if _PLACEHOLDER.fullmatch(text) and text != other and column.code != self.source:
            return [""]
        marks = dict(_MARKS)
        # Frankfurt/Oder is one name if the other side has two words for it too.
        is_twice = len(re.findall(r"[^\s/]+", text)) >= 2 * len(other.split())
        if self.is_headed and is_twice and column.code != self.source:
            marks["/"] = _TIGHT_SLASH
        if column.status > Status.PLAIN:
            marks[","] = ", "
        used = [pattern for mark, pattern in marks.items() if mark in text and mark not in other]
        return re.split("|".join(used), text) if used else [text]

    def _count(self, number: int, column: Column, cells: Sequence[str]) -> int:
        if (place := self._headed(f"count_{column.code}", "count")) is None or not cells[place]:
            return 0
        if not (count := _COUNT.fullmatch(cells[place])):
            raise line_error(self.url, number, "expected a source, target and count")
        return int(re.sub(r"\D", "", count[1]))

    def _headed(self, *names: str) -> int | None:
        return next((self.places[n] for n in map(str.lower, names) if n in self.places), None)


def _bans(statuses: dict[int, Status]) -> bool:
    return Status.FORBIDDEN in statuses.values()
