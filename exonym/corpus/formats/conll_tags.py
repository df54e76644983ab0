"""Which column of a CoNLL file tags the names, however it spells its tags."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from exonym.corpus.formats.conll_rows import ConllLine
from exonym.errors import InputError, redact

_UNSET = "_"
_PREFIXED = re.compile(r"([BIESLUM])[-_](\S+)|([bieslum])-(\S+)")
_SUFFIXED = re.compile(r"([A-Z]{2,})[-_]([BIESLUM])")
_BARE = re.compile(r"[^\W\d_][\w./-]*")
_ATTRIBUTE = re.compile(
    r"(?:^|\|)(?:(?i:name|ner?|ner_?tag|entity|named_?entity|bio|iob2?)=|(?=[BI]-))([^|]*)"
)
_BRACKET = re.compile(r"\((\w+)[*)]\)?|\*\)?")
_NAME_TYPES = frozenset("PER PERS PERSON LOC LOCATION GPE ORG ORGANIZATION MISC".split())
_CHUNK_TYPES = frozenset("NP VP PP ADJP ADVP SBAR PRT CONJP INTJ LST NC VC PC".split())
_NAMES_HEADING = re.compile(r"(.*[ _:-])?(ner?|entity)([ _-]?(tag|label)s?)?")
_ONTONOTES_NAMES = 10
_LEAST_NESTED_SHARE = 0.95  # published inner names now and then overrun the outer ones


@dataclass
class TagColumn:
    """A tag for each row: `O`, a prefix and a type, `_` where none is given, or "" if invalid."""

    index: int
    tags: list[str]

    def types(self) -> Counter[str]:
        return Counter(tag[2:].upper() for tag in self.tags if tag[2:])

    def is_chunks(self) -> bool:
        types = self.types()
        return 2 * sum(types[kind] for kind in _CHUNK_TYPES) > types.total()

    def holds(self, inner: "TagColumn") -> bool:
        """Whether the other column only marks further names within this one's."""
        pairs = [pair for pair in zip(self.tags, inner.tags, strict=True) if pair[1][2:]]
        within = sum(bool(ours[2:]) for ours, _ in pairs)
        same = sum(ours == theirs for ours, theirs in pairs)
        is_narrower = within < self.types().total()
        return is_narrower and within >= _LEAST_NESTED_SHARE * len(pairs) and 2 * same <= len(pairs)


def tag_columns(rows: Sequence[ConllLine], width: int, asked: int | None) -> list[TagColumn]:
    """Every column that reads as tags. The first one does only if no other does."""
    found, has_brackets = [], False
    for index in range(1, width):
        cells = [row.cell(index) for row in rows]
        may_be_names = index == _ONTONOTES_NAMES or set(cells) != {"*"}
        if not has_brackets and may_be_names and all(map(_BRACKET.fullmatch, cells)):
            has_brackets = True  # later brackets are semantic roles
            found.append(TagColumn(index, list(_from_brackets(cells))))
        elif tags := _tags(cells, index + 1 == asked):
            found.append(TagColumn(index, tags))
    if not found and width > 1 and (tags := _tags([row.cell(0) for row in rows], asked == 1)):
        return [TagColumn(0, tags)]
    return found


def _tags(cells: Sequence[str], is_asked: bool) -> list[str] | None:
    values = {cell: _value(cell) for cell in set(cells)}
    counts = Counter(values[cell] for cell in cells)
    outside, _, missing = (counts.pop(value, 0) for value in ("O", _UNSET, ""))
    spelled = {value: _prefixed(value) for value in counts}
    if outside and counts.keys() <= set("BIES"):  # tags with no type
        spelled = {value: f"{value}-MISC" for value in counts}
    prefixed = sum(counts[value] for value in counts if spelled[value])
    if 2 * missing >= len(cells) or not (outside or counts):
        return None
    if 2 * prefixed < counts.total():
        typical = sum(counts[value] for value in counts if value.upper() in _NAME_TYPES)
        is_mostly_outside = 2 * outside >= len(cells) or outside > max(1, *counts.values())
        is_likely = is_asked or is_mostly_outside or 2 * typical > counts.total()
        if not is_likely or (not outside and all(map(str.isdigit, counts))):
            return None
    if not prefixed:
        spelled = {value: f"I-{value}" if _BARE.fullmatch(value) else "" for value in counts}
    return [spelled.get(values[cell], values[cell]) for cell in cells]


def _value(cell: str) -> str:
    """CoNLL-U keeps the tag among other attributes, and nested tags come outermost first."""
    if "=" in cell and not _PREFIXED.match(cell):
        cell = match[1] if (match := _ATTRIBUTE.search(cell)) else _UNSET
    value = cell.partition("|")[0]
    return {"o": "O", "-": _UNSET, "*": _UNSET}.get(value, value)


def _prefixed(value: str) -> str:
    if match := _PREFIXED.fullmatch(value):
        prefix, kind = (match[1], match[2]) if match[1] else (match[3].upper(), match[4].upper())
    elif match := _SUFFIXED.fullmatch(value):
        kind, prefix = match.groups()
    else:
        return ""
    return f"{prefix.replace('M', 'I')}-{kind}"


def _from_brackets(cells: Sequence[str]) -> Iterator[str]:
    """OntoNotes writes `(ORG*`, `*`, `*)`."""
    kind = ""
    for cell in cells:
        if cell.startswith("("):
            kind = cell.strip("(*)")
        yield f"{'B' if cell.startswith('(') else 'I'}-{kind}" if kind else "O"
        if cell.endswith(")"):
            kind = ""


def names_column(
    url: str, columns: Sequence[TagColumn], headings: Sequence[str], asked: int | None
) -> TagColumn:
    """The column asked for, or else that of the outermost names."""
    if chosen := next((column for column in columns if column.index + 1 == asked), None):
        return chosen
    if not columns:
        raise InputError(
            f"{redact(url)} has no column of tags such as O, B-PER and I-PER. If its tags are "
            "bare types, give their column with --tag-column; if they are numbers, spell them out."
        )
    if asked is not None:
        raise InputError(
            f"{redact(url)} has no tags in column {asked}; try --tag-column "
            f"{' or '.join(str(column.index + 1) for column in columns)}."
        )
    likely = [column for column in columns if not column.is_chunks()]
    if not likely:
        raise InputError(
            f"{redact(url)} tags phrases such as NP, not names; to read those, give "
            f"--tag-column {columns[-1].index + 1}."
        )
    headed = {index for index, heading in enumerate(headings) if _NAMES_HEADING.fullmatch(heading)}
    preferences: tuple[Callable[[TagColumn], object], ...] = (
        lambda column: column.index in headed,
        lambda column: set(column.tags) - {"O", _UNSET},
        lambda column: _NAME_TYPES & column.types().keys(),
        lambda column: _UNSET not in column.tags,
    )
    for is_better in preferences:
        likely = list(filter(is_better, likely)) or likely
    for outer in likely:
        if all(other.tags == outer.tags or outer.holds(other) for other in likely):
            return outer
    numbers = " and ".join(str(column.index + 1) for column in likely)
    raise InputError(
        f"{redact(url)} has different name tags in columns {numbers}; choose one, as in "
        f"--tag-column {likely[-1].index + 1}."
    )
