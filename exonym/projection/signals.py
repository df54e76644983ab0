"""All that the three signals and θ say about one shard, as planes on its grid."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from exonym.alignment import context
from exonym.alignment.grid import Grid
from exonym.alignment.lexical import Directions
from exonym.alignment.links import Links
from exonym.alignment.theta import Theta
from exonym.arrays import Flags, Floats, offsets_of
from exonym.names.pair_hmm import PairHmm
from exonym.projection.parallel import Evidence, weigh_pairs

PLANES = (
    "chosen",  # eflomal: the target word chose the English one
    "choosing",  # and the other way
    "lexical theta",
    "lexical theta back",
    "other theta",  # the semantic and phonetic links of the rest of the corpus
    "other theta back",
    *context.PLANES,
    "heard",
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
    def planes(self) -> Floats:
        """A row for each of `PLANES`. A signal that is switched off leaves zeros."""
        grid, found = self.grid, dict(self.stored)
        source, target = grid.cell_sources, grid.cell_targets
        if self.directions:
            pairs = grid.bitext.source.sentence_of[source]
            first_source, first_target = grid.bitext.source.offsets, grid.bitext.target.offsets
            found["chosen"] = self.directions.forward[target] == source - first_source[pairs]
            found["choosing"] = self.directions.reverse[source] == target - first_target[pairs]
        for name, signals in (("lexical", ["lexical"]), ("other", ["semantic", "phonetic"])):
            parts = [
                self.thetas[k].left_out(source, target, self.links[k])
                for k in signals
                if k in self.thetas
            ]
            if parts:
                count, source_total, target_total = np.sum(parts, axis=0)
                found[f"{name} theta"] = count / (source_total + 0.5)
                found[f"{name} theta back"] = count / (target_total + 0.5)
        return np.array([found.get(name, np.zeros(grid.size)) for name in PLANES], np.float32)

    def plane(self, name: str) -> Floats:
        plane: Floats = self.planes[PLANES.index(name)]
        return plane

    @cached_property
    def encoded_rows(self) -> Flags:
        """The rows of the pairs that the encoder read."""
        return self._any_in_row(self.plane("cosine") > 0)

    def agreement(self, one: str, other: str) -> float:
        """Of the name words that `one` places, the share that `other` places there too."""
        placed, also = self.plane(one) > 0.5, self.plane(other) > 0.5
        rows = self.encoded_rows if other in context.PLANES else slice(None)
        both, alone = (self._any_in_row(cells)[rows].sum() for cells in (placed & also, placed))
        return float(both / (alone + 2))

    def _any_in_row(self, cells: Flags) -> Flags:
        return np.asarray(np.diff(offsets_of(cells)[self.grid.row_cells]) > 0)
