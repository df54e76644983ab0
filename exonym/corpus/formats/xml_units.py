"""XML as a stream of its translation units, in bounded memory. lxml reads the declaration."""

import re
from collections.abc import Collection, Iterator
from html.entities import html5
from itertools import chain
from typing import Any

from lxml import etree

from exonym.corpus.formats.lines import line_error
from exonym.errors import InputError
from exonym.store.text import ENCODING_ADVICE, MAX_LINE_CHARACTERS, not_text, open_text

Element = etree._Element

MAX_ENTITY_CHARACTERS, MAX_DEPTH = 1000, 100
MAX_MARKS = 200_000  # each tag or attribute of a unit takes a few hundred bytes
_TOO_DEEP = f"elements are nested over {MAX_DEPTH} deep"
# Tools copy controls from Word and entities from HTML. lxml can only refuse them, or drop them.
_CONTROL = re.compile(
    r"[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#(0*(3[01]|[12]?\d)|x0*(1?[\da-f]|fff[ef]));", re.I
)
_HTML_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(\w{2,32};)")
_DECLARES_UTF16 = re.compile(r"<\?xml[^>]*utf-?16", re.I)  # as .NET writes into a UTF-8 file
_ATTACHMENTS, _BASE64 = ("internal-file", "skeleton"), re.compile(r"[A-Za-z0-9+/=\s]*")
_SAFE = {"resolve_entities": "internal", "no_network": True, "load_dtd": False}
_LEAN = {"remove_comments": True, "remove_pis": True, "collect_ids": False, "huge_tree": True}


def name_of(element: Element) -> str:
    """Without its namespace."""
    return str(element.tag).rpartition("}")[2]


def children(element: Element, name: str) -> Iterator[Element]:
    return element.iterchildren(f"{{*}}{name}")


def read_units(url: str, encoding: str, names: Collection[str]) -> Iterator[tuple[int, Element]]:
    """Each element of one of these names, with its line. It is emptied when the next is read."""
    with open_text(url, encoding, ENCODING_ADVICE) as (pieces, is_marked):
        head = next(pieces, "")
        if "\0" in head:  # the filter for controls would damage UTF-16 that has no mark
            raise not_text(url, 1, encoding, ENCODING_ADVICE + "-le")
        start = head.lstrip("\ufeff \t\r\n")
        is_decoded = is_marked or encoding != "utf-8" or _DECLARES_UTF16.match(start)
        reader = _Reader(url, names, "utf-8" if is_decoded else None)
        reader.line += head[: len(head) - len(start)].count("\n")
        try:
            for part in _parts(chain([start], pieces)):
                yield from reader.feed(part)
                reader.line += part.endswith("\n")  # libxml2's own are inexact past 65,535
            reader.parser.close()
        except etree.XMLSyntaxError as error:
            raise reader.refuse(_plainly(error.msg)) from None


def _plainly(message: str) -> str:
    if re.search("(?i)encoding|bytes", message):
        return f"not text in the encoding that it declares; save it so{ENCODING_ADVICE}"
    reason = re.sub(r", line \d+, column \d+$", "", " ".join(message.split()))
    return _TOO_DEEP if "Excessive depth" in reason else f"not well-formed XML: {reason}"


def _parts(pieces: Iterator[str]) -> Iterator[str]:
    """Lines or parts of them, none of which ends within a reference."""
    held = ""
    for piece in chain(pieces, [""]):
        cut = re.search(r"&[#\w]{0,40}\Z", piece[-41:])
        text, held = held + (piece.removesuffix(cut[0]) if cut else piece), cut[0] if cut else ""
        text = _HTML_ENTITY.sub(lambda e: f"&amp;{e[1]}" if e[1] in html5 else e[0], text)
        yield from re.findall(r"[^\n]*\n|[^\n]+", _CONTROL.sub(" ", text))


class _Reader:
    """Its limits take the place of libxml2's, which a document embedded in XLIFF would break."""

    def __init__(self, url: str, names: Collection[str], encoding: str | None) -> None:
        self.url, self.names, self.in_attachment = url, names, False
        options: dict[str, Any] = _SAFE | _LEAN | {"encoding": encoding}
        self.parser: Any = etree.XMLPullParser(("start", "end"), **options)
        self.unit: Element | None = None
        self.line = self.unit_line = 1
        self.depth = self.characters = self.marks = 0

    def refuse(self, reason: str) -> InputError:
        return line_error(self.url, self.line, reason)

    def feed(self, part: str) -> Iterator[tuple[int, Element]]:
        if self.in_attachment and _BASE64.fullmatch(part):
            return
        self.marks += part.count("<") + part.count("=")
        self.characters += len(part)
        if self.characters > (most := MAX_LINE_CHARACTERS * (1 + (self.unit is None))):
            raise self.refuse(f"no unit ends within the limit of {most:,} characters")
        if self.marks > MAX_MARKS:
            raise self.refuse(f"a unit has over {MAX_MARKS:,} tags and attributes")
        self.parser.feed(part.encode(errors="surrogateescape"))
        for event, element in self.parser.read_events():
            self.depth += 1 if event == "start" else -1
            self.in_attachment = event == "start" and name_of(element) in _ATTACHMENTS
            if event == "start":
                self.start(element)
            elif self.unit is None or element is self.unit:
                if self.unit is not None:
                    yield self.unit_line, element
                    self.unit, self.characters = None, 0
                self.marks = 0
                element.clear()
                if (previous := element.getprevious()) is not None:
                    element.getparent().remove(previous)

    def start(self, element: Element) -> None:
        if self.depth > MAX_DEPTH:
            raise self.refuse(_TOO_DEEP)
        dtd = element.getroottree().docinfo.internalDTD if self.depth == 1 else None
        for entity in dtd.iterentities() if dtd else ():
            if not re.fullmatch(f"[^&<]{{0,{MAX_ENTITY_CHARACTERS}}}", entity.content or "<"):
                raise self.refuse(
                    f"the entity '{entity.name}' is refused; an entity may hold up to "
                    f"{MAX_ENTITY_CHARACTERS:,} characters of plain text"
                )
        if self.unit is None and name_of(element) in self.names:
            self.unit, self.unit_line, self.characters = element, self.line, 0
