"""The paper's projection: Eq. 4 links the words, and a name takes its longest linked run."""

from collections.abc import Mapping

import numpy as np

from exonym.alignment import SIGNALS
from exonym.alignment.theta import Theta
from exonym.corpus.bitext import Bitext, Names
from exonym.projection.mentions import Span
from exonym.text.arrays import Flags, Floats, Ints


def best_sources(probabilities: Floats) -> Ints:
    """Eq. 4: each target word's likeliest source word, or -1 for a word with no θ.

    A word that stands twice in the English ties with itself; the one nearer the diagonal wins.
    """
    rows, columns = probabilities.shape
    best = probabilities.max(axis=0)
    off_diagonal = abs(np.linspace(0, 1, rows)[:, None] - np.linspace(0, 1, columns))
    choice = np.where(probabilities == best, off_diagonal, np.inf).argmin(axis=0)
    return np.where(best > 0, choice, -1)


def longest_run(linked: Flags, max_gap: int) -> tuple[int, int] | None:
    """The first run with the most linked words, across gaps of up to `max_gap` words."""
    positions = np.flatnonzero(linked)
    if not len(positions):
        return None
    run = max(np.split(positions, np.flatnonzero(np.diff(positions) > max_gap + 1) + 1), key=len)
    return int(run[0]), int(run[-1]) + 1


def project_by_theta(
    bitext: Bitext, names: Names, thetas: Mapping[str, Theta], max_gap: int
) -> list[Span]:
    spans = []
    current = -1
    for name, pair in enumerate(names.pairs(bitext)):
        if not bitext.target.lengths[pair]:
            continue
        if pair != current:
            current = pair
            rows, columns = (np.r_[side.span(pair)] for side in (bitext.source, bitext.target))
            tables = {k: theta.probability(rows[:, None], columns) for k, theta in thetas.items()}
            sources = best_sources(np.mean(list(tables.values()), axis=0))
        start, end = names.start[name] - rows[0], names.end[name] - rows[0]
        linked = (start <= sources) & (sources < end) & bitext.target.is_word[columns]
        if run := longest_run(linked, max_gap):
            block = slice(start, end), slice(*run)
            support = [tables[k][block].max(axis=0).mean() if k in tables else 0 for k in SIGNALS]
            bounds = bitext.target.bounds[columns[block[1]]]
            spans.append(Span(name, bounds[0, 0], bounds[-1, 1], 1.0, 1.0, *support))
    return spans
