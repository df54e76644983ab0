"""The cells that the signals score: each word of a name against each atom of its translation."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
import pyarrow as pa

from exonym.alignment.links import Links
from exonym.corpus.bitext import Bitext, Names, Side
from exonym.languages.tokens import atom_bounds
from exonym.text.arrays import Flags, Floats, Ints, offsets_of, ranges
from exonym.text.scripts import UNSPACED


class Grid:
    """An atom is the least that a span can hold: a token or, with no spaces, a character.

    Cell scores have one value for each cell. A row belongs to one token of one name.
    """

    def __init__(self, bitext: Bitext, names: Names) -> None:
        self.bitext, self.names = bitext, names
        self.atoms, self.token_of = split_into_atoms(bitext.target)
        self.name_pairs = names.pairs(bitext)
        self.name_rows = offsets_of(names.end - names.start)
        self.row_tokens = ranges(names.start, names.end - names.start)
        self.row_pairs = bitext.source.sentence_of[self.row_tokens]
        self.row_lengths = self.atoms.lengths[self.row_pairs]
        self.row_cells = offsets_of(self.row_lengths)
        self.size = int(self.row_cells[-1])

    @cached_property
    def cell_sources(self) -> Ints:
        return np.repeat(self.row_tokens, self.row_lengths)

    @cached_property
    def cell_targets(self) -> Ints:
        return self.token_of[ranges(self.atoms.offsets[self.row_pairs], self.row_lengths)]

    @cached_property
    def starts_token(self) -> Flags:
        return np.asarray(np.diff(self.token_of, prepend=-1) > 0)

    def rows_of(self, pair: int) -> slice:
        return slice(*np.searchsorted(self.row_pairs, [pair, pair + 1]))

    def links(self, chosen: Flags) -> Links:
        """The tokens of the chosen cells."""
        pairs = np.unique(np.c_[self.cell_sources[chosen], self.cell_targets[chosen]], axis=0)
        return Links(pairs[:, 0], pairs[:, 1])


def as_bytes(scores: Floats) -> Ints:
    """Values from 0 to 1, in a byte each."""
    return np.asarray(np.rint(scores.clip(0, 1) * 255), np.uint8)


def cell_scores_table(cell_scores: Mapping[str, Floats]) -> pa.Table:
    return pa.table({kind: as_bytes(scores) for kind, scores in cell_scores.items()})


def read_cell_scores(table: pa.Table) -> dict[str, Floats]:
    return {name: table[name].to_numpy().astype(np.float32) / 255 for name in table.column_names}


def split_into_atoms(side: Side) -> tuple[Side, Ints]:
    if not any(map(UNSPACED.search, side.texts)):
        return side, np.arange(len(side.bounds))
    tokens = zip(side.sentence_of.tolist(), side.bounds.tolist(), strict=True)
    parts = [atom_bounds(side.texts[sentence], *bounds) for sentence, bounds in tokens]
    counts = [len(part) for part in parts]
    bounds = np.array([atom for part in parts for atom in part], np.int32)
    atoms = Side(side.texts, offsets_of(counts)[side.offsets], bounds)
    return atoms, np.repeat(np.arange(len(parts)), counts)
