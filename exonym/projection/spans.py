"""Choosing a whole span for each name, or none."""

import numpy as np

from exonym.alignment.semantic.selection import SURE_SPAN
from exonym.corpus.bitext import Names, Side
from exonym.projection.candidates import Candidates, find_candidates
from exonym.projection.mentions import Span
from exonym.projection.signals import Signals
from exonym.scoring.scorer import Scorer
from exonym.text.arrays import Flags, Floats, Ints, hash_texts, offsets_of

_LEAST_CHANCE = 0.03  # under this, a span is not worth a row even under the threshold
_FAR_OFF_WEIGHT = 0.25  # a span elsewhere in the sentence is mostly the same name again
_SURE_EVIDENCE = 6
_LONGEST_ABBREVIATION, _SHORT_NAME = 5, 2  # letters, tokens
# In the order of a `Span`'s fields.
_SUPPORTS = (
    ("target link", "source link"),
    ("forward", "backward"),
    ("phonetic",),
    ("cosine",),
    ("particular",),
)
_OPENERS = dict(zip(')）»”“》」"', '(（«“„《「"', strict=True))


def revised_spans(signals: Signals, scorer: Scorer, earlier: list[Span]) -> list[Span]:
    """Its links in one sentence also help a name's doubtful mentions in the shard's others."""
    if not signals.grid.size:
        return earlier
    names, pairs = hash_texts(signals.grid.names.texts), signals.grid.name_pairs
    is_doubtful = np.array([span.chance < SURE_SPAN for span in earlier])
    is_helped = signals.is_encoded | (is_doubtful & np.isin(names, names[signals.is_encoded]))
    wanted = np.isin(pairs, pairs[is_helped])  # a sentence's names compete for its words
    kept = [span for span in earlier if not wanted[span.name]]
    return kept + project_spans(signals, scorer, False, wanted) if wanted.any() else kept


def project_spans(
    signals: Signals, scorer: Scorer, whole_tokens: bool, wanted: Flags | None = None
) -> list[Span]:
    """If names are `wanted`, only those in their sentences are placed."""
    if not signals.grid.size:
        return []
    found = find_candidates(signals, whole_tokens, wanted)
    weights = np.exp(scorer(found.features).clip(-40, 40).astype(float))
    grid, spans = signals.grid, []
    weights[_cross_a_sentence_end(found, grid.atoms, grid.names)] = 0
    chosen = decode(found, weights, grid.name_pairs, grid.names)
    rows = np.array([c for c, _, _ in chosen], np.int64)
    parallel = np.tanh(signals.evidence.total()[0] / _SURE_EVIDENCE)
    supports = np.c_[
        *(found.support(rows, *cell_scores) for cell_scores in _SUPPORTS),
        parallel[grid.name_pairs[found.name[rows]]],
    ].tolist()
    for (c, chance, overlap_chance), support in zip(chosen, supports, strict=True):
        name, start, end = int(found.name[c]), found.start[c], found.end[c]
        end += _needs_closing(grid.atoms, start, end, grid.names.texts[name])
        edges = grid.atoms.bounds[start, 0], grid.atoms.bounds[end - 1, 1]
        spans.append(Span(name, edges[0], edges[1], chance, overlap_chance, *support))
    return spans


def _cross_a_sentence_end(found: Candidates, atoms: Side, names: Names) -> Flags:
    """A stop after a short word may end an abbreviation, and a long title may hold a stop."""
    types, ids = atoms.spellings
    is_stop = np.array([atom in ".!?" for atom in types], bool)[ids]
    is_long = np.array([len(atom) > _LONGEST_ABBREVIATION for atom in types], bool)[ids]
    has_space = np.append(atoms.bounds[1:, 0] > atoms.bounds[:-1, 1], False)
    ends = offsets_of(is_stop & np.roll(is_long, 1) & has_space)
    is_short = (names.end - names.start)[found.name] <= _SHORT_NAME
    return np.asarray(is_short & (ends[found.end] > ends[found.start]))


def _needs_closing(atoms: Side, start: int, end: int, name: str) -> bool:
    """Whether the next mark belongs to the span: a closing bracket, or an abbreviation's stop."""
    if end == atoms.offsets[atoms.sentence_of[start] + 1]:
        return False
    text, mark = atoms.cut(start, end), atoms.cut(end, end + 1)
    if mark in _OPENERS:
        return (text.count(_OPENERS[mark]) - (mark != '"') * text.count(mark)) % 2 == 1
    is_abbreviation = text[-2:-1] == "." or text.split()[-1] == name[:-1].split(" ")[-1]
    return mark == "." and name.endswith(".") and is_abbreviation


def decode(
    found: Candidates, weights: Floats, name_pairs: Ints, names: Names
) -> list[tuple[int, float, float]]:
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
        firsts, lasts, name = names.start[name], names.end[name], name - name[:1]
        while weight.any():
            chances = weight / (np.bincount(name, weight)[name] + 1)
            best = chances.argmax()
            if chances[best] < _LEAST_CHANCE:
                break
            overlaps, own = (start < end[best]) & (start[best] < end), name == name[best]
            near = weight[own & overlaps].sum()
            total = near + 1 + _FAR_OFF_WEIGHT * weight[own & ~overlaps].sum()
            chosen.append((int(rows[best]), float(weight[best] / total), float(near / total)))
            is_apart = (lasts <= firsts[best]) | (lasts[best] <= firsts)  # in the English
            weight = np.where((overlaps & is_apart) | own, 0, weight)
    return sorted(chosen)
