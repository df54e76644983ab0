"""Termbases in XML: TBX of 2008 and 2019, MultiTerm's export, and TMX."""

import re
from collections.abc import Iterator

from exonym.corpus.formats.segments import XML_LANG, segment_text
from exonym.corpus.formats.xml_units import Element, children, name_of, read_units
from exonym.termbases.terms import Concept, Wording, is_forbidding

_CONCEPTS = ("termEntry", "conceptEntry", "conceptGrp", "tu")
_LANGUAGES = ("{*}langSet", "{*}langSec", "{*}languageGrp")
_COUNT = re.compile(r"count (\d{1,18}), score")  # the note that our own export writes
_TYPE = re.compile("[A-Z_]+")


def read_concepts(url: str) -> Iterator[Concept]:
    for _, element in read_units(url, "utf-8", _CONCEPTS):
        yield _unit(element) if name_of(element) == "tu" else _concept(element)


def _concept(concept: Element) -> Concept:
    wordings = []
    for section in concept.iter(*_LANGUAGES):
        named = (own.get("lang") or own.get("type") for own in children(section, "language"))
        code = section.get(XML_LANG) or section.get("lang") or next(named, None) or ""
        for term in section.iter("{*}term"):
            group = next(term.iterancestors("{*}tig", "{*}ntig", "{*}termSec", "{*}termGrp"), term)
            notes = [own for own in group.iter() if own is not term]
            count = next(filter(None, (_COUNT.match(own.text or "") for own in notes)), None)
            is_forbidden = any(map(_forbids, notes))
            wordings.append(Wording(code, _text(term), is_forbidden, int(count[1]) if count else 0))
    # A subject field such as Finance is no type of name.
    fields = (_text(own) for own in concept.iter("{*}descrip") if own.get("type") == "subjectField")
    return Concept(wordings, next(filter(_TYPE.fullmatch, fields), ""))


def _forbids(note: Element) -> bool:
    """By a status such as deprecatedTerm-admn-sts, or by Phrase's flag `forbidden`."""
    text = (note.text or "").strip()
    return is_forbidding(note.get("type", "") if text.lower() in ("true", "yes") else text)


def _unit(unit: Element) -> Concept:
    wordings = []
    for side in children(unit, "tuv"):
        count = _property(side, "x-count") or _property(unit, "x-count")
        code, number = side.get(XML_LANG) or side.get("lang", ""), re.fullmatch(r"\d{1,18}", count)
        texts = map(segment_text, children(side, "seg"))
        wordings += [Wording(code, text, mentions=int(count) if number else 0) for text in texts]
    return Concept(wordings, _property(unit, "x-type"))


def _property(element: Element, kind: str) -> str:
    return next((_text(own) for own in children(element, "prop") if own.get("type") == kind), "")


def _text(element: Element) -> str:
    return "".join(map(str, element.itertext())).strip()
