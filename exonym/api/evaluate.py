"""`exonym.evaluate`: score files against gold."""

import os
from typing import Any

from exonym.corpus.formats.conll import TAG, read_conll
from exonym.corpus.formats.name_lists import ENGLISH_SECOND, read_rows
from exonym.errors import InputError, redact
from exonym.evaluation.lexicon import is_lexicon, read_gold, read_lexicon, score_lexicon
from exonym.evaluation.spans import score_spans


def evaluate(
    result: str | os.PathLike[str], gold: str | os.PathLike[str], *, tag_column: int | None = None
) -> dict[str, Any]:
    """Score a lexicon against gold names, or one CoNLL file against another."""
    ours, theirs = os.fspath(result), os.fspath(gold)
    if is_lexicon(ours):
        return _evaluate_lexicon(ours, theirs)
    try:
        return score_spans(*(read_conll(url, tag_column=tag_column) for url in (ours, theirs)))
    except InputError:
        words = (word for _, cells in read_rows(ours) for word in " ".join(cells).split()[1:])
        if any(map(TAG.fullmatch, words)):
            raise
    raise InputError(
        f"{redact(ours)} is neither CoNLL nor a lexicon with the header source, target."
    )


def _evaluate_lexicon(ours: str, theirs: str) -> dict[str, Any]:
    gold = read_gold(theirs)
    answers = {answer for own in gold.values() for answer in own}
    sources = {row[0] for row in read_lexicon(ours) if (row[0] in gold) != (row[0] in answers)}
    if len(sources & answers) > len(sources & gold.keys()):
        raise InputError(f"{redact(theirs)} seems to have its English second; {ENGLISH_SECOND}.")
    return score_lexicon(read_lexicon(ours), gold)
