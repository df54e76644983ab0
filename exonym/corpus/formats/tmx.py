"""TMX, as a stream of translation units."""

from collections.abc import Iterator

from exonym.corpus.formats.segments import XML_LANG, Unit, segment_text
from exonym.corpus.formats.xml_units import children, read_units


def read_tmx(url: str, encoding: str) -> Iterator[Unit]:
    for line, unit in read_units(url, encoding, ("tu",)):
        yield (
            line,
            [
                (variant.get(XML_LANG) or variant.get("lang", ""), segment_text(segment))
                for variant in children(unit, "tuv")
                for segment in children(variant, "seg")
            ],
        )
