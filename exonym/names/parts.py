"""The default score: log-odds, summed over the ways of leaving out words at a name's ends.

One side often has a word that the other lacks, as in "Durgapur, West Bengal". Gap by gap, that
would cost more than the name itself gains.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from exonym.arrays import Floats, Ints, offsets_of
from exonym.names.pair_hmm import Algorithm, PairHmm, Pairs

_MOST_LEFT_OUT = 3
_COST, _COST_PER_LETTER = 3.0, 0.2


def parts_of(name: str) -> list[tuple[str, float]]:
    """The name, and its shorter forms, each with a log weight."""
    words = name.split(" ")
    parts = [(name, 0.0)]
    for count in range(1, min(len(words) - 1, _MOST_LEFT_OUT) + 1):
        for part in (" ".join(words[count:]), " ".join(words[:-count])):
            parts.append((part, -_COST - _COST_PER_LETTER * (len(name) - len(part))))
    return parts


@dataclass
class Parts:
    """The parts of many names, in one list."""

    texts: list[str]
    log_weights: Floats
    firsts: Ints

    @classmethod
    def of(cls, names: Sequence[str]) -> Self:
        each = [parts_of(name) for name in names]
        texts = [text for parts in each for text, _ in parts]
        weights = np.array([weight for parts in each for _, weight in parts])
        return cls(texts, weights, offsets_of([len(parts) for parts in each])[:-1])


def name_log_odds(hmm: PairHmm, pairs: Pairs, algorithm: Algorithm = "forward") -> Floats:
    crossed = [
        [((a, b), u + v) for a, u in parts_of(left) for b, v in parts_of(right)]
        for left, right in pairs
    ]
    scores = hmm.log_odds([pair for parts in crossed for pair, _ in parts], algorithm)
    scores += [weight for parts in crossed for _, weight in parts]
    return np.logaddexp.reduceat(scores, offsets_of([len(parts) for parts in crossed])[:-1])
