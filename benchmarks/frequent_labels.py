"""Judging a lexicon against the labels of a large corpus's commonest runs of capitals."""

import unicodedata

import numpy as np
from common import read_lines


def _rows(path):
    return [unicodedata.normalize("NFC", line).split("\t") for line in read_lines(path) if line]


def judge_frequent(lexicon, labels):
    """Each name's first row counts, since a glossary gets that one."""
    first = {}
    for source, target, kind, *_ in _rows(lexicon)[1:]:
        first.setdefault(source, (target.casefold(), kind))
    verdicts, needed, typed = [], [], []
    for name, _, types, need, targets in _rows(labels):
        target, kind = first.get(name, (None, None))
        is_right = need != "no" and target in targets.casefold().split(" | ")
        verdicts += [is_right] * (name in first)
        needed += [is_right] * (need == "must")
        typed += [kind in types.split("|")] * (need == "must" and name in first)
    return {"precision": np.mean(verdicts), "recall": np.mean(needed), "type": np.mean(typed)}
