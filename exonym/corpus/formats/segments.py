"""A memory's unit, and the text of a TMX or XLIFF segment without its inline codes."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from exonym.corpus.formats.xml_units import Element, name_of
from exonym.corpus.markup import BREAK, STYLE_END, close_gaps, decode_entities, mark_gaps

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_PLACEHOLDERS = frozenset({"ph", "x", "ut"})
_OPENING = frozenset({"bpt", "bx", "sc", "sm", "it"})
_CLOSING = frozenset({"ept", "ex", "ec", "em"})
_BREAK_TYPES = frozenset({"lb", "pb", "cb", "xlf:lb", "xlf:pb"})
_LONGEST_CODE = 2000  # a longer one is no single tag
_CHARACTER = re.compile(r'<mq:(?:ch|nt) val="(.)"\s*/>')  # memoQ's code for a sign such as &
_DELETED = "self::*[@mtype='x-sdl-deleted' or @*[local-name()='tctype']='del']"


class Unit(NamedTuple):
    line: int
    texts: list[tuple[str, str]]  # each after its language, as the file spells it
    fault: str = ""  # why it is not to be read


def segment_text(segment: Element, originals: Mapping[str | None, str] | None = None) -> str:
    """`originals` holds the codes that XLIFF 2 keeps outside the segment."""
    if len(segment) == 0:
        return segment.text or ""
    return close_gaps("".join(_parts(segment, originals or {})))


def _parts(element: Element, originals: Mapping[str | None, str]) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        name = name_of(child)
        if name in _PLACEHOLDERS or name in _OPENING or name in _CLOSING:
            yield _in_place_of(child, name, originals)
        elif name == "cp":  # a control character
            yield BREAK
        elif not child.xpath(_DELETED):  # a tracked change
            yield from _parts(child, originals)
            yield "" if child.get("mtype") in ("x-sdl-added", "x-mq-tc") else STYLE_END
        yield child.tail or ""


def _in_place_of(code: Element, name: str, originals: Mapping[str | None, str]) -> str:
    if any(code.get(key) in _BREAK_TYPES for key in ("type", "ctype", "subType")):
        return BREAK
    original = code.text or originals.get(code.get("dataRef")) or code.get("equiv-text") or ""
    shown = mark_gaps(_CHARACTER.sub(r"\1", decode_entities(original[:_LONGEST_CODE])))
    if original and len(shown) <= 1 and (name in _PLACEHOLDERS or shown in (BREAK, "\n")):
        return shown  # one character, or a tag that HTML knows
    if name in _PLACEHOLDERS or BREAK in shown:
        return BREAK
    return STYLE_END if name in _CLOSING else ""
