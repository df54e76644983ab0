"""TMX, as a stream of translation units."""

from collections.abc import Iterator
from xml.parsers import expat

from exonym.errors import InputError, redact
from exonym.store.files import MAX_LINE_CHARACTERS, open_bytes
from exonym.text.languages import language_of

MAX_ENTITY_CHARACTERS = 1000
_MAX_DEPTH = 100
_BLOCK = 1 << 16
_CODES = frozenset({"bpt", "ept", "it", "ph", "ut"})  # their text is the original's markup

Unit = tuple[int, dict[str, str]]  # the line that it starts on, and its text by language


class _Reader:
    def __init__(self, url: str) -> None:
        self.url = url
        self.parser = parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self.text, self.entity
        self.finished: list[Unit] = []
        self.unit: Unit = 0, {}
        self.open: list[str] = []
        self.language: str | None = None
        self.parts: list[str] = []
        self.held = self.unseen_bytes = 0

    def refuse(self, reason: str) -> InputError:
        return InputError(f"{redact(self.url)}, line {self.parser.CurrentLineNumber:,}: {reason}.")

    def entity(self, name: str, is_parameter: bool, value: str | None, *_: str | None) -> None:
        if value is None or is_parameter or "&" in value or len(value) > MAX_ENTITY_CHARACTERS:
            raise self.refuse(
                f"the entity '{name}' is refused; an entity may hold up to "
                f"{MAX_ENTITY_CHARACTERS:,} characters of plain text"
            )

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self.open.append(name)
        if len(self.open) > _MAX_DEPTH:
            raise self.refuse(f"elements are nested over {_MAX_DEPTH} deep")
        if name == "tu":
            self.unit, self.held = (self.parser.CurrentLineNumber, {}), 0
        elif name == "tuv":
            self.language = language_of(attributes.get("xml:lang") or attributes.get("lang", ""))

    def text(self, text: str) -> None:
        self.held += len(text)
        if self.held > MAX_LINE_CHARACTERS:
            raise self.refuse(f"a unit is longer than {MAX_LINE_CHARACTERS:,} characters")
        if "seg" in self.open and _CODES.isdisjoint(self.open):
            self.parts.append(text)

    def end(self, name: str) -> None:
        self.open.pop()
        if name == "seg":
            if self.language:
                self.unit[1].setdefault(self.language, "".join(self.parts))
            self.parts = []
        elif name == "tu":
            self.finished.append(self.unit)
            self.unseen_bytes = 0


def read_tmx(url: str) -> Iterator[Unit]:
    reader = _Reader(url)
    with open_bytes(url) as file:
        while True:
            block = file.read(_BLOCK)
            reader.unseen_bytes += len(block)
            if reader.unseen_bytes > 2 * MAX_LINE_CHARACTERS:
                raise reader.refuse(f"no unit ends within {2 * MAX_LINE_CHARACTERS:,} bytes")
            try:
                reader.parser.Parse(block, not block)
            except (expat.ExpatError, ValueError, LookupError) as error:
                raise InputError(f"{redact(url)} is not well-formed XML: {error}.") from None
            yield from reader.finished
            reader.finished.clear()
            if not block:
                return
