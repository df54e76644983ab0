"""A translation's words, spelled so that accents, capitals and optional marks do not count."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from exonym.text.romanise import romanise
from exonym.text.scripts import UNSPACED_LETTER

WORDS_KEPT = 200_000
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}\u200d]--{UNSPACED_LETTER}]"
# Where there are no spaces, each letter is a word. Elsewhere a word also ends before a capital,
# as in Zulu IKenya, and where Latin letters meet others, as in Korean NASA는.
_EDGE = (
    r"(?<=\p{Ll})\p{Lu}|(?<=[\p{Lu}\d])\p{Lu}\p{Ll}{2}"
    r"|(?<=[\p{Latin}\d])[\p{Lo}--\p{Latin}]|(?<=[\p{Lo}--\p{Latin}])\p{Latin}"
)
_WORD = regex.compile(
    rf"[{UNSPACED_LETTER}--\p{{P}}]\p{{M}}*|{_LETTER}(?:(?!{_EDGE}){_LETTER})*", regex.V1
)
_LATIN = regex.compile(r"\p{Latin}")
ABJAD = regex.compile(r"[\p{Arabic}\p{Hebrew}]")
# Latin letters would make one word of many in these scripts.
_OWN_LETTERS = regex.compile(rf"{UNSPACED_LETTER}|\p{{Hangul}}")
_OPTIONAL_MARKS = regex.compile(r"[\p{M}\u200dـ]")
# A foreign g is written with any of three letters.
_ARABIC_LETTERS = str.maketrans("ةىیکگغپڤچٱ", "هييكججبفجا")
# Hindi's nukta is often left out, and a nasal before a consonant is a letter or a dot.
_DEVANAGARI = str.maketrans("ॉैँ", "ाें", "\u093c")
_NASAL = regex.compile("[ङञणनम]्(?=[क-धप-भश-स])")


class Word(NamedTuple):
    text: str
    key: str
    is_latin: bool


@lru_cache(WORDS_KEPT)
def word_of(text: str) -> Word:
    if _OWN_LETTERS.match(text):
        key = unicodedata.normalize("NFKC", text)
    elif ABJAD.match(text):
        key = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", text)).translate(
            _ARABIC_LETTERS
        )
    else:
        key = romanise(_NASAL.sub("ं", text).translate(_DEVANAGARI))
    return Word(text, key or text, bool(_LATIN.match(text)))


def joined_word(words: Sequence[Word]) -> Word:
    if len(words) == 1:
        return words[0]
    texts, keys, _ = zip(*words, strict=True)
    return Word("".join(texts), "".join(keys), words[0].is_latin)


def has_words(text: str) -> bool:
    return bool(_WORD.search(text))


class Text:
    """A sentence, or a name."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.bounds = [found.span() for found in _WORD.finditer(text)]
        self.words = [word_of(text[start:end]) for start, end in self.bounds]

    def span(self, first: int, last: int) -> tuple[int, int]:
        """The characters of the words from `first` up to `last`."""
        return self.bounds[first][0], self.bounds[last - 1][1]
