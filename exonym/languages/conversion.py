"""Bringing text into a language's own code points: from a font, another script, or look-alikes."""

import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property

import regex

from exonym.languages.language import Language
from exonym.languages.spelling import Spelling, compiled, rewritten

_WORD = regex.compile(r"[\p{L}\p{M}]+")
# An abbreviation keeps its own script before an ending, as in Kazakh BBCде.
_ABBREVIATION = regex.compile(r"[A-Z]{2,}\p{Ll}+")
_ADDRESS = r"\S*(?:://|@|www\.|\w\.[a-z]{2,4}\b)\S*"
_WHOLE_WORD = r"[\w'’ʻʼ]+"
_CAPITALISED = rf"\p{{Lu}}{_WHOLE_WORD}"
_PIECE = regex.compile(rf"(?<!\S)({_ADDRESS})|{_CAPITALISED}(?: {_CAPITALISED})*|{_WHOLE_WORD}")
_CODE = regex.compile(r"\d|\p{Ll}\p{Lu}")
_LONGEST_ENDING = 3


@dataclass(frozen=True)
class Converter:
    spelling: Spelling

    def is_in_font(self, line: str) -> bool | None:
        """None for a line with as many signs of the font as of Unicode."""
        if not self.spelling.font_signs:
            return False
        signs = self.spelling.font_signs, self.spelling.unicode_signs
        font, unicode = (len(compiled(pattern).findall(line)) for pattern in signs)
        return None if font == unicode else font > unicode

    def from_font(self, line: str) -> str:
        return rewritten(line.translate(self._font_letters), self.spelling.font_order)

    def without_look_alikes(self, text: str) -> str:
        """A word in two scripts goes into the one that can spell all of it, its own by choice."""
        if not self.spelling.look_alikes or not self._meeting.search(text):
            return text
        return _WORD.sub(lambda word: self._in_one_script(word[0]), text)

    def is_in_second_script(self, text: str) -> bool:
        if not self.spelling.second_script:
            return False
        own, second = (len(pattern.findall(text)) for pattern in self._alphabets)
        # Foreign names can be most of a line in the language's own script.
        return second > 8 * own

    def from_second_script(self, text: str, english: str = "") -> str:
        """Web addresses, codes and names that keep their English spelling are left alone."""

        def converted(piece: regex.Match[str]) -> str:
            words = piece[0].split()
            foreign = [self._is_foreign(word, english) for word in words]
            if piece[1] or (any(foreign) and piece[0] in english):
                return piece[0]
            pairs = zip(words, foreign, strict=True)
            return " ".join(word if stays else self._in_own_script(word) for word, stays in pairs)

        return _PIECE.sub(converted, text)

    def _is_foreign(self, word: str, english: str) -> bool:
        letters = self.spelling.second_script
        if _CODE.search(word) or any(c.isalpha() and c not in letters for c in word.lower()):
            return True
        stem = word[: max(len(word) - _LONGEST_ENDING, 4)]
        pattern = self.spelling.foreign
        return bool(pattern and stem in english and compiled(pattern).search(word.lower()))

    def _in_own_script(self, word: str) -> str:
        letters = self.spelling.second_script
        lower = rewritten(word.lower(), self.spelling.second_script_rules)
        own = self._second_letters.sub(lambda letter: letters[letter[0]], lower)
        if word.isupper() and len(word) > 1:
            return "".join(map(self.spelling.capitalised, own))
        return self.spelling.capitalised(own) if word[0].isupper() else own

    def _in_one_script(self, word: str) -> str:
        if not self._meeting.search(word) or _ABBREVIATION.fullmatch(word):
            return word
        options = (word.translate(table) for table in self._look_alikes)
        return next((own for own in options if len(set(map(_script, own))) == 1), word)

    @cached_property
    def _font_letters(self) -> dict[int, str]:
        return str.maketrans(dict(self.spelling.font_letters))

    @cached_property
    def _look_alikes(self) -> list[dict[int, str]]:
        """Into the language's script, and then out of it into each other one."""
        pairs = self.spelling.look_alikes.items()
        scripts = dict.fromkeys(map(_script, self.spelling.look_alikes))
        return [
            {ord(other): own for other, own in pairs},
            *({ord(own): other for other, own in pairs if _script(other) == s} for s in scripts),
        ]

    @cached_property
    def _meeting(self) -> regex.Pattern[str]:
        """Letters of two scripts, side by side."""
        letters = self.spelling.look_alikes
        other, own = (
            "".join(rf"\p{{{script}}}" for script in set(map(_script, side)))
            for side in (letters, letters.values())
        )
        return regex.compile(rf"[{other}](?:(?=[{own}])|(?<=[{own}].))")

    @cached_property
    def _alphabets(self) -> list[regex.Pattern[str]]:
        other, own = next(iter(self.spelling.second_script.items()))
        return [regex.compile(rf"\p{{{_script(letter[0])}}}") for letter in (own, other)]

    @cached_property
    def _second_letters(self) -> regex.Pattern[str]:
        longest_first = sorted(self.spelling.second_script, key=len, reverse=True)
        return regex.compile("|".join(map(regex.escape, longest_first)))


@cache
def converter_of(language: Language) -> Converter:
    return Converter(language.spelling)


def _script(letter: str) -> str:
    """Unicode starts the name of an alphabet's letter with its script."""
    return unicodedata.name(letter, "").partition(" ")[0]
