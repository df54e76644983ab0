"""Choosing, for a whole corpus, the pairs that the encoder reads."""

from typing import NamedTuple

import numpy as np

from exonym.text.arrays import Flags, Floats, Hashes, Ints, places_in_runs

SURE_SPAN = 0.92
_LEAST_NAME = 0.2  # with a lower chance of being a name, a row is withheld whatever its span
# Fewer pairs with names than this give θ little to go on, and take a second or two to encode.
_FEW_PAIRS = 100


class Placed(NamedTuple):
    """A value for each mention, as the lexical and phonetic signals placed it."""

    name: Hashes
    pair: Hashes
    length: Ints  # of its English sentence
    name_chance: Floats
    span_chance: Floats


def mentions_to_encode(placed: Placed, enough: int, trust_spelling: bool) -> Flags:
    """Those in the pairs that give each name `enough` mentions, or all of them if that is 0.

    With `trust_spelling`, a name needs no encoder once one of its mentions was placed surely.
    """
    if len(np.unique(placed.pair)) < _FEW_PAIRS or not (enough or trust_spelling):
        return np.ones(len(placed.pair), bool)
    wanted = placed.name_chance >= _LEAST_NAME
    if trust_spelling:
        wanted &= ~np.isin(placed.name, placed.name[placed.span_chance >= SURE_SPAN])
    names, pairs = placed.name[wanted], placed.pair[wanted]
    if enough:
        _, numbers, counts = np.unique(names, return_inverse=True, return_counts=True)
        # A rare name's pair is read anyway, and short pairs are cheap and easy.
        is_extra = ~np.isin(pairs, pairs[counts[numbers] <= enough])
        order = np.lexsort((pairs, placed.length[wanted], is_extra, names))
        pairs = pairs[order][places_in_runs(names[order]) < enough]
    return np.isin(placed.pair, pairs)
