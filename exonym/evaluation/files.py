"""`exonym.evaluate`: score files against gold."""

import os
from typing import Any

from exonym.evaluation.lexicon import read_gold, read_lexicon, score_lexicon


def evaluate(result: str | os.PathLike[str], gold: str | os.PathLike[str]) -> dict[str, Any]:
    """Score a lexicon against gold names."""
    return score_lexicon(read_lexicon(os.fspath(result)), read_gold(os.fspath(gold)))
