"""Grow-diag-final-and (Koehn et al., 2003)."""

import numpy as np

from exonym.alignment.links import Links
from exonym.corpus.bitext import Bitext
from exonym.text.arrays import Flags, Ints, kernel

_NEIGHBOURS = ((-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))


def symmetrise(bitext: Bitext, forward: Ints, reverse: Ints) -> Links:
    """`forward` has each target token's source position, or -1; `reverse` is the other way."""
    source, target = bitext.source, bitext.target
    matrices = (
        (pair, grow_diag_final_and(forward[target.span(pair)], reverse[source.span(pair)]))
        for pair in range(len(bitext))
    )
    return Links.from_matrices(bitext, matrices)


@kernel
def grow_diag_final_and(forward: Ints, reverse: Ints) -> Flags:
    rows, columns = len(reverse), len(forward)
    links = np.zeros((rows, columns), np.bool_)
    row_taken, column_taken = np.zeros(rows, np.bool_), np.zeros(columns, np.bool_)
    for j in range(columns):
        if forward[j] >= 0 and reverse[forward[j]] == j:
            links[forward[j], j] = row_taken[forward[j]] = column_taken[j] = True
    growing = True
    while growing:
        growing = False
        for row in range(rows):
            for column in range(columns):
                if not links[row, column]:
                    continue
                for down, right in _NEIGHBOURS:
                    i, j = row + down, column + right
                    if not (0 <= i < rows and 0 <= j < columns):
                        continue
                    in_union = forward[j] == i or reverse[i] == j
                    if in_union and not (row_taken[i] and column_taken[j]):
                        links[i, j] = row_taken[i] = column_taken[j] = growing = True
    for j in range(columns):
        if forward[j] >= 0 and not row_taken[forward[j]] and not column_taken[j]:
            links[forward[j], j] = row_taken[forward[j]] = column_taken[j] = True
    for i in range(rows):
        if reverse[i] >= 0 and not row_taken[i] and not column_taken[reverse[i]]:
            links[i, reverse[i]] = row_taken[i] = column_taken[reverse[i]] = True
    return links
