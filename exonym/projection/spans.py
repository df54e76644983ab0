"""Choosing a whole span for each name, or none."""

import numpy as np

from exonym.arrays import Floats, Ints
from exonym.fitted import Scorer
from exonym.projection.candidates import Candidates, find_candidates
from exonym.projection.mentions import Span
from exonym.projection.signals import Signals

_LEAST_CHANCE = 0.03


def project_spans(signals: Signals, scorer: Scorer, whole_tokens: bool) -> list[Span]:
    if not signals.grid.size:
        return []
    found = find_candidates(signals, whole_tokens)
    weights = np.exp(scorer(found.features).clip(-40, 40).astype(float))
    support = np.c_[
        found.support("chosen", "choosing"),
        found.support("forward", "backward"),
        found.support("heard"),
    ].tolist()
    bounds = signals.grid.atoms.bounds
    return [
        Span(
            int(found.name[c]),
            bounds[found.start[c], 0],
            bounds[found.end[c] - 1, 1],
            chance,
            presence,
            *support[c],
        )
        for c, chance, presence in settle(found, weights, signals.grid.name_pairs)
    ]


def settle(found: Candidates, weights: Floats, name_pairs: Ints) -> list[tuple[int, float, float]]:
    """Let the surest name of a sentence choose first, from the spans that are still free.

    "No span" has the weight 1. Each choice comes with its chance, and with the chance that the
    name is there or overlaps it. A name that stands twice is not in doubt between its two places.
    """
    chosen = []
    pairs = name_pairs[found.name]
    for rows in np.split(np.arange(len(pairs)), np.flatnonzero(np.diff(pairs)) + 1):
        name, start, end, weight = (
            found.name[rows],
            found.start[rows],
            found.end[rows],
            weights[rows],
        )
        name = name - name[:1]
        while weight.any():
            chances = weight / (np.bincount(name, weight)[name] + 1)
            best = chances.argmax()
            if chances[best] < _LEAST_CHANCE:
                break
            overlaps, own = (start < end[best]) & (start[best] < end), name == name[best]
            near = weight[own & overlaps].sum()
            # Far-off rivals count for little: they are mostly the same name again.
            total = near + 1 + 0.25 * weight[own & ~overlaps].sum()
            chosen.append((int(rows[best]), float(weight[best] / total), float(near / total)))
            weight = np.where(overlaps | own, 0, weight)
    return sorted(chosen)
