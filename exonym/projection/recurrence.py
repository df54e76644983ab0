"""What the translations of one name's sentences have in common.

A title that is translated freely neither sounds nor means like the English. But it comes back
whenever the name does, and nothing else in the English accounts for it.
"""

from functools import cache

import numpy as np

from exonym.alignment.grid import Grid
from exonym.alignment.links import Links
from exonym.alignment.theta import Theta
from exonym.text.arrays import Floats, Ints, hash_texts, offsets_of, ranges
from exonym.text.case import fold_case
from exonym.text.romanise import romanise
from exonym.text.scripts import UNSPACED

CELL_SCORES = ("shared", "particular", "unexplained")
_STEM_LETTERS = 5  # romanised, so that it means about the same in every script
_RARE_SENTENCES = 8  # a unit in this many sentences is half as telling as a new one


def recurrence(grid: Grid, links: Links | None, theta: Theta | None) -> dict[str, Floats]:
    """The `CELL_SCORES`, each of which is the same for all of a name's words."""
    lengths = grid.atoms.lengths[grid.name_pairs]
    name = np.repeat(np.arange(len(lengths)), lengths)
    atom = ranges(grid.atoms.offsets[grid.name_pairs], lengths)
    group = np.unique(hash_texts(map(fold_case, grid.names.texts)), return_inverse=True)[1]
    pair, pairs = grid.name_pairs[name], len(grid.bitext)
    others = _sentences(group, grid.name_pairs)[name] - 1
    shared, particular, rarity = np.zeros((3, len(atom)))
    for units in _units(grid):
        everywhere = _sentences(units, grid.atoms.sentence_of)[atom] - 1
        together = _sentences(group[name] * (units.max() + 1) + units[atom], pair) - 1
        share = together / (others + 0.3) * grid.atoms.is_word[atom]
        shared = np.maximum(shared, share * (1 - (everywhere - together) / pairs))
        particular = np.maximum(particular, share * np.sqrt(together / (everywhere + 0.1)))
        rarity = np.maximum(rarity, 1 / (1 + (everywhere - together) / _RARE_SENTENCES))
    unexplained = rarity * (1 - _explained(grid, links, theta, name, grid.token_of[atom]))
    firsts = np.repeat(offsets_of(lengths)[:-1], np.diff(grid.name_rows))
    cells = ranges(firsts, grid.row_lengths)
    scores = (shared, particular, unexplained * grid.atoms.is_word[atom])
    return {kind: values[cells] for kind, values in zip(CELL_SCORES, scores, strict=True)}


def _sentences(keys: Ints, sentences: Ints) -> Ints:
    """For each key, the number of sentences that hold it."""
    ids, width = np.unique(keys, return_inverse=True)[1], int(sentences.max(initial=0)) + 1
    both = np.sort(ids * width + sentences)
    return np.bincount(both[np.diff(both, prepend=-1) > 0] // width)[ids]


def _units(grid: Grid) -> list[Ints]:
    """A word's stem or, with no spaces, each few characters that an atom is one of."""
    types, ids = grid.atoms.words
    stems = np.unique(hash_texts(map(_stem, types)), return_inverse=True)[1][ids]
    is_character = np.array([bool(UNSPACED.match(atom)) for atom in types])[ids]
    if not is_character.any():
        return [stems]
    letters = np.array([len(romanise(atom)) for atom in types])[ids][is_character].mean()
    size = 2 if letters >= 2 else 3
    grams = sum(np.roll(stems, -i).astype(np.int64) << (20 * i) for i in range(size))
    grams = np.unique(grams, return_inverse=True)[1] + stems.max() + 1
    return [np.where(is_character, np.roll(grams, i), stems) for i in range(size)]


@cache
def _letters(character: str) -> int:
    return len(romanise(character))


def _stem(word: str) -> str:
    letters = 0
    for size, character in enumerate(word):
        if (letters := letters + _letters(character)) > _STEM_LETTERS and size:
            return word[:size]
    return word


def _explained(
    grid: Grid, links: Links | None, theta: Theta | None, name: Ints, token: Ints
) -> Floats:
    """How surely a token translates an English word outside the name."""
    if links is None or theta is None or not len(links.source):
        return np.zeros(len(token))
    count, source_total, target_total = theta.left_out(links.source, links.target, links)
    strength = np.sqrt(2 * count / (source_total + target_total + 2))
    order = np.argsort(strength, kind="stable")  # so the strongest link is written last
    best, source = (
        np.zeros(len(grid.bitext.target.bounds)),
        np.zeros(len(grid.bitext.target.bounds)),
    )
    best[links.target[order]], source[links.target[order]] = strength[order], links.source[order]
    is_own = (grid.names.start[name] <= source[token]) & (source[token] < grid.names.end[name])
    return np.asarray(best[token] * ~is_own)
