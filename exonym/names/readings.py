"""The default score: log-odds, summed over the ways of reading each name.

One side often has a word that the other lacks ("Durgapur, West Bengal"), or its words in another
order. Gap by gap, that would cost more than the name itself gains.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from exonym.names.alphabet import Alphabet, Spelled, SpelledOut
from exonym.names.pair_hmm import Algorithm, PairHmm, Pairs
from exonym.text.arrays import Floats, Ints, offsets_of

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
    if alphabet.has_word(name):  # mostly translated, but it may be transliterated like the rest
        readings.append((SpelledOut(name), -_COST))
    return readings


class Readings(NamedTuple):
    """The readings of many names, in one list."""

    spelled: Spelled
    weights: Floats
    owners: Ints  # the name that each belongs to
    names: int

    @classmethod
    def of(cls, names: Sequence[str], alphabet: Alphabet) -> Self:
        each = [readings_of(name, alphabet) for name in names]
        spelled = alphabet.spell([text for readings in each for text, _ in readings])
        weights = np.exp([weight for readings in each for _, weight in readings])
        owners = np.repeat(np.arange(len(names)), [len(readings) for readings in each])
        return cls(spelled, weights, owners, len(names))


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
