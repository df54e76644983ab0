"""Judging a lexicon against the labels of the web text's first lines."""

import re
import unicodedata
from collections import defaultdict

import numpy as np
from common import read_lines

LABELLED_LINES = 430
_BINS = 5


def _lines(path):
    return [unicodedata.normalize("NFC", line) for line in read_lines(path) if line]


def judged_rows(lexicon, labels, english):
    """Each name's best row that the labels can judge, and the clear names with their answers."""
    answers, clear = defaultdict(set), set()
    for _, name, _, need, targets in (line.casefold().split("\t") for line in _lines(labels)):
        forms = set(targets.split(" | ")) - {"-"}
        answers[name] |= forms
        clear.update([name] if need == "must" and forms else [])
    lines = _lines(english)
    labelled, later = "\n".join(lines[:LABELLED_LINES]), "\n".join(lines[LABELLED_LINES:])
    rows, met = [], set()
    for source, target, _, _, score in (line.split("\t") for line in _lines(lexicon)[1:]):
        name, pattern = source.casefold(), re.compile(rf"(?<!\w){re.escape(source)}(?!\w)")
        if name in met:
            continue
        met.add(name)
        is_there = name in answers or pattern.search(labelled)
        # Its row may come from a later line, where it is whole, or is translated.
        is_unknown = not answers.get(name) and any(name in other for other in answers)
        if is_there and not (is_unknown and pattern.search(later)):
            is_right = target.casefold() in answers.get(name, ())
            rows.append((name, target.casefold(), float(score), is_right))
    return rows, {name: answers[name] for name in clear}


def judge_web(lexicon, labels, english):
    rows, clear = judged_rows(lexicon, labels, english)
    right = {name for name, _, _, is_right in rows if is_right}
    scores, verdicts = np.array([row[2:] for row in rows], float).T
    gaps = np.bincount((scores * _BINS).astype(int).clip(max=_BINS - 1), scores - verdicts)
    translated = [name for name, forms in clear.items() if name not in forms]
    return {
        "precision": verdicts.mean(),
        "recall": np.mean([name in right for name in clear]),
        "precision, not copied": np.mean([row[3] for row in rows if row[0] != row[1]]),
        "recall, not copied": np.mean([name in right for name in translated]),
        "calibration error": abs(gaps).sum() / len(rows),
    }
