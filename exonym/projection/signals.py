"""All that the three signals and θ say about one shard, as scores for the cells of its grid."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from exonym.alignment.grid import Grid
from exonym.alignment.lexical.eflomal import Directions
from exonym.alignment.links import Links
from exonym.alignment.semantic import context
from exonym.alignment.theta import Theta
from exonym.names.pair_hmm import PairHmm
from exonym.projection import recurrence
from exonym.projection.parallel import Evidence, weigh_pairs
from exonym.projection.quotes import quoted_runs
from exonym.text.arrays import Flags, Floats, Ints, offsets_of

_UNSEEN_LINKS = 0.5  # so that one link does not give a θ of 1
CELL_SCORES = (
    "target link",  # the aligner links the target word to the English one
    "source link",  # the aligner links the English word to the target one
    "lexical theta",
    "lexical theta back",
    "other theta",  # the semantic and phonetic links of the rest of the corpus
    "other theta back",
    *context.CELL_SCORES,
    "phonetic",
    *recurrence.CELL_SCORES,
)


@dataclass
class Signals:
    grid: Grid
    links: Mapping[str, Links]
    thetas: Mapping[str, Theta]
    stored: Mapping[str, Floats] = field(default_factory=dict)
    directions: Directions | None = None
    likeness: Floats | None = None
    hmm: PairHmm | None = None

    @cached_property
    def evidence(self) -> Evidence:
        return weigh_pairs(self.grid.bitext, self.thetas.get("lexical"), self.likeness)

    @cached_property
    def cell_scores(self) -> Floats:
        """A row for each of `CELL_SCORES`. A signal that is switched off leaves zeros."""
        grid, found = self.grid, dict(self.stored)
        source, target = grid.cell_sources, grid.cell_targets
        if self.directions:
            pairs = grid.bitext.source.sentence_of[source]
            first_source, first_target = grid.bitext.source.offsets, grid.bitext.target.offsets
            found["target link"] = self.directions.forward[target] == source - first_source[pairs]
            found["source link"] = self.directions.reverse[source] == target - first_target[pairs]
        for name, signals in (("lexical", ["lexical"]), ("other", ["semantic", "phonetic"])):
            parts = [
                self.thetas[k].left_out(source, target, self.links[k])
                for k in signals
                if k in self.thetas
            ]
            if parts:
                count, source_total, target_total = np.sum(parts, axis=0)
                found[f"{name} theta"] = count / (source_total + _UNSEEN_LINKS)
                found[f"{name} theta back"] = count / (target_total + _UNSEEN_LINKS)
        found |= recurrence.recurrence(grid, self.links.get("lexical"), self.thetas.get("lexical"))
        return np.array([found.get(name, np.zeros(grid.size)) for name in CELL_SCORES], np.float32)

    @cached_property
    def quote_ends(self) -> Ints:
        """For the first atom within quotes, the atom after the last. Otherwise 0."""
        ends, found = np.zeros(len(self.grid.token_of), np.int64), quoted_runs(self.grid.atoms)
        ends[list(found)] = list(found.values())
        return ends

    def scores(self, name: str) -> Floats:
        values: Floats = self.cell_scores[CELL_SCORES.index(name)]
        return values

    @cached_property
    def encoded_rows(self) -> Flags:
        """The rows of the pairs that the encoder read."""
        return self._any_in_row(self.scores("cosine") > 0)

    @cached_property
    def is_encoded(self) -> Flags:
        """Whether the encoder read each name. One that it skipped is scored without it."""
        return np.asarray(np.logical_or.reduceat(self.encoded_rows, self.grid.name_rows[:-1]))

    def agreement(self, one: str, other: str) -> float:
        """Of the name words that `one` places, the share that `other` places there too."""
        placed, also = self.scores(one) > 0.5, self.scores(other) > 0.5
        rows = self.encoded_rows if other in context.CELL_SCORES else slice(None)
        both, alone = (self._any_in_row(cells)[rows].sum() for cells in (placed & also, placed))
        return float(both / (alone + 2))

    def _any_in_row(self, cells: Flags) -> Flags:
        return np.asarray(np.diff(offsets_of(cells)[self.grid.row_cells]) > 0)
