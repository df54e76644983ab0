"""The measures for name models."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from exonym.text.arrays import Floats
from exonym.text.similarity import fuzzy_scores


def rank_measures(rows: Iterable[Floats], answers: Sequence[int]) -> dict[str, float]:
    """Average rank and average reciprocal rank (Eq. 5 and 6). Ties count against the answer."""
    ranks = np.array([(row >= row[i]).sum() for row, i in zip(rows, answers, strict=True)])
    return {"average_rank": float(ranks.mean()), "arr": float((1 / ranks).mean())}


def cross_entropy(log_probabilities: Floats) -> float:
    """Eq. 7, in bits for each pair."""
    return float(-log_probabilities.mean() / math.log(2))


def spelling_measures(spellings: Iterable[str], answers: Iterable[str]) -> dict[str, float]:
    scores = np.array([fuzzy_scores(*pair)[0] for pair in zip(spellings, answers, strict=True)])
    return {"accuracy": float((scores == 1).mean()), "fuzzy": float(scores.mean())}
