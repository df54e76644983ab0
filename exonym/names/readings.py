"""The default score: log-odds, summed over the ways of reading each name.

One side often has a word that the other lacks ("Durgapur, West Bengal"), or its words in another
order. Gap by gap, that would cost more than the name itself gains.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from exonym.arrays import Floats, Ints, offsets_of
from exonym.names.alphabet import Alphabet, SpelledOut
from exonym.names.pair_hmm import Algorithm, PairHmm, Pairs

_WORD_GAP = re.compile(r"(?<=[^ -])[ -]+(?=[^ -])")
_MOST_LEFT_OUT = 3
_COST, _COST_PER_LETTER = 3.0, 0.2


def readings_of(name: str, alphabet: Alphabet) -> list[tuple[str, float]]:
    """The name and its other readings, each with a log weight."""
    gaps = list(_WORD_GAP.finditer(name))
    shorter = [name[gap.end() :] for gap in gaps[:_MOST_LEFT_OUT]]
    shorter += [name[: gap.start()] for gap in gaps[-_MOST_LEFT_OUT:]]
    readings = [(name, 0.0)]
    readings += [(part, -_COST - _COST_PER_LETTER * (len(name) - len(part))) for part in shorter]
    if " " in name:
        readings.append((" ".join(reversed(name.split(" "))), -_COST))
    # A common word is mostly translated, but may be transliterated like the rest.
    return readings + [
        (SpelledOut(text), weight - _COST) for text, weight in readings if alphabet.has_word(text)
    ]


@dataclass
class Readings:
    """The readings of many names, in one list."""

    texts: list[str]
    log_weights: Floats
    firsts: Ints

    @classmethod
    def of(cls, names: Sequence[str], alphabet: Alphabet) -> Self:
        each = [readings_of(name, alphabet) for name in names]
        texts = [text for readings in each for text, _ in readings]
        weights = np.array([weight for readings in each for _, weight in readings])
        return cls(texts, weights, offsets_of([len(readings) for readings in each])[:-1])


def name_log_odds(hmm: PairHmm, pairs: Pairs, algorithm: Algorithm = "forward") -> Floats:
    _, scores, offsets = _score_readings(hmm, pairs, algorithm)
    return np.logaddexp.reduceat(scores, offsets[:-1])


def best_readings(hmm: PairHmm, pairs: Pairs) -> Pairs:
    readings, scores, offsets = _score_readings(hmm, pairs, "forward")
    return [readings[start + scores[start:end].argmax()] for start, end in pairwise(offsets)]


def _score_readings(hmm: PairHmm, pairs: Pairs, algorithm: Algorithm) -> tuple[Pairs, Floats, Ints]:
    """Each pair's readings against each other, their scores, and where each pair's start."""
    crossed = [
        [
            ((a, b), u + v)
            for a, u in readings_of(left, hmm.left)
            for b, v in readings_of(right, hmm.right)
        ]
        for left, right in pairs
    ]
    readings = [pair for own in crossed for pair, _ in own]
    scores = hmm.log_odds(readings, algorithm)
    scores += [weight for own in crossed for _, weight in own]
    return readings, scores, offsets_of([len(own) for own in crossed])
