"""How much each labelled choice counts."""

from collections import Counter

import numpy as np

from exonym.scoring.fitting import Choice

_REPEAT_DISCOUNT = 0.7  # a common name counts for little more than a rare one


def balanced(examples, language, share=1.0):
    """From a name, its rows and the right ones. A corpus counts by the root of its size."""
    seen = Counter(name for name, _, _ in examples)
    weights = np.array([seen[name] ** -_REPEAT_DISCOUNT for name, _, _ in examples])
    scale = share * len(examples) ** 0.5 / max(weights.sum(), 1)
    return [
        Choice(rows, right, scale * weight, language)
        for weight, (_, rows, right) in zip(weights, examples, strict=True)
    ]


def verdicts(row, chance, weight, language):
    """A row that is right with this chance, as a choice for each outcome."""
    shares = ((True, chance), (False, 1 - chance))
    return [Choice(row, np.array([v]), weight * share, language) for v, share in shares if share]
