"""XLIFF 1.2 and 2, as a stream of segments."""

from collections.abc import Iterator

from exonym.corpus.formats.segments import XML_LANG, Unit, segment_text
from exonym.corpus.formats.xml_units import Element, children, name_of, read_units

_LANGUAGES = {"source": ("source-language", "srcLang"), "target": ("target-language", "trgLang")}


def read_xliff(url: str, encoding: str) -> Iterator[Unit]:
    for line, unit in read_units(url, encoding, ("trans-unit", "unit")):
        originals = {data.get("id"): data.text or "" for data in unit.iter("{*}data")}
        for segment in [unit] if name_of(unit) == "trans-unit" else children(unit, "segment"):
            codes = [_language(segment, side) for side in _LANGUAGES]
            for sides in _sentences(segment):
                texts = ("" if side is None else segment_text(side, originals) for side in sides)
                yield line, list(zip(codes, texts, strict=True))


def _language(segment: Element, side: str) -> str:
    own = (element.get(XML_LANG) for element in children(segment, side))
    inherited = (above.get(key) for above in segment.iterancestors() for key in _LANGUAGES[side])
    return next(filter(None, own), None) or next(filter(None, inherited), "")


def _sentences(segment: Element) -> list[tuple[Element | None, Element | None]]:
    """XLIFF 1.2 may mark the sentences of a paragraph, with the same ids on both sides."""
    source, marked, target = (
        next(children(segment, name), None) for name in ("source", "seg-source", "target")
    )
    if (sources := _marks(marked)) and (targets := _marks(target)):
        return [(mark, targets.get(key)) for key, mark in sources.items()]
    return [(source, target)]


def _marks(side: Element | None) -> dict[str | None, Element]:
    marks = () if side is None else side.iter("{*}mrk")
    return {mark.get("mid"): mark for mark in marks if mark.get("mtype") == "seg"}
