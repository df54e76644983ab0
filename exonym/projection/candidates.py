"""Each name's candidate spans, and the features that they are scored by."""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from exonym.alignment.phonetic.posteriors import Sounds, running_text_odds, sounds_of
from exonym.names.alphabet import Spelled
from exonym.names.lattice import Odds, end_mass, fill_forward
from exonym.projection.shapes import SHAPE_FEATURES, Shapes
from exonym.projection.signals import CELL_SCORES, Signals
from exonym.projection.trust import TRUST_FEATURES
from exonym.scoring.features import Feature, Measured, measure_all
from exonym.text.arrays import Flags, Floats, Ints, distinct_rows, kernel

VIEWS = {
    "covers": "Every word of the name should have support inside the span.",
    "inside": "Every atom of the span should be supported by the name.",
    "edge": "A span's first and last atoms should be supported by the name.",
    "beside": "Support just outside means that the span is cut short.",
    "outside": "Support elsewhere means that the name may be there.",
}
# These views are not used, since they add nothing on languages that are left out of the fit.
_IDLE_VIEWS = {
    "target link": "covers beside",
    "source link": "covers beside",
    "lexical theta": "edge beside outside",
    "lexical theta back": "edge outside",
    "other theta": "inside edge beside",
    "other theta back": "covers inside",
    "cosine": "beside",
    "forward": "inside",
    "mutual": "beside",
    "shared": "outside",
    "unexplained": "covers",
}
_USED_VIEWS = {
    f"{kind} {view}": column
    for column, (kind, view) in enumerate(product(CELL_SCORES, VIEWS))
    if view not in _IDLE_VIEWS.get(kind, "")
}
_VIEW_COUNT = len(VIEWS)  # a kernel cannot read a dict
_MOST_GAIN = 0.8  # of one atom, so that a peak does not carry its neighbours
_QUOTED_GAIN = 2.0
_LONGEST_SPAN = 2, 6  # tokens for each of the name's, and more


class _Proposer(NamedTuple):
    """One way to rank spans. No single way suits both a short name and a free title."""

    candidates: int
    atom_cost: float  # an atom joins a span if its support is over this
    unexplained_gain: float
    contrast: float  # the gain from support that falls away at an edge
    inside_word_cost: float


_PROPOSERS = (_Proposer(24, 0.55, 0.15, 1.2, 0.2), _Proposer(10, 0.2, 0.0, 0.5, 0.5))
_POINTING = (
    "target link",
    "source link",
    "lexical theta",
    "other theta",
    "backward",
    "mutual",
    "phonetic",
    "particular",
)
_LONGEST_NAME = 120


@dataclass
class Candidates:
    """Candidate spans of the translation, as ranges of atoms. They are grouped by name."""

    name: Ints
    start: Ints
    end: Ints
    views: Floats  # candidate, kind of cell score, view
    features: Measured

    def support(self, rows: Ints, *cell_scores: str) -> Floats:
        """How well these spans and their names cover each other by some scores, from 0 to 1."""
        kinds = [CELL_SCORES.index(kind) for kind in cell_scores]
        return np.asarray(self.views[rows][:, kinds, :2].mean(axis=(1, 2)))


def find_candidates(
    signals: Signals, whole_tokens: bool, wanted: Flags | None = None
) -> Candidates:
    grid = signals.grid
    starts, ends = grid.atoms.is_word.copy(), grid.atoms.is_word.copy()
    if whole_tokens:
        starts &= grid.starts_token
        ends &= np.roll(grid.starts_token, -1)
    if wanted is not None:
        starts &= np.isin(grid.atoms.sentence_of, grid.name_pairs[wanted])
    pointing = np.array([signals.scores(name) for name in _POINTING])
    belief = (pointing.max(axis=0) + pointing.mean(axis=0) + signals.scores("forward")) / 2
    layout = grid.name_rows, grid.row_cells, grid.atoms.offsets[grid.name_pairs]
    is_word = grid.bitext.source.is_word[grid.row_tokens]
    edges, unexplained = (starts, ends, signals.quote_ends), signals.scores("unexplained")
    found = [
        _propose(belief + way.unexplained_gain * unexplained, layout, grid.token_of, edges, way)
        for way in _PROPOSERS
    ]
    name, start, end = distinct_rows(np.vstack(found)).T.copy()
    views = _view(signals.cell_scores, layout, is_word, grid.atoms.is_word, name, start, end)
    parts = [
        Measured(
            tuple(_USED_VIEWS),
            views.reshape(-1, len(CELL_SCORES) * len(VIEWS)).take(list(_USED_VIEWS.values()), 1),
        ),
        measure_all(SOUND_FEATURES, _sound_odds(signals, name, start, end), len(name)),
        measure_all(SHAPE_FEATURES, Shapes(grid, name, start, end, signals.quote_ends), len(name)),
        Measured(
            (trust := measure_all(TRUST_FEATURES, signals, len(grid.names))).names,
            trust.values[name],
        ),
    ]
    names = tuple(feature for part in parts for feature in part.names)
    features = Measured(names, np.hstack([part.values for part in parts]))
    return Candidates(name, start, end, views, features)


Layout = tuple[Ints, Ints, Ints]  # each name's rows, each row's cells, each name's first atom


@kernel
def _propose(
    belief: Floats, layout: Layout, token_of: Ints, edges: tuple[Flags, Flags, Ints], way: _Proposer
) -> Ints:
    """The spans that hold the most belief for their length."""
    (name_rows, row_cells, first_atoms), (starts, ends, quote_ends) = layout, edges
    found = np.empty((len(first_atoms) * way.candidates, 3), np.int64)
    total = 0
    for name, first in enumerate(first_atoms):
        rows = name_rows[name + 1] - name_rows[name]
        width = row_cells[name_rows[name] + 1] - row_cells[name_rows[name]]
        gains = np.zeros(width + 1)  # the extra zero stands for both ends
        for row in range(name_rows[name], name_rows[name + 1]):
            for j in range(width):
                gains[j] = max(gains[j], min(belief[row_cells[row] + j], _MOST_GAIN))
        merits = np.full(way.candidates, -np.inf)
        count = weakest = 0
        for i in range(first, first + width):
            held = way.contrast * (gains[i - first] - gains[i - first - 1])
            held -= way.inside_word_cost * (i > 0 and token_of[i] == token_of[i - 1])
            for j in range(i, first + width if starts[i] else i):
                if token_of[j] - token_of[i] > _LONGEST_SPAN[0] * rows + _LONGEST_SPAN[1]:
                    break
                held += gains[j - first] - way.atom_cost
                is_cut = j + 1 < len(token_of) and token_of[j + 1] == token_of[j]
                merit = held + way.contrast * (gains[j - first] - gains[j - first + 1])
                merit += _QUOTED_GAIN * (quote_ends[i] == j + 1) - way.inside_word_cost * is_cut
                if ends[j] and merit > merits[weakest]:
                    merits[weakest] = merit
                    found[total + weakest, 0] = name
                    found[total + weakest, 1] = i
                    found[total + weakest, 2] = j + 1
                    count, weakest = min(count + 1, way.candidates), int(merits.argmin())
        total += count
    return found[:total]


@kernel
def _view(
    cell_scores: Floats,
    layout: Layout,
    row_is_word: Flags,
    atom_is_word: Flags,
    names: Ints,
    starts: Ints,
    ends: Ints,
) -> Floats:
    name_rows, row_cells, first_atoms = layout
    views = np.zeros((len(names), len(cell_scores), _VIEW_COUNT), np.float32)
    peaks = np.zeros((len(cell_scores), 0))
    for c, name in enumerate(names):
        first, rows = first_atoms[name], range(name_rows[name], name_rows[name + 1])
        width = row_cells[name_rows[name] + 1] - row_cells[name_rows[name]]
        if c == 0 or name != names[c - 1]:
            peaks = np.zeros((len(cell_scores), width + 1))  # the extra zero stands for both ends
            for k in range(len(cell_scores)):
                for row in rows:
                    for j in range(width):
                        if row_is_word[row] and atom_is_word[first + j]:
                            peaks[k, j] = max(peaks[k, j], cell_scores[k, row_cells[row] + j])
        start, end = starts[c] - first, ends[c] - first
        # A hyphen or a dot does not hide the word behind it.
        before = start - 1 - (start > 0 and not atom_is_word[first + start - 1])
        after = end + (end < width and not atom_is_word[first + end])
        for k in range(len(cell_scores)):
            covers = words = inside = atoms = outside = 0.0
            for row in rows:
                best = 0.0
                for j in range(start, end):
                    best = max(best, cell_scores[k, row_cells[row] + j])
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


class _SoundOdds(NamedTuple):
    """The pair-HMM's log-odds for the whole strings."""

    own: Floats
    by_letter: Floats
    best: Floats  # among the name's candidates


SOUND_FEATURES = [
    Feature[_SoundOdds]("sound by letter", "A transliteration sounds alike throughout.",
                        lambda s: s.by_letter.clip(-2, 3) / 2),
    Feature[_SoundOdds]("sound", "A long match in sound is seldom an accident.",
                        lambda s: np.tanh(s.own / 8)),
    Feature[_SoundOdds]("sound behind the best", "If one span sounds alike, the others lose.",
                        lambda s: np.tanh((s.own - s.best) / 6) / (1 + np.exp((4 - s.best) / 2))),
]  # fmt: skip


def _sound_odds(signals: Signals, name: Ints, start: Ints, end: Ints) -> _SoundOdds:
    if signals.hmm is None or not len(name):
        return _SoundOdds(*np.zeros((3, len(name))))
    spelled = signals.hmm.left.spell([text[:_LONGEST_NAME] for text in signals.grid.names.texts])
    odds, sounds = running_text_odds(signals.hmm, True), sounds_of(signals.grid, signals.hmm)
    scores = _sound_alike(odds, spelled, sounds, name, start, end).clip(-40, 200)
    best = np.full(len(spelled.offsets), -np.inf)
    np.maximum.at(best, name, scores)
    return _SoundOdds(scores, scores / np.diff(spelled.offsets)[name], best[name])


@kernel
def _sound_alike(
    odds: Odds, spelled: Spelled, sounds: Sounds, names: Ints, starts: Ints, ends: Ints
) -> Floats:
    """The spans are sorted, and those that start together share the table of the longest."""
    scores = np.empty(len(names))
    table, scale = np.empty((0, 0, 0)), 0.0
    for c in range(len(names) - 1, -1, -1):
        name, first, last = names[c], sounds.atoms[starts[c]], sounds.atoms[ends[c] - 1]
        if c == len(names) - 1 or name != names[c + 1] or starts[c] != starts[c + 1]:
            left = spelled.symbols[spelled.offsets[name] : spelled.offsets[name + 1]]
            right = sounds.symbols[first[0] : last[1]]
            table, scales = fill_forward(odds, left, right, sounds.starts[first[0] : first[1]])
            scale = np.log(scales).sum()
        total = 1e-300
        for j in range(last[0] + 1, last[1] + 1):
            total += end_mass(odds, table, j - first[0]) * sounds.ends[j]
        scores[c] = np.log(total) + scale
    return scores
