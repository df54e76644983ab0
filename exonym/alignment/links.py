"""Links between source and target tokens."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from exonym.corpus.bitext import Bitext
from exonym.text.arrays import Flags, Ints, joined


@dataclass
class Links:
    """Tokens are numbered through the whole bitext, as in `Side`."""

    source: Ints
    target: Ints

    @classmethod
    def from_matrices(cls, bitext: Bitext, matrices: Iterable[tuple[int, Flags]]) -> Self:
        """Gather sentence pairs, each with a source-by-target matrix of its links."""
        sources, targets = [], []
        for pair, matrix in matrices:
            rows, columns = np.nonzero(matrix)
            sources.append(rows + bitext.source.offsets[pair])
            targets.append(columns + bitext.target.offsets[pair])
        return cls(joined(sources, np.int32), joined(targets, np.int32))

    def to_table(self) -> pa.Table:
        return pa.table({name: pa.array(value, pa.int32()) for name, value in vars(self).items()})

    @classmethod
    def from_table(cls, table: pa.Table) -> Self:
        return cls(table["source"].to_numpy(), table["target"].to_numpy())
