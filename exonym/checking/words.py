"""A translation's words, spelled so that accents, capitals and optional marks do not count."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from exonym.languages.conversion import converter_of
from exonym.languages.folding import fold
from exonym.languages.language import Language
from exonym.text.romanise import romanise
from exonym.text.scripts import LATIN, UNSPACED_LETTER

WORDS_KEPT = 200_000
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}\u200d]--{UNSPACED_LETTER}]"
# Where there are no spaces, each letter is a word. Elsewhere a word also ends before a capital,
# as in Zulu IKenya, and where Latin letters meet others, as in Korean NASA는.
_EDGE = (
    r"(?<=\p{Ll})\p{Lu}|(?<=[\p{Lu}\d])\p{Lu}\p{Ll}{2}"
    r"|(?<=[\p{Latin}\d])[\p{Lo}--\p{Latin}]|(?<=[\p{Lo}--\p{Latin}])\p{Latin}"
)
ABJAD = regex.compile(r"[\p{Arabic}\p{Hebrew}]")
# Latin letters would make one word of many in these scripts.
_OWN_LETTERS = regex.compile(rf"{UNSPACED_LETTER}|\p{{Hangul}}|{ABJAD.pattern}")
_compiled = cache(regex.compile)


class Word(NamedTuple):
    text: str
    key: str
    is_latin: bool


@lru_cache(WORDS_KEPT)
def word_of(text: str, language: Language) -> Word:
    converter = converter_of(language)
    text = converter.from_second_script(text) if converter.is_in_second_script(text) else text
    key = fold(text, language.spelling)
    for pattern, replacement in language.checking.alike:
        key = _compiled(pattern).sub(replacement, key)
    key = key if _OWN_LETTERS.match(key) else romanise(key)
    return Word(text, key or text, bool(LATIN.match(text)))


@cache
def _word_pattern(marks: str) -> regex.Pattern[str]:
    """`marks` is punctuation that belongs to the letter before it."""
    inner = rf"(?:{_LETTER}|[{regex.escape(marks, special_only=False)}])" if marks else _LETTER
    # Half-width kana are voiced by a sign that extends the letter, but is no mark.
    unspaced = rf"[{UNSPACED_LETTER}--\p{{P}}][\p{{M}}\p{{Grapheme_Extend}}]*"
    return regex.compile(rf"{unspaced}|{_LETTER}(?:(?!{_EDGE}){inner})*", regex.V1)


def joined_word(words: Sequence[Word]) -> Word:
    if len(words) == 1:
        return words[0]
    texts, keys, _ = zip(*words, strict=True)
    return Word("".join(texts), "".join(keys), words[0].is_latin)


def has_words(text: str) -> bool:
    return bool(_word_pattern("").search(text))


class Text:
    """A sentence, or a name."""

    def __init__(self, text: str, language: Language) -> None:
        self.text = text
        words = _word_pattern(language.spelling.marks_in_words).finditer(text)
        self.bounds = [found.span() for found in words]
        self.words = [word_of(text[start:end], language) for start, end in self.bounds]

    def span(self, first: int, last: int) -> tuple[int, int]:
        """The characters of the words from `first` up to `last`."""
        return self.bounds[first][0], self.bounds[last - 1][1]
