"""Termbases in XML: TBX of 2008 and 2019, MultiTerm's export, and TMX."""

import re
from collections.abc import Iterable, Iterator

from exonym.corpus.formats.segments import XML_LANG, segment_text
from exonym.corpus.formats.xml_units import Element, children, name_of, read_units
from exonym.termbases.statuses import Status, status_in, strongest
from exonym.termbases.terms import Concept, Link, Wording

_CONCEPTS = ("termEntry", "conceptEntry", "conceptGrp", "tu")
_LANGUAGES = ("langSet", "langSec", "languageGrp")
_PROSE = ("definition", "context", "example")
_TYPE = re.compile("[A-Z_]+")
# The notes that our own export writes.
_COUNT = re.compile(r"count (\d{1,18}), score")
_LINK = re.compile(r"in (\S+), count (\d{1,18}): (.+)")


def link_note(code: str, target: str, count: int) -> str:
    """TBX has no way to say which of a concept's terms translate each other."""
    return f"in {code}, count {count}: {target}"


def read_concepts(url: str) -> Iterator[Concept]:
    for _, element in read_units(url, "utf-8", _CONCEPTS):
        yield _unit(element) if name_of(element) == "tu" else _concept(element)


def _concept(concept: Element) -> Concept:
    wordings, links = [], dict[Link, int]()
    is_banned = "forbidden" in concept.get("weblate-flags", "") or _is_banned(concept)
    for section in (own for own in concept if name_of(own) in _LANGUAGES):
        named = (own.get("lang") or own.get("type") for own in children(section, "language"))
        code = section.get(XML_LANG) or section.get("lang") or next(named, None) or ""
        is_all_banned = is_banned or _is_banned(section)
        for group in section:
            notes = [own for own in group.iter() if name_of(own) != "term"]
            status = Status.FORBIDDEN if is_all_banned else _status(notes)
            count = next((int(found[1]) for found in _matching(_COUNT, notes)), 0)
            for text in map(_text, group.iter("{*}term")):
                wordings.append(Wording(code, text, status, count))
                for link in _matching(_LINK, notes):
                    links[frozenset([(code, text), (link[1], link[3])])] = int(link[2])
    # A subject field such as Finance is no type of name.
    fields = (_text(own) for own in concept.iter() if _field(own) == "subjectField")
    return Concept(wordings, next(filter(_TYPE.fullmatch, fields), ""), links)


def _is_banned(holder: Element) -> bool:
    """Whether an entry or a language has a status of its own that forbids all of its terms."""
    groups = (group for group in holder if group.find(".//{*}term") is None)
    notes = (own for group in groups for own in group.iter() if name_of(own) != "note")
    return _status(notes) == Status.FORBIDDEN


def _status(notes: Iterable[Element]) -> Status:
    fields = ((_field(own), own.text or "") for own in notes)
    return strongest(status_in(*own) for own in fields if own[0].lower() not in _PROSE)


def _field(note: Element) -> str:
    """TBX names a data category in an attribute, or else by the element itself."""
    return note.get("type") or name_of(note)


def _matching(pattern: re.Pattern[str], notes: Iterable[Element]) -> Iterator[re.Match[str]]:
    return filter(None, (pattern.match(own.text or "") for own in notes))


def _unit(unit: Element) -> Concept:
    wordings = []
    for side in children(unit, "tuv"):
        count = _property(side, "x-count") or _property(unit, "x-count")
        code, number = side.get(XML_LANG) or side.get("lang", ""), re.fullmatch(r"\d{1,18}", count)
        status = _status([*children(side, "prop"), *children(unit, "prop")])
        texts = map(segment_text, children(side, "seg"))
        wordings += [Wording(code, text, status, int(count) if number else 0) for text in texts]
    return Concept(wordings, _property(unit, "x-type"))


def _property(element: Element, kind: str) -> str:
    return next((_text(own) for own in children(element, "prop") if own.get("type") == kind), "")


def _text(element: Element) -> str:
    return "".join(map(str, element.itertext())).strip()
