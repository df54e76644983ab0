"""How alike two strings are."""

from rapidfuzz.distance import LCSseq


def fuzzy_scores(mined: str, gold: str) -> tuple[float, float, float]:
    """F1, precision and recall by longest common subsequence, whatever the case."""
    mined, gold = mined.casefold(), gold.casefold()
    common = LCSseq.similarity(mined, gold)
    return 2 * common / (len(mined) + len(gold)), common / max(len(mined), 1), common / len(gold)
