"""Choosing the pairs of a shard that the encoder reads.

The choice rests on the shard alone, so text that is added elsewhere never repeats this work.
"""

from collections import Counter, defaultdict
from functools import lru_cache

import numpy as np
from rapidfuzz.fuzz import partial_ratio

from exonym.corpus.bitext import Bitext, Names
from exonym.text.arrays import Ints
from exonym.text.case import fold_case
from exonym.text.romanise import romanise

_SHORTEST_SPELLED = 5
_ALIKE = 80
# Fewer pairs with names than this give θ little to go on, and take a second or two to encode.
_FEW_PAIRS = 100


def pairs_to_encode(bitext: Bitext, names: Names, enough: int, trust_spelling: bool) -> Ints:
    """Pairs that give each name `enough` mentions, or all of them if `enough` is 0.

    With `trust_spelling`, a mention whose translation spells the name out needs no encoder.
    """
    if len(with_names := np.unique(names.pairs(bitext))) < _FEW_PAIRS:
        return with_names
    romanised = lru_cache(maxsize=1)(lambda pair: romanise(bitext.target.texts[pair]))
    unspelled: dict[int, set[str]] = defaultdict(set)
    for pair, name in zip(names.pairs(bitext).tolist(), names.texts, strict=True):
        if not (trust_spelling and _is_spelled_out(romanise(name), romanised(pair))):
            unspelled[pair].add(fold_case(name))
    mentions = Counter(name for own in unspelled.values() for name in own)

    def urgency(pair: int) -> tuple[bool, int, str]:
        """A rare name's pair is read anyway, and short pairs are cheap and easy."""
        text = bitext.source.texts[pair]
        return all(mentions[name] > enough for name in unspelled[pair]), len(text), text

    chosen, read = [], Counter[str]()
    for pair in sorted(unspelled, key=urgency):
        if not enough or any(read[name] < enough for name in unspelled[pair]):
            chosen.append(pair)
            read.update(unspelled[pair])
    return np.array(sorted(chosen), np.int64)


def _is_spelled_out(name: str, translation: str) -> bool:
    return len(name) >= _SHORTEST_SPELLED and all(
        partial_ratio(word, translation, score_cutoff=_ALIKE) for word in name.split()
    )
