"""Choosing the pairs of a shard that the encoder reads.

The choice rests on the shard alone, so text that is added elsewhere never repeats this work.
"""

import re
from collections import Counter, defaultdict
from functools import lru_cache

import numpy as np
from rapidfuzz.fuzz import partial_ratio

from exonym.corpus.bitext import Bitext, Names
from exonym.tagging.english import CALENDAR, FUNCTION_WORDS, HONORIFICS, is_language
from exonym.text.arrays import Ints, ranges
from exonym.text.romanise import romanise

_SHORTEST_SPELLED, _LEAST_CONSONANTS = 5, 3
_ALIKE = 80
# Fewer pairs with names than this give θ little to go on, and take a second or two to encode.
_FEW_PAIRS = 100
_NO_NAME_WORDS = FUNCTION_WORDS | CALENDAR | HONORIFICS
# Consonants that spellings of one name exchange. Vowels and semivowels are dropped.
_SOUNDS = str.maketrans("cqgzfpd", "kkksbbt", "aeiouyhjwv")
_DOUBLED = re.compile(r"(.)\1+")


def pairs_to_encode(bitext: Bitext, names: Names, enough: int, trust_spelling: bool) -> Ints:
    """Pairs that give each word of a name `enough` mentions, or all of them if `enough` is 0.

    With `trust_spelling`, a word that the translation spells out needs no encoder.
    """
    with_names = np.unique(names.pairs(bitext))
    if len(with_names) < _FEW_PAIRS or not (enough or trust_spelling):
        return with_names
    doubtful = _doubtful_words(bitext, names, trust_spelling)
    mentions = Counter(word for own in doubtful.values() for word in own)

    def urgency(pair: int) -> tuple[bool, int, str]:
        """A rare word's pair is read anyway, and short pairs are cheap and easy."""
        text = bitext.source.texts[pair]
        return all(mentions[word] > enough for word in doubtful[pair]), len(text), text

    chosen, read = [], Counter[str]()
    for pair in sorted(doubtful, key=urgency):
        if not enough or any(read[word] < enough for word in doubtful[pair]):
            chosen.append(pair)
            read.update(doubtful[pair])
    return np.array(sorted(chosen), np.int64)


def _doubtful_words(bitext: Bitext, names: Names, trust_spelling: bool) -> dict[int, set[str]]:
    @lru_cache(maxsize=1)
    def translation(pair: int) -> tuple[str, str]:
        letters = f" {romanise(bitext.target.texts[pair])}"
        return letters, _consonants(letters)

    types, ids = bitext.source.words
    tokens = ranges(names.start, names.end - names.start)
    tokens = tokens[bitext.source.is_word[tokens]]
    doubtful = defaultdict(set)
    for pair, number in zip(
        bitext.source.sentence_of[tokens].tolist(), ids[tokens].tolist(), strict=True
    ):
        word = types[number]
        if word in _NO_NAME_WORDS or is_language(word):
            continue
        if not (trust_spelling and _is_spelled_out(romanise(word), *translation(pair))):
            doubtful[pair].add(word)
    return doubtful


def _is_spelled_out(word: str, letters: str, consonants: str) -> bool:
    if len(word) >= _SHORTEST_SPELLED and partial_ratio(word, letters, score_cutoff=_ALIKE):
        return True
    own = _consonants(word)
    if len(own) >= _LEAST_CONSONANTS and f" {own}" in consonants:
        return True
    return word in letters and bool(re.search(rf"\b{re.escape(word)}\b", letters))


def _consonants(letters: str) -> str:
    return _DOUBLED.sub(r"\1", re.sub(r"\W", " ", letters).replace("x", "ks").translate(_SOUNDS))
