"""`exonym.evaluate`: score files against gold."""

import os
from typing import Any

from exonym.corpus.formats.conll import TAG, read_conll
from exonym.corpus.formats.name_lists import read_rows
from exonym.errors import InputError, redact
from exonym.evaluation.lexicon import read_gold, read_lexicon, score_lexicon
from exonym.evaluation.spans import score_spans
from exonym.store.files import read_lines


def evaluate(result: str | os.PathLike[str], gold: str | os.PathLike[str]) -> dict[str, Any]:
    """Score a lexicon against gold names, or one CoNLL file against another."""
    ours, theirs = os.fspath(result), os.fspath(gold)
    header = [cell.lower() for cell in next(read_rows(ours), (0, []))[1]]
    if {"source", "target"} <= set(header):
        return score_lexicon(read_lexicon(ours), read_gold(theirs))
    if not any(TAG.fullmatch(word) for line in read_lines(ours) for word in line.split()[1:]):
        raise InputError(
            f"{redact(ours)} is neither CoNLL nor a lexicon with the header source, target."
        )
    return score_spans(read_conll(ours), read_conll(theirs))
