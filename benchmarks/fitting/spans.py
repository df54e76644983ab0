"""Labelled choices among a name's candidate spans."""

import re

import numpy as np
from rapidfuzz.distance import Indel

from exonym.alignment import SIGNALS
from exonym.languages.language import load_language
from exonym.projection.candidates import find_candidates
from exonym.scoring.fitting import Recipe
from exonym.text.case import fold_case
from exonym.text.scripts import UNSPACED
from fitting.weighing import balanced

RECIPES = {"spans": Recipe(hidden=16, decay=2e-4, may_refuse=True, steps=1500)}
# Users switch signals off, so the model sees some of that too.
_SUBSETS = [*(((signal,), 0.08) for signal in SIGNALS), (("lexical", "phonetic"), 0.15)]
_TINY_SHARE, _LABELLED_SHARE = 0.4, 2.0


def choices(aligned, _bundle):
    corpus = aligned.corpus
    examples = _labelled_examples if corpus.labels else _listed_examples
    own = [e for signals in aligned.signals(SIGNALS) for e in examples(corpus, signals)]
    if corpus.is_tiny:
        return {"spans": balanced(own, corpus.language, _TINY_SHARE)}
    weight = _LABELLED_SHARE if corpus.labels else 1
    found = balanced(own, corpus.language, weight)
    for subset, share in _SUBSETS:
        some = list(examples(corpus, next(aligned.signals(subset))))[::3]
        found += balanced(some, corpus.language, weight * share)
    return {"spans": found}


def likeness(text, answers):
    return max(Indel.normalized_similarity(fold_case(text), fold_case(a)) for a in answers)


def _labelled_examples(corpus, signals):
    grid, found = signals.grid, find_candidates(signals, whole_tokens=False)
    firsts = np.searchsorted(found.name, np.arange(len(grid.names) + 1))
    for name, text in enumerate(grid.names.texts):
        pair, rows = grid.name_pairs[name], range(firsts[name], firsts[name + 1])
        labels = corpus.labels[grid.bitext.source.texts[pair], grid.atoms.texts[pair]]
        if rows and (written := {bare(own.written) for own in labels if own.name == text}):
            spans = (bare(grid.atoms.cut(found.start[c], found.end[c])) for c in rows)
            right = np.array([span in written for span in spans])
            if right.any() or written == {""}:
                yield text, found.features.values[rows], right


def bare(text):
    return re.sub(r"^\W+|[\s.!?\"”»)]+$", "", text)


def _listed_examples(corpus, signals):
    """Each labelled name's candidates, and which are right; none is, beside a stray line."""
    grid, found = signals.grid, find_candidates(signals, whole_tokens=False)
    spelling = load_language(corpus.language).spelling.of_name
    firsts = np.searchsorted(found.name, np.arange(len(grid.names) + 1))
    for name, text in enumerate(grid.names.texts):
        if not (rows := range(firsts[name], firsts[name + 1])):
            continue
        pair, features = grid.name_pairs[name], found.features.values[rows]
        answers = corpus.answers(text, grid.names.labels[name] == "PER")
        if not re.search(rf"[(（] ?[\w .]*{re.escape(text)}", grid.atoms.texts[pair], re.ASCII):
            answers.add(corpus.respell(text))
        spans = [spelling(grid.atoms.cut(found.start[c], found.end[c])) for c in rows]
        matches = np.array([_match(span, answers) for span in spans])
        if matches.max() > 0:
            yield text, features, matches == matches.max()
        elif grid.bitext.source.texts[pair] in corpus.strays:
            yield text, features, matches > 0
        elif edges := _agreed_edges(signals, name):
            agreed = (found.start[rows] == edges[0]) & (found.end[rows] == edges[1])
            if agreed.any():
                yield text, features, agreed


def _agreed_edges(signals, name):
    """The lists hold few long, translated names. Two signals that agree can label those."""
    grid = signals.grid
    rows = range(*grid.name_rows[name : name + 2])
    cells = slice(*grid.row_cells[[rows.start, rows.stop]])
    first, edges = grid.atoms.offsets[grid.name_pairs[name]], set()
    for kinds in (("target link", "source link"), ("mutual",)):
        linked = sum(signals.scores(kind)[cells] for kind in kinds).reshape(len(rows), -1) > 0.5
        atoms = np.flatnonzero(linked.any(axis=0))
        if len(rows) < 2 or not (linked[0].any() and linked[-1].any()):
            return None
        edges.add((first + atoms[0], first + atoms[-1] + 1))
    return edges.pop() if len(edges) == 1 else None


def _match(span, answers):
    """A mention is a listed name with other endings or, in an unspaced script, exactly it."""
    best = 0
    for answer in answers:
        words = fold_case(span).split(" "), fold_case(answer).split(" ")
        if span == answer:
            best = max(best, 2 + len(span) / 100)
        elif len(words[0]) == len(words[1]) and not UNSPACED.search(span + answer):
            pairs = list(zip(*words, strict=True))
            if all(len(b) > 2 and likeness(a[: len(b)], [b]) > 0.7 for a, b in pairs):
                is_one_token = span.count("-") == answer.count("-") and not re.search("[,./]", span)
                best = max(best, is_one_token * len(pairs) / 10)
    return best
