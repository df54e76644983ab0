"""Which parts of a sentence can hold a name, so that the tagger need not read the rest."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
import regex

from exonym.neural.network import Pieces
from exonym.text.arrays import Flags

_CAPITALISED = regex.compile(r"(?<!\p{L}\p{M}*)\p{Ll}*\p{Lu}[\p{L}\p{M}]*")
_OPENS_SENTENCE = regex.compile(r"(?<=(?:^|[!?:“]|[\p{Ll}\d]{4}\.| \")\W{0,4})")
_COMMON_PIECES = 4000


@lru_cache(maxsize=1)
def ordinary_word_test(tokenizer: Any) -> Callable[[str], bool] | None:
    """Whether a word is commoner without its capital. None for a tagger that ignores case.

    A vocabulary lists its pieces by frequency, so it stands in for a dictionary.
    """

    def rarity(word: str) -> tuple[int, int]:
        pieces = tokenizer.encode(f" {word}", add_special_tokens=False).ids
        return len(pieces), sum(pieces)

    @lru_cache(maxsize=50_000)
    def is_ordinary(word: str) -> bool:
        lower = rarity(word.lower())
        is_commoner = lower < rarity(word) or lower < (1, _COMMON_PIECES)
        return word.istitle() and lower[0] == 1 and is_commoner

    return None if rarity("A") == rarity("a") else is_ordinary


def name_like_starts(text: str, is_ordinary: Callable[[str], bool]) -> list[int]:
    """Where the words start whose capital the start of a sentence does not explain."""
    return [
        word.start()
        for word in _CAPITALISED.finditer(text)
        if word[0] != "I"
        and not (_OPENS_SENTENCE.match(text, word.start()) and is_ordinary(word[0]))
    ]


def near_words(pieces: Pieces, starts: list[int], context: int) -> Flags:
    """The pieces within `context` words of a word that starts at one of `starts`."""
    found = np.searchsorted(pieces.bounds[:, 1], starts, "right")
    words = pieces.words[found[found < len(pieces.words)]]
    return np.asarray((abs(pieces.words[:, None] - words) <= context).any(axis=1))
