"""TMX, XLIFF 1.2 and 2, and Qt's TS, as streams of units."""

import re
from collections.abc import Iterator

from exonym.corpus.formats.segments import XML_LANG, Unit, segment_text
from exonym.corpus.formats.xml_units import Element, children, name_of, read_units
from exonym.corpus.markup import BREAK, STYLE_END, close_gaps

_LANGUAGES = {"source": ("source-language", "srcLang"), "target": ("target-language", "trgLang")}
_PHRASE_CODE = re.compile(r"(\{\d+\})|\{[\w^]{1,5}>|(<[\w^]{1,5}\})")  # {2}, and {b>bold<b}
# The states of XLIFF, and of the extensions of memoQ and Trados.
_UNDONE = frozenset("new needs-translation initial NotStarted".split())
_GUESSED = frozenset("fuzzy-match leveraged-mt mt-suggestion tm-suggestion Draft".split())
_DONE = frozenset("translated final signed-off reviewed".split())


def read_tmx(url: str, encoding: str) -> Iterator[Unit]:
    for line, unit in read_units(url, encoding, ("tu",)):
        segments = ((own, seg) for own in children(unit, "tuv") for seg in children(own, "seg"))
        texts = [(own.get(XML_LANG) or own.get("lang", ""), segment_text(s)) for own, s in segments]
        yield Unit(line, texts)


def read_qt(url: str, encoding: str) -> Iterator[Unit]:
    for line, message in read_units(url, encoding, ("message",)):
        root, source = message.getroottree().getroot(), message.findtext("source", "")
        for translation in children(message, "translation"):
            state = translation.get("type")
            text = "".join(next(iter(translation), translation).itertext())  # the singular
            sides = (re.sub(r"%L?(\d\d?|n)", BREAK, own) for own in (source, text))
            codes = root.get("sourcelanguage") or "en", root.get("language", "")
            texts = list(zip(codes, map(close_gaps, sides), strict=True))
            if state not in ("vanished", "obsolete"):
                yield Unit(line, texts, "fuzzy" * bool(state and text))


def read_xliff(url: str, encoding: str) -> Iterator[Unit]:
    for line, unit in read_units(url, encoding, ("trans-unit", "unit")):
        originals = {data.get("id"): data.text or "" for data in unit.iter("{*}data")}
        for segment in [unit] if name_of(unit) == "trans-unit" else children(unit, "segment"):
            codes = [_language(segment, side) for side in _LANGUAGES]
            for mark, *sides in _sentences(segment):
                texts = ["" if side is None else segment_text(side, originals) for side in sides]
                if ".mxliff" in url.lower() or "memsource" in str(unit.nsmap):
                    texts = [close_gaps(_PHRASE_CODE.sub(_gap, text)) for text in texts]
                fault = _fault(segment, mark, bool(texts[1].strip()))
                yield Unit(line, list(zip(codes, texts, strict=True)), fault)


def _gap(code: re.Match[str]) -> str:
    return BREAK if code[1] else STYLE_END if code[2] else ""


def _fault(segment: Element, mark: str | None, is_filled: bool) -> str:
    """A tool fills a new unit from a like one, whose names are others."""
    if segment.xpath("ancestor-or-self::*[@translate][1]/@translate") == ["no"]:
        return "not to be translated"
    trados = (own for own in segment.iter("{*}seg") if mark in (None, own.get("id")))
    said = {
        key.rpartition("}")[2]: value
        for element in (segment, *children(segment, "target"), *trados)
        for key, value in element.items()
    }
    states = {said.get(key, "") for key in ("state", "state-qualifier", "status", "conf")}
    if any(state.startswith("Rejected") for state in states):
        return "rejected"
    if not is_filled or states & _DONE or said.get("approved") == "yes":
        return ""
    is_match = "PreTranslated" in states and said.get("percent") not in ("100", "101", "102")
    is_match |= said.get("confirmed") == "0" and said.get("score", "").startswith("0.")
    return (
        "not translated yet" if states & _UNDONE else "fuzzy" * bool(is_match or states & _GUESSED)
    )


def _language(segment: Element, side: str) -> str:
    own = (element.get(XML_LANG) for element in children(segment, side))
    inherited = (above.get(key) for above in segment.iterancestors() for key in _LANGUAGES[side])
    return next(filter(None, own), None) or next(filter(None, inherited), "")


def _sentences(segment: Element) -> list[tuple[str | None, Element | None, Element | None]]:
    """XLIFF 1.2 may mark the sentences of a paragraph, with the same ids on both sides."""
    source, marked, target = (segment.find(f"{{*}}{n}") for n in ("source", "seg-source", "target"))
    if (sources := _marks(marked)) and (targets := _marks(target)):
        return [(key, mark, targets.get(key)) for key, mark in sources.items()]
    return [(None, source, target)]


def _marks(side: Element | None) -> dict[str | None, Element]:
    marks = () if side is None else side.iter("{*}mrk")
    return {mark.get("mid"): mark for mark in marks if mark.get("mtype") == "seg"}
