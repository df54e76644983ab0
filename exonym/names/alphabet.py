"""One side's symbols, built from its names."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from exonym.text.arrays import Ints, offsets_of, ranges
from exonym.text.case import fold_case
from exonym.text.romanise import romanise_letter

UNKNOWN = 0
_LEAST_WORD_COUNT = 3
_PRIVATE_USE = 0xF0000
_LATIN = "abcdefghijklmnopqrstuvwxyz0123456789 "


class Spelled(NamedTuple):
    """Many texts as one run of symbols."""

    symbols: Ints
    offsets: Ints  # each text's first symbol, and the total at the end
    letter_offsets: Ints  # the same for each letter of the joined texts


class SpelledOut(str):
    """A text to be read letter by letter, common words too."""


@dataclass
class Alphabet:
    """In its own script, a letter is one symbol.

    Romanised, it is one symbol for each Latin letter of its spelling. Such a symbol still knows
    its letter, so é is not e, and what is known of its `sound` stands in where data is thin.

    A common word, such as "Province", is one letter. Spelled out, it would outweigh the name.
    """

    letters: str
    romanised: bool
    words: list[str]

    @classmethod
    def of(cls, texts: Sequence[str], romanised: bool, common_words: bool) -> Self:
        phrases = {fold_case(text) for text in texts if common_words and " " in text}
        counts = Counter(word for phrase in phrases for word in set(phrase.split()))
        least = max(_LEAST_WORD_COUNT, len(texts) // 1000)
        words = sorted(word for word, count in counts.items() if count >= least)
        letters = set("".join(cls("", romanised, words).fold(texts)))
        return cls("".join(sorted(letters)), romanised, words)

    def has_word(self, text: str) -> bool:
        if isinstance(text, SpelledOut) or not self.words:
            return False
        return not self._word_letters.keys().isdisjoint(fold_case(text).split())

    def pieces(self, text: str) -> list[tuple[str, str]]:
        """Each letter, as written and as the model knows it. A word takes the spaces beside it."""
        folded = fold_case(text)
        if not self.has_word(text):
            return list(zip(text, folded, strict=True))
        pieces: list[tuple[str, str]] = []
        done = 0
        for word in re.finditer(r"\S+", folded):
            if letter := self._word_letters.get(word[0]):
                start, end = max(done, word.start() - 1), word.end() + 1
                pieces += [*zip(text[done:start], folded[done:start], strict=True)]
                pieces.append((text[start:end], letter))
                done = end
        return [*pieces, *zip(text[done:], folded[done:], strict=True)]

    def fold(self, texts: Sequence[str]) -> list[str]:
        return [
            "".join([letter for _, letter in self.pieces(text)])
            if self.has_word(text)
            else fold_case(text)
            for text in texts
        ]

    @cached_property
    def _word_letters(self) -> dict[str, str]:
        return {word: chr(_PRIVATE_USE + number) for number, word in enumerate(self.words)}

    def spelling(self, letter: str) -> str:
        """A letter with no Latin spelling, such as ь, is a sound of its own."""
        return (romanise_letter(letter) or letter) if self.romanised else letter

    @cached_property
    def sounds(self) -> list[str]:
        spelled = "".join(map(self.spelling, self.letters)) + (_LATIN if self.romanised else "")
        return ["", *sorted(set(spelled))]

    @cached_property
    def sound_of(self) -> Ints:
        """Each symbol's sound. The first symbols are the bare sounds, for unseen letters."""
        if not self.romanised:
            return np.arange(len(self.sounds))
        own = [self._sound_ids[s] for letter in self.letters for s in self.spelling(letter)]
        return np.array([*range(len(self.sounds)), *own])

    @cached_property
    def _sound_ids(self) -> dict[str, int]:
        return {sound: number for number, sound in enumerate(self.sounds)}

    @cached_property
    def _symbols(self) -> dict[str, range]:
        if not self.romanised:
            return {}
        starts = len(self.sounds) + offsets_of([len(self.spelling(c)) for c in self.letters])
        return {letter: range(starts[i], starts[i + 1]) for i, letter in enumerate(self.letters)}

    def symbols_of(self, letter: str) -> Sequence[int]:
        if known := self._symbols.get(letter):
            return known
        return [self._sound_ids.get(sound, UNKNOWN) for sound in self.spelling(letter)]

    def spell(self, texts: Sequence[str]) -> Spelled:
        texts = self.fold(texts)
        points = np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32)
        distinct, letter = np.unique(points, return_inverse=True)
        table = [self.symbols_of(chr(point)) for point in distinct]
        widths = np.array([len(symbols) for symbols in table], np.int64)
        flat = np.array([symbol for symbols in table for symbol in symbols], np.int64)
        letter_offsets = offsets_of(widths[letter])
        return Spelled(
            flat[ranges(offsets_of(widths)[letter], widths[letter])],
            letter_offsets[offsets_of([len(text) for text in texts])],
            letter_offsets,
        )
