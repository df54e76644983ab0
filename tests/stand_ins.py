"""For tests that need the same result on every run and processor."""

import re

import numpy as np

from exonym.alignment.lexical.eflomal import Directions


def tag_capitals(sentences):
    """It stands in for the tagger, whose outputs vary by processor."""
    runs = (re.finditer(r"[A-Z]\w{2,}(?: [A-Z]\w+)*", sentence) for sentence in sentences)
    return [[(*run.span(), "PER" if " " in run[0] else "LOC", 1.0) for run in own] for own in runs]


def link_diagonally(source, target, *_):
    """It stands in for eflomal, which takes no seed."""

    def towards(one, other):
        lengths = zip(np.diff(one.offsets), np.diff(other.offsets), strict=True)
        return np.concatenate([np.arange(n) * m // n for n, m in lengths]).astype(np.int16)

    return Directions(towards(target, source), towards(source, target))
