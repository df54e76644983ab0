"""The pair-HMM as a signal: where in its translation each word of a name is sounded."""

from typing import NamedTuple

import numpy as np
import regex

from exonym.alignment.grid import Grid
from exonym.names.alphabet import Spelled
from exonym.names.lattice import DELETE, INSERT, MATCH, Odds, end_mass, fill_backward, fill_forward
from exonym.names.pair_hmm import PairHmm
from exonym.text.arrays import Flags, Floats, Ints, kernel, offsets_of, ranges

_LONGEST_WORD = 60
_CHEAPEST_GAP = 0.6
_MARKS_MATCH, _BARRED = 4.0, 0.01  # odds: as good as a letter's usual match; all but impossible
_SILENT_WEIGHT = 2.0  # for each token of the sentence: a word may not be sounded at all
# A word may start after a clitic, or stop before an ending, at a price that grows with its length.
_CLITIC, _ENDING, _PER_LETTER, _COMPOUND = 0.1, 0.4, 0.5, 0.004
_INSIDE_WORD = 0.3  # an edge between two characters that ICU took for one word


class Sounds(NamedTuple):
    """The translations as symbols, with the weight of a word's start, or end, before each."""

    symbols: Ints
    atoms: Ints  # each atom's first symbol and the one after its last
    starts: Floats
    ends: Floats


def running_text_odds(hmm: PairHmm, across_words: bool) -> Odds:
    """The model's odds, fit for running text. It was trained on single words.

    Every gap must cost something, or a match would run on for free. Spaces and punctuation match
    each other in a whole name, and all but end a single word.
    """
    step, match, delete, insert = hmm.odds
    left, right = (
        np.array([bool(regex.match(r"[\p{P}\p{Z}\p{S}]", s)) for s in side.sounds])[side.sound_of]
        for side in (hmm.left, hmm.right)
    )
    match = np.where(
        left[:, None] | right, np.where(left[:, None] & right, _MARKS_MATCH, _BARRED), match
    )
    delete = np.where(left, 1.0, np.minimum(delete, _CHEAPEST_GAP / step[DELETE, DELETE]))
    insert = np.minimum(insert, _CHEAPEST_GAP / step[INSERT, INSERT])
    return Odds(step, match, delete, np.where(right, 1.0 if across_words else _BARRED, insert))


def sounds_of(grid: Grid, hmm: PairHmm) -> Sounds:
    atoms = grid.atoms
    spelled = hmm.right.spell([f"{text} " for text in atoms.texts])
    sentence_starts = offsets_of([len(text) + 1 for text in atoms.texts])
    letters = atoms.bounds + sentence_starts[atoms.sentence_of, None]
    lengths = letters[:, 1] - letters[:, 0]
    inside = ranges(letters[:, 0], lengths)
    before, after = inside - np.repeat(letters[:, 0], lengths), np.repeat(letters[:, 1], lengths)
    after = after - inside - 1
    starts, ends = np.zeros((2, len(spelled.symbols) + 1))

    def weights(skipped: Ints, first: float, is_edge: Flags) -> Floats:
        partial = np.maximum(first * _PER_LETTER ** (skipped - 1.0), _COMPOUND)
        whole = np.repeat(np.where(is_edge, 1, _INSIDE_WORD) * atoms.is_word, lengths)
        return np.where(skipped > 0, partial, whole)

    starts[spelled.letter_offsets[inside]] = weights(before, _CLITIC, grid.starts_token)
    ends[spelled.letter_offsets[inside + 1]] = weights(
        after, _ENDING, np.roll(grid.starts_token, -1)
    )
    return Sounds(spelled.symbols, spelled.letter_offsets[letters], starts, ends)


def phonetic_posteriors(grid: Grid, hmm: PairHmm) -> Floats:
    """For each cell: the posterior that a word's transliteration covers an atom."""
    source = grid.bitext.source
    types, ids = source.words
    words = [
        types[i][:_LONGEST_WORD] * bool(is_word)
        for i, is_word in zip(ids[grid.row_tokens], source.is_word[grid.row_tokens], strict=True)
    ]
    silent = _SILENT_WEIGHT * grid.bitext.target.lengths[grid.row_pairs]
    first_atoms = grid.atoms.offsets[grid.row_pairs]
    odds, sounds = running_text_odds(hmm, across_words=False), sounds_of(grid, hmm)
    posteriors: Floats = _posteriors(
        odds, hmm.left.spell(words), sounds, first_atoms, grid.row_cells, silent
    )
    return posteriors


@kernel
def _posteriors(
    odds: Odds, words: Spelled, sounds: Sounds, first_atoms: Ints, row_cells: Ints, silent: Floats
) -> Floats:
    posteriors = np.zeros(row_cells[-1], np.float32)
    for row in range(len(first_atoms)):
        word = words.symbols[words.offsets[row] : words.offsets[row + 1]]
        atoms = sounds.atoms[first_atoms[row] :][: row_cells[row + 1] - row_cells[row]]
        if not len(word) or not len(atoms):
            continue
        low, high = atoms[0, 0], atoms[-1, 1]
        sentence, starts = sounds.symbols[low:high], sounds.starts[low : high + 1]
        ends = sounds.ends[low : high + 1]
        ahead, scales = fill_forward(odds, word, sentence, starts)
        behind, _ = fill_backward(odds, word, sentence, ends, scales)
        covered, running, total = np.zeros(len(ends)), 0.0, 0.0
        for j in range(len(ends)):
            ended = end_mass(odds, ahead, j) * ends[j]
            running += ahead[0, j, MATCH] * behind[0, j, MATCH] - ended
            covered[j] = running
            total += ended
        total += silent[row] / scales.prod()
        for atom in range(len(atoms)):
            for j in range(atoms[atom, 0] - low, atoms[atom, 1] - low):
                cell = row_cells[row] + atom
                posteriors[cell] = max(posteriors[cell], covered[j] / total)
    return posteriors
