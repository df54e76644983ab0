"""Giving a word one spelling, however it was encoded or typed."""

import re
import unicodedata
from collections.abc import Callable

import ftfy

from exonym.corpus.detokenise import detokenise, unescape
from exonym.languages.conversion import converter_of
from exonym.languages.language import Language

# UTF-8 that was read in a one-byte encoding shows a lead byte and then a continuation byte.
_READ_AS = ("latin-1", "cp1252", "cp1250", "cp1251", "cp1254", "cp1257")
_CONTINUATIONS = {c for name in _READ_AS for c in bytes(range(0x80, 0xC0)).decode(name, "ignore")}
_NEXT = re.escape("".join(sorted(_CONTINUATIONS)))
_MOJIBAKE = re.compile(f"[Â-ôĂĹĐŃĎĞГДЕРС][{_NEXT}]|Ã |вЂ|√[^ \\d]|‚Ä")
# Joiners (U+200C, U+200D) stay: Persian and Sinhala spell words with them.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|"  # a terminal's colours
    "[\x00-\x08\x0e-\x1b\x7f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff]"
)


def normalise(text: str) -> str:
    """NFC, with no invisible marks, and single spaces for all white space."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


class Repairer:
    """For the lines of one side of a corpus, in order."""

    def __init__(
        self, language: Language, is_tokenised: bool, keeps_variants: bool = False
    ) -> None:
        self._converter = converter_of(language)
        self._was_in_font = False
        self._is_tokenised = is_tokenised
        self._steps: dict[str, Callable[[str], str]] = {
            "font encoding": self._from_font,
            "look-alike letters": self._converter.without_look_alikes,
        }
        if not keeps_variants:
            self._steps["variant letters"] = language.spelling.standard

    def repair(self, text: str, faults: set[str]) -> str:
        """Each kind of fault that is mended is added to `faults`."""
        text = unescape(text)
        # This comes before `normalise`, which takes out some of the bytes that tell.
        if _may_be_mojibake(text) and (decoded := ftfy.fix_encoding(text)) != text:
            faults.add("mojibake")
            text = decoded
        text = detokenise(normalise(text)) if self._is_tokenised else normalise(text)
        for fault, mend in self._steps.items():
            if (mended := mend(text)) != text:
                faults.add(fault)
                text = normalise(mended)
        return text

    def _from_font(self, line: str) -> str:
        """A line that could be either is read like the line before it."""
        if (is_in_font := self._converter.is_in_font(line)) is not None:
            self._was_in_font = is_in_font
        return self._converter.from_font(line) if self._was_in_font else line


def _may_be_mojibake(text: str) -> bool:
    return not text.isascii() and bool(_MOJIBAKE.search(text))
