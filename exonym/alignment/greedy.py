"""Algorithm 1 of LSP-Align: greedy word alignment by distance."""

import numpy as np

from exonym.text.arrays import Flags, Floats, kernel


@kernel
def greedy_links(distances: Floats) -> Flags:
    """Take pairs by rising distance, and link two free words.

    Until the difference in length is used up, a free word of the longer sentence may also join
    a word that is already linked. Ties go to the earlier pair.
    """
    rows, columns = distances.shape
    links = np.zeros((rows, columns), np.bool_)
    row_taken, column_taken = np.zeros(rows, np.bool_), np.zeros(columns, np.bool_)
    spare = abs(rows - columns)
    for cell in np.argsort(distances.ravel(), kind="mergesort"):
        row, column = cell // columns, cell % columns
        if row_taken[row] or column_taken[column]:
            longer_is_taken = row_taken[row] if rows > columns else column_taken[column]
            if spare == 0 or longer_is_taken:
                continue
            spare -= 1
        links[row, column] = row_taken[row] = column_taken[column] = True
    return links
