"""XML as a stream of its translation units, in bounded memory."""

import io
import re
from collections.abc import Collection, Iterator
from typing import Any

from lxml import etree

from exonym.errors import InputError, redact
from exonym.store.files import ENCODING_ADVICE, MAX_LINE_CHARACTERS, open_bytes

Element = etree._Element

MAX_ENTITY_CHARACTERS = 1000
MAX_DEPTH = 100
MAX_MARKS = 200_000  # each tag or attribute of a unit takes a few hundred bytes
_TOO_DEEP = f"elements are nested over {MAX_DEPTH} deep"
_PIECE = 1 << 16
_UNDECODED = re.compile("[\x00\ud800-\udfff]")
_UNFINISHED = re.compile(r"&[#\w.-]{0,40}\Z")
# XML 1.0 forbids these, but tools copy them from Word, where U+000B is a line break.
_CONTROL = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_REFERENCE = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(#\d{1,9}|#x[\da-fA-F]{1,9}|[\w.-]{1,40});")
_BASE64 = re.compile(r"[A-Za-z0-9+/= \t\n]*")


def name_of(element: Element) -> str:
    """Without its namespace."""
    return str(element.tag).rpartition("}")[2]


def children(element: Element, name: str) -> Iterator[Element]:
    return element.iterchildren(f"{{*}}{name}")


def read_units(url: str, encoding: str, names: Collection[str]) -> Iterator[tuple[int, Element]]:
    """Each element of one of these names, with its line. It is emptied when the next is read."""
    reader = _Reader(url, names)
    try:
        for reader.line, piece in _pieces(url, encoding):
            yield from reader.feed(piece)
        reader.parser.close()
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:  # all on one line, so libxml2 met it first
            raise reader.refuse(_TOO_DEEP) from None
        reason = re.sub(r", line \d+, column \d+$", "", " ".join(str(error.msg).split()))
        raise reader.refuse(f"not well-formed XML: {reason}") from None


def _pieces(url: str, encoding: str) -> Iterator[tuple[int, str]]:
    """Lines or parts of them, with their numbers: libxml2's own are inexact past 65,535."""
    with open_bytes(url) as raw:
        text = io.TextIOWrapper(raw, encoding, errors="surrogateescape")
        line, held, has_begun = 1, "", False
        try:
            while piece := held + text.readline(_PIECE):
                cut = _UNFINISHED.search(piece) if len(piece) >= _PIECE else None
                piece, held = (piece[: cut.start()], cut[0]) if cut else (piece, "")
                if _UNDECODED.search(piece):
                    raise UnicodeError
                ends_line = piece.endswith("\n")
                if not has_begun:
                    piece = piece.lstrip("\ufeff \t\n")
                    has_begun = bool(piece) or line > MAX_DEPTH
                piece = _CONTROL.sub(" ", piece)
                yield line, _REFERENCE.sub(_defuse, piece) if "&" in piece else piece
                line += ends_line
        except UnicodeError:
            raise InputError(
                f"{redact(url)}, line {line:,}: not {encoding.upper()} text; "
                f"save the file as UTF-8{ENCODING_ADVICE}."
            ) from None


def _defuse(reference: re.Match[str]) -> str:
    """The parser meets no entity to expand, and no forbidden character."""
    name = reference[1]
    if not name.startswith("#"):
        return f"&amp;{name};"
    code = int(name[2:], 16) if name[1] == "x" else int(name[1:])
    return " " if code < 32 or code in (0xFFFE, 0xFFFF) else reference[0]


class _Reader:
    def __init__(self, url: str, names: Collection[str]) -> None:
        self.url, self.names = url, names
        self.parser: Any = etree.XMLPullParser(
            ("start", "end"),
            encoding="utf-8",
            resolve_entities=False,
            no_network=True,
            load_dtd=False,
            huge_tree=True,  # the limits here take the place of libxml2's
            remove_comments=True,
            remove_pis=True,
            collect_ids=False,
        )
        self.entities: dict[str, str] = {}
        self.unit: Element | None = None
        self.line = self.unit_line = 1
        self.depth = self.characters = self.marks = 0
        self.in_attachment = False

    def refuse(self, reason: str) -> InputError:
        return InputError(f"{redact(self.url)}, line {self.line:,}: {reason}.")

    def feed(self, piece: str) -> Iterator[tuple[int, Element]]:
        if self.in_attachment and _BASE64.fullmatch(piece):
            return  # XLIFF may carry the whole original document
        self.marks += piece.count("<") + piece.count("=")
        self.count(len(piece))
        self.parser.feed(piece.encode())
        for event, element in self.parser.read_events():
            if event == "start":
                self.start(element)
                continue
            self.depth -= 1
            self.in_attachment = False
            if self.unit is not None and element is self.unit:
                if self.entities:
                    self.fill_in(element)
                yield self.unit_line, element
                self.unit, self.characters = None, 0
            if self.unit is None:
                self.marks = 0
                element.clear()
                if (previous := element.getprevious()) is not None:
                    element.getparent().remove(previous)

    def count(self, characters: int) -> None:
        self.characters += characters
        if self.unit is not None and self.characters > MAX_LINE_CHARACTERS:
            raise self.refuse(f"a unit is longer than {MAX_LINE_CHARACTERS:,} characters")
        if self.characters > 2 * MAX_LINE_CHARACTERS:
            raise self.refuse(f"no unit ends within {2 * MAX_LINE_CHARACTERS:,} characters")
        if self.marks > MAX_MARKS:
            raise self.refuse(f"a unit has over {MAX_MARKS:,} tags and attributes")

    def start(self, element: Element) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.refuse(_TOO_DEEP)
        if self.depth == 1:
            self.note_entities(element.getroottree().docinfo.internalDTD)
        if self.unit is None:
            name = name_of(element)
            self.in_attachment = name in ("internal-file", "skeleton")
            if name in self.names:
                self.unit, self.unit_line, self.characters = element, self.line, 0

    def note_entities(self, dtd: etree.DTD | None) -> None:
        for entity in dtd.iterentities() if dtd else ():
            text = entity.content
            if text is None or len(text) > MAX_ENTITY_CHARACTERS or re.search("[&<]", text):
                raise self.refuse(
                    f"the entity '{entity.name}' is refused; an entity may hold up to "
                    f"{MAX_ENTITY_CHARACTERS:,} characters of plain text"
                )
            self.entities[str(entity.name)] = text

    def fill_in(self, unit: Element) -> None:
        def value(reference: re.Match[str]) -> str:
            text = self.entities.get(reference[1], reference[0])
            self.count(len(text))
            return text

        for element in unit.iter():
            element.text = _REFERENCE.sub(value, element.text or "")
            if element is not unit:
                element.tail = _REFERENCE.sub(value, element.tail or "")
