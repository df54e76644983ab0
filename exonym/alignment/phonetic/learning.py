"""Learning the pair-HMM from a corpus's own links, and from any termbase."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from exonym.alignment.grid import Grid
from exonym.alignment.links import Links
from exonym.alignment.phonetic.posteriors import phonetic_posteriors
from exonym.names.learning import facts_of
from exonym.names.pair_hmm import PairHmm
from exonym.names.training import train_hmm
from exonym.text.arrays import Flags
from exonym.text.case import fold_case

_MOST_PAIRS = 12_000
_LONGEST_WORD = 40


def learn_sounds(
    grid: Grid, links: Links, known: Iterable[tuple[str, str]] = ()
) -> tuple[PairHmm, dict[str, Any]] | None:
    """Train on the linked words of names, then again with what the first model finds.

    The second round matters most for rare names, which lexical links often miss.
    """
    width = len(grid.bitext.target.bounds)
    linked = np.isin(
        grid.cell_sources * width + grid.cell_targets,
        links.source.astype(np.int64) * width + links.target,
    )
    given = _distinct(_word_by_word(known))[: _MOST_PAIRS // 2]
    pairs = list(dict.fromkeys(given + _distinct(_word_pairs(grid, linked))))[:_MOST_PAIRS]
    # With no links at all, each word against itself leaves a model of romanisation alone.
    seed = pairs or _distinct((word, word) for name in grid.names.texts for word in name.split())
    if not seed:
        return None
    first = train_hmm(seed, romanised=True, unsupervised=True)
    found = _distinct(_word_pairs(grid, phonetic_posteriors(grid, first.hmm) > 0.5))
    found = list(dict.fromkeys(given + found))
    placed = {fold_case(word) for word, _ in found}
    pairs = (found + [pair for pair in seed if fold_case(pair[0]) not in placed])[:_MOST_PAIRS]
    training = train_hmm(pairs, romanised=True, unsupervised=True)
    return training.hmm, facts_of(pairs, training, tied=False, unsupervised=True)


def _word_pairs(grid: Grid, chosen: Flags) -> Iterator[tuple[str, str]]:
    """Each word of a name, with its first run of chosen atoms."""
    for row, token in enumerate(grid.row_tokens.tolist()):
        cells = chosen[grid.row_cells[row] : grid.row_cells[row + 1]].tolist()
        if True in cells:
            start = cells.index(True)
            end = [*cells, False].index(False, start)
            first = grid.atoms.offsets[grid.row_pairs[row]]
            yield (
                grid.bitext.source.cut(token, token + 1),
                grid.atoms.cut(first + start, first + end),
            )


def _word_by_word(names: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for source, target in names:
        if len(words := source.split()) == len(others := re.split("[ ·・]", target)):
            yield from zip(words, others, strict=True)


def _distinct(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    counts = Counter(
        pair
        for pair in pairs
        if len(pair[0]) > 2 and pair[0].isalpha() and " " not in pair[1]
        if max(map(len, pair)) <= _LONGEST_WORD
    )
    return [pair for pair, _ in counts.most_common(_MOST_PAIRS)]
