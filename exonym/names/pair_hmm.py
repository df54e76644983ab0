"""The pair-HMM of Nabende et al.: its parameters, and the scores of a pair of names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

import numpy as np

from exonym.names import lattice
from exonym.names.alphabet import Alphabet, Spelled
from exonym.names.lattice import DELETE, END, INSERT, MATCH, Odds
from exonym.text.arrays import Floats, Ints

Algorithm = Literal["forward", "viterbi", "forward-log", "viterbi-log"]
Pairs = Sequence[tuple[str, str]]


@dataclass
class Parameters:
    """Probabilities. `left` and `right` are each side's letter model."""

    transitions: Floats
    match: Floats
    delete: Floats
    insert: Floats
    left: Floats
    right: Floats
    stop: Floats  # the chance that a left name, and a right name, ends before the next symbol

    def odds(self) -> Odds:
        left, right = self.left * (1 - self.stop[0]), self.right * (1 - self.stop[1])
        transitions = self.transitions / [1, 1, 1, self.stop.prod()]
        return Odds(
            transitions, self.match / np.outer(left, right), self.delete / left, self.insert / right
        )


@dataclass
class PairHmm:
    left: Alphabet
    right: Alphabet
    parameters: Parameters

    @cached_property
    def odds(self) -> Odds:
        return self.parameters.odds()

    @cached_property
    def log_odds_table(self) -> Odds:
        return Odds(*map(np.log, self.odds))

    def symbols(self, pairs: Pairs) -> Iterator[tuple[Ints, Ints]]:
        left, right = self.spell(pairs)
        return zip(split(left), split(right), strict=True)

    def spell(self, pairs: Pairs) -> tuple[Spelled, Spelled]:
        return self.left.spell([p[0] for p in pairs]), self.right.spell([p[1] for p in pairs])

    def log_odds(self, pairs: Pairs, algorithm: Algorithm = "forward") -> Floats:
        """The log of each pair's probability over that of its two names by themselves."""
        return np.array([self.run(algorithm, *symbols) for symbols in self.symbols(pairs)])

    def run(self, algorithm: Algorithm, left: Ints, right: Ints) -> float:
        if not algorithm.endswith("-log"):
            plain = lattice.forward if algorithm == "forward" else lattice.viterbi
            # Rescaling by rows cannot save one letter against hundreds.
            if np.isfinite(score := plain(self.odds, left, right)):
                return float(score)
        best_only = algorithm.startswith("viterbi")
        return float(lattice.fill_in_logs(self.log_odds_table, left, right, best_only)[1])

    def log_background(self, side: int, names: Spelled) -> Floats:
        """Each name's log probability under its side's letter model."""
        stop = self.parameters.stop[side]
        letters = np.log((self.parameters.left, self.parameters.right)[side] * (1 - stop))
        running = np.concatenate([[0], np.cumsum(letters[names.symbols])])
        total: Floats = np.diff(running[names.offsets]) + np.log(stop)
        return total

    def log_probability(self, pairs: Pairs, algorithm: Algorithm = "forward") -> Floats:
        """The paper's score, in natural logs. It favours short names."""
        left, right = self.spell(pairs)
        return (
            self.log_odds(pairs, algorithm)
            + self.log_background(0, left)
            + self.log_background(1, right)
        )

    def align(self, pairs: Pairs) -> Iterator[list[tuple[str, str]]]:
        """Viterbi alignments in whole letters. A letter against a gap has an empty partner."""
        for pair, symbols in zip(pairs, self.symbols(pairs), strict=True):
            path = lattice.best_path(self.log_odds_table, *symbols)
            left, right = _letters_at(self.left, pair[0]), _letters_at(self.right, pair[1])
            columns, i, j = [], 0, 0
            sides = ["", ""]
            for state in path:
                if state != INSERT:
                    sides[0], i = sides[0] + left[i], i + 1
                if state != DELETE:
                    sides[1], j = sides[1] + right[j], j + 1
                if left[i] and right[j]:  # neither side is in the middle of a letter
                    columns.append((sides[0], sides[1]))
                    sides = ["", ""]
            yield columns


def _letters_at(alphabet: Alphabet, name: str) -> list[str]:
    """The letter that starts at each symbol, or nothing, and a mark for the end."""
    letters = []
    for written, letter in alphabet.pieces(name):
        letters += [written] + [""] * (len(alphabet.symbols_of(letter)) - 1)
    return [*letters, "$"]


def split(names: Spelled) -> Iterator[Ints]:
    return (names.symbols[start:end] for start, end in pairwise(names.offsets.tolist()))


def tie(counts: Floats) -> Floats:
    """Pool transition counts into the five parameters of Figure 3: δ, ε, λ, τM and τXY."""
    pooled: Floats = (counts + counts[[MATCH, INSERT, DELETE]][:, [MATCH, INSERT, DELETE, END]]) / 2
    return pooled
