"""Each name's candidate spans, and the features that they are scored by."""

from dataclasses import dataclass

import numpy as np

from exonym.alignment.sounds import Sounds, listening_odds, sounds_of
from exonym.arrays import Flags, Floats, Ints, kernel
from exonym.names.alphabet import Spelled
from exonym.names.lattice import Odds, end_mass, fill_forward
from exonym.projection.shapes import context_features, shape_features
from exonym.projection.signals import PLANES, Signals

MOST_CANDIDATES = 32
# For each plane: how well the span covers the name, how well the name covers the span, its
# weaker edge, its stronger neighbour, and what it leaves outside.
VIEWS = ("covers", "inside", "edge", "beside", "outside")
_POINTING = ("chosen", "choosing", "lexical theta", "other theta", "backward", "mutual", "heard")
_LONGEST_NAME = 120


@dataclass
class Candidates:
    """Runs of atoms, grouped by name."""

    name: Ints
    start: Ints
    end: Ints
    views: Floats  # candidate, plane, view
    features: Floats

    def support(self, *planes: str) -> Floats:
        """How well each span and its name cover each other in these planes, from 0 to 1."""
        return np.asarray(self.views[:, [PLANES.index(p) for p in planes], :2].mean(axis=(1, 2)))


def find_candidates(signals: Signals, whole_tokens: bool) -> Candidates:
    grid = signals.grid
    starts, ends = grid.atoms.is_word.copy(), grid.atoms.is_word.copy()
    if whole_tokens:
        starts &= grid.starts_token
        ends &= np.roll(grid.starts_token, -1)
    pointing = np.array([signals.plane(name) for name in _POINTING])
    belief = (pointing.max(axis=0) + pointing.mean(axis=0) + signals.plane("forward")) / 2
    layout = grid.name_rows, grid.row_cells, grid.atoms.offsets[grid.name_pairs]
    is_word = grid.bitext.source.is_word[grid.row_tokens]
    name, start, end = _propose(belief, layout, grid.token_of, starts, ends).T.copy()
    views = _view(signals.planes, layout, is_word, grid.atoms.is_word, name, start, end)
    features = [
        views.reshape(len(name), len(PLANES) * len(VIEWS)),
        _sound_features(signals, name, start, end),
        shape_features(grid, name, start, end),
        context_features(signals)[name],
    ]
    return Candidates(name, start, end, views, np.hstack(features, dtype=np.float32))


Layout = tuple[Ints, Ints, Ints]  # each name's rows, each row's cells, each name's first atom


@kernel
def _propose(belief: Floats, layout: Layout, token_of: Ints, starts: Flags, ends: Flags) -> Ints:
    """The spans that hold the most belief for their length."""
    name_rows, row_cells, first_atoms = layout
    found = np.empty((len(first_atoms) * MOST_CANDIDATES, 3), np.int64)
    total = 0
    for name, first in enumerate(first_atoms):
        rows = name_rows[name + 1] - name_rows[name]
        width = row_cells[name_rows[name] + 1] - row_cells[name_rows[name]]
        gains = np.zeros(width)
        for row in range(name_rows[name], name_rows[name + 1]):
            for j in range(width):
                gains[j] = max(gains[j], belief[row_cells[row] + j])
        merits = np.full(MOST_CANDIDATES, -np.inf)
        count = weakest = 0
        for i in range(first, first + width):
            merit = 0.0
            for j in range(i, first + width if starts[i] else i):
                if token_of[j] - token_of[i] > 2 * rows + 4:
                    break
                merit += min(gains[j - first], 0.8) - 0.2
                if ends[j] and merit > merits[weakest]:
                    merits[weakest] = merit
                    found[total + weakest, 0] = name
                    found[total + weakest, 1] = i
                    found[total + weakest, 2] = j + 1
                    count, weakest = min(count + 1, MOST_CANDIDATES), int(merits.argmin())
        total += count
    return found[:total]


@kernel
def _view(
    planes: Floats,
    layout: Layout,
    row_is_word: Flags,
    atom_is_word: Flags,
    names: Ints,
    starts: Ints,
    ends: Ints,
) -> Floats:
    name_rows, row_cells, first_atoms = layout
    views = np.zeros((len(names), len(planes), len(VIEWS)), np.float32)
    peaks = np.zeros((len(planes), 0))
    for c, name in enumerate(names):
        first, rows = first_atoms[name], range(name_rows[name], name_rows[name + 1])
        width = row_cells[name_rows[name] + 1] - row_cells[name_rows[name]]
        if c == 0 or name != names[c - 1]:
            peaks = np.zeros((len(planes), width + 1))  # the extra zero stands for both ends
            for k in range(len(planes)):
                for row in rows:
                    for j in range(width):
                        if row_is_word[row] and atom_is_word[first + j]:
                            peaks[k, j] = max(peaks[k, j], planes[k, row_cells[row] + j])
        start, end = starts[c] - first, ends[c] - first
        # A hyphen or a dot does not hide the word behind it.
        before = start - 1 - (start > 0 and not atom_is_word[first + start - 1])
        after = end + (end < width and not atom_is_word[first + end])
        for k in range(len(planes)):
            covers = words = inside = atoms = outside = 0.0
            for row in rows:
                best = 0.0
                for j in range(start, end):
                    best = max(best, planes[k, row_cells[row] + j])
                covers, words = covers + best * row_is_word[row], words + row_is_word[row]
            for j in range(width):
                if start <= j < end:
                    inside, atoms = inside + peaks[k, j], atoms + atom_is_word[first + j]
                else:
                    outside = max(outside, peaks[k, j])
            views[c, k, 0], views[c, k, 1] = covers / max(words, 1), inside / atoms
            views[c, k, 2] = min(peaks[k, start], peaks[k, end - 1])
            views[c, k, 3], views[c, k, 4] = max(peaks[k, before], peaks[k, after]), outside
    return views


def _sound_features(signals: Signals, name: Ints, start: Ints, end: Ints) -> Floats:
    """How the whole strings sound: by the letter, and beside the name's best candidate."""
    if signals.hmm is None or not len(name):
        return np.zeros((len(name), 3))
    spelled = signals.hmm.left.spell([text[:_LONGEST_NAME] for text in signals.grid.names.texts])
    odds, sounds = listening_odds(signals.hmm, True), sounds_of(signals.grid, signals.hmm)
    scores = _sound_alike(odds, spelled, sounds, name, start, end).clip(-40, 200)
    best = np.full(len(spelled.offsets), -np.inf)
    np.maximum.at(best, name, scores)
    by_letter = scores / np.diff(spelled.offsets)[name]
    is_heard = 1 / (1 + np.exp((4 - best[name]) / 2))
    features: Floats = np.c_[
        by_letter.clip(-2, 3) / 2,
        np.tanh(scores / 8),
        is_heard * np.tanh((scores - best[name]) / 6),
    ]
    return features


@kernel
def _sound_alike(
    odds: Odds, spelled: Spelled, sounds: Sounds, names: Ints, starts: Ints, ends: Ints
) -> Floats:
    scores = np.empty(len(names))
    for c, name in enumerate(names):
        left = spelled.symbols[spelled.offsets[name] : spelled.offsets[name + 1]]
        first, last = sounds.atoms[starts[c]], sounds.atoms[ends[c] - 1]
        right = sounds.symbols[first[0] : last[1]]
        table, scales = fill_forward(odds, left, right, sounds.starts[first[0] : first[1]])
        total = 1e-300
        for j in range(last[0] + 1, last[1] + 1):
            total += end_mass(odds, table, j - first[0]) * sounds.ends[j]
        scores[c] = np.log(total) + np.log(scales).sum()
    return scores
