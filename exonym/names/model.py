"""A trained name model, as users call it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from exonym.errors import InputError, suggest
from exonym.names.inputs import NameList, PairList, as_names, as_pairs
from exonym.names.matching import best_first, score_all
from exonym.names.measures import cross_entropy, rank_measures, spelling_measures
from exonym.names.pair_hmm import Algorithm, PairHmm, Pairs
from exonym.names.readings import name_log_odds
from exonym.names.storage import pack
from exonym.names.transliterator import Transliterator
from exonym.store.user_files import writing
from exonym.text.arrays import Floats

Measure = Literal["log-odds", "chance", "log-probability"]


class Ranked(NamedTuple):
    """One answer for a name: a candidate that matches it, or a spelling of it."""

    query: str
    answer: str
    rank: int
    score: float


class NameModel:
    """A pair-HMM, and the spellers learned from its alignments. Get one from `train` or `load`."""

    def __init__(self, hmm: PairHmm, facts: dict[str, Any]) -> None:
        self._hmm, self._facts = hmm, facts
        self._transliterator = cache(self._learn_transliterator)

    @property
    def summary(self) -> dict[str, Any]:
        """How the model was trained."""
        return {key: value for key, value in self._facts.items() if key != "examples"}

    def save(self, path: str | os.PathLike[str]) -> None:
        with writing(os.fspath(path)) as draft:
            draft.write_bytes(pack(self._hmm, self._facts))

    def score(
        self, pairs: PairList, *, algorithm: Algorithm = "forward", measure: Measure | None = None
    ) -> list[float]:
        """By default the log-odds or, from an unsupervised model, the chance of a true pair."""
        measure = measure or ("chance" if self._facts["unsupervised"] else "log-odds")
        scores: list[float] = self._scores(as_pairs(pairs), algorithm, measure).tolist()
        return scores

    def match(
        self, queries: NameList, candidates: NameList, *, top: int = 10, threads: int | None = None
    ) -> Iterator[Ranked]:
        """The `top` right-side candidates for each left-side query, by log-odds."""
        lefts, rights = (list(dict.fromkeys(as_names(names))) for names in (queries, candidates))
        rows = score_all(self._hmm, lefts, rights, threads or os.cpu_count() or 1)
        return (
            Ranked(query, rights[index], rank, float(row[index]))
            for query, row in zip(lefts, rows, strict=True)
            for rank, index in enumerate(best_first(row, top).tolist(), 1)
        )

    def align(self, pairs: PairList) -> list[list[tuple[str, str]]]:
        """Each pair's Viterbi alignment. A letter against a gap has an empty partner."""
        return list(self._hmm.align(as_pairs(pairs)))

    def transliterate(
        self, names: NameList, *, reverse: bool = False, top: int = 5
    ) -> Iterator[Ranked]:
        """Right-side spellings of left-side names, or the other way with `reverse`."""
        transliterator = self._transliterator(bool(reverse))
        return (
            Ranked(name, spelling, rank, score)
            for name in as_names(names)
            for rank, (spelling, score) in enumerate(transliterator.spell(name, top), 1)
        )

    def evaluate(
        self, pairs: PairList, *, algorithm: Algorithm = "forward", measure: Measure = "log-odds"
    ) -> dict[str, Any]:
        """Rank each pair's right name among all of them, and spell each name both ways."""
        known = as_pairs(pairs)
        lefts, rights = ([pair[side] for pair in known] for side in (0, 1))
        index = {name: number for number, name in enumerate(dict.fromkeys(rights))}
        rows: Iterable[Floats]
        if (algorithm, measure) == ("forward", "log-odds"):
            rows = score_all(self._hmm, lefts, list(index))
        else:
            rows = (self._scores([(a, b) for b in index], algorithm, measure) for a in lefts)

        def spelled(names: Sequence[str], reverse: bool) -> list[str]:
            return [best.answer for best in self.transliterate(names, reverse=reverse, top=1)]

        return {
            "pairs": len(known),
            **rank_measures(rows, [index[name] for name in rights]),
            "cross_entropy": cross_entropy(self._scores(known, algorithm, "log-probability")),
            "to_right": spelling_measures(spelled(lefts, False), rights),
            "to_left": spelling_measures(spelled(rights, True), lefts),
        }

    def _scores(self, pairs: Pairs, algorithm: Algorithm, measure: Measure) -> Floats:
        for given, choices in ((algorithm, get_args(Algorithm)), (measure, get_args(Measure))):
            if given not in choices:
                raise InputError(f"'{given}' is not known; {suggest(given, choices)}")
        if measure == "log-probability":
            return self._hmm.log_probability(pairs, algorithm)
        log_odds = name_log_odds(self._hmm, pairs, algorithm)
        if measure == "log-odds":
            return log_odds
        share = self._facts["share"] if self._facts["unsupervised"] else 0.5
        log_odds -= self._facts["noise_offset"]
        chances: Floats = np.exp(-np.logaddexp(0, np.log(1 / share - 1) - log_odds))
        return chances

    def _learn_transliterator(self, reverse: bool) -> Transliterator:
        examples, word_gap = self._facts["examples"], self._facts.get("word_gap", " ")
        return Transliterator(self._hmm, examples, word_gap, reverse)
