"""Forward, Backward and Viterbi over the pair-HMM's lattice.

A path starts as if from the match state. Emissions come in as odds against a letter model, which
keeps the numbers near 1, and each row is rescaled, so that long names do not underflow.
"""

from typing import NamedTuple

import numpy as np

from exonym.text.arrays import Floats, Ints, kernel

MATCH, DELETE, INSERT, END = range(4)


class Odds(NamedTuple):
    """Delete emits a left symbol alone, and insert a right symbol alone."""

    transitions: Floats  # from match, delete, insert; to those and the end
    match: Floats
    delete: Floats
    insert: Floats


@kernel
def fill_forward(odds: Odds, left: Ints, right: Ints, starts: Floats) -> tuple[Floats, Floats]:
    """The Forward table, and what each row was divided by. A path may start at column `j`
    with the weight `starts[j]`."""
    step = odds.transitions
    table = np.zeros((len(left) + 1, len(right) + 1, 3))
    scales = np.ones(len(left) + 1)
    table[0, : len(starts), MATCH] = starts
    for i in range(len(left) + 1):
        peak = 1e-300
        for j in range(len(right) + 1):
            if i and j:
                table[i, j, MATCH] = odds.match[left[i - 1], right[j - 1]] * _into(
                    MATCH, step, table, i - 1, j - 1
                )
            if i:
                table[i, j, DELETE] = odds.delete[left[i - 1]] * _into(
                    DELETE, step, table, i - 1, j
                )
            if j:
                table[i, j, INSERT] = odds.insert[right[j - 1]] * _into(
                    INSERT, step, table, i, j - 1
                )
            peak = max(peak, table[i, j, MATCH], table[i, j, DELETE])
        if not 1e-20 < peak < 1e20:
            scales[i] = peak
            table[i] /= peak
    return table, scales


@kernel
def _into(state: int, step: Floats, table: Floats, i: int, j: int) -> float:
    total = table[i, j, MATCH] * step[MATCH, state]
    total += table[i, j, DELETE] * step[DELETE, state] + table[i, j, INSERT] * step[INSERT, state]
    return float(total)


@kernel
def end_mass(odds: Odds, table: Floats, j: int) -> float:
    """The paths that have used all the left symbols, and end at column `j`."""
    mass: float = _into(END, odds.transitions, table, len(table) - 1, j)
    return mass


@kernel
def fill_backward(
    odds: Odds, left: Ints, right: Ints, ends: Floats, scales: Floats
) -> tuple[Floats, Floats]:
    """The Backward table, on Forward's scales. `ends[j]` weighs an end at column `j`.

    With it comes the weight of all the ways on from each cell, by the state that comes next.
    """
    step, matches, deletes, inserts = odds
    rows, columns = len(left), len(right)
    table, onward = np.zeros((rows + 1, columns + 1, 3)), np.empty((rows + 1, columns + 1, 3))
    for i in range(rows, -1, -1):
        shrink = 1 / scales[i + 1] if i < rows else 0.0
        for j in range(columns, -1, -1):
            match = delete = insert = 0.0
            if i < rows:
                delete = deletes[left[i]] * table[i + 1, j, DELETE] * shrink
            if i < rows and j < columns:
                match = matches[left[i], right[j]] * table[i + 1, j + 1, MATCH] * shrink
            if j < columns:
                insert = inserts[right[j]] * table[i, j + 1, INSERT]
            onward[i, j, MATCH], onward[i, j, DELETE], onward[i, j, INSERT] = match, delete, insert
            end = ends[j] if i == rows else 0.0
            for state in range(3):
                table[i, j, state] = (
                    step[state, MATCH] * match
                    + step[state, DELETE] * delete
                    + step[state, INSERT] * insert
                    + step[state, END] * end
                )
    return table, onward


@kernel
def forward(odds: Odds, left: Ints, right: Ints) -> float:
    """The log of the sum over all alignments, computed without logs."""
    table, scales = fill_forward(odds, left, right, np.ones(1))
    total: float = np.log(end_mass(odds, table, len(right))) + np.log(scales).sum()
    return total


@kernel
def viterbi(odds: Odds, left: Ints, right: Ints) -> float:
    """The log of the best alignment, computed without logs."""
    step = odds.transitions
    row, log_scale = np.zeros((len(right) + 1, 3)), 0.0
    for i in range(len(left) + 1):
        above, row = row, np.zeros((len(right) + 1, 3))
        row[0, MATCH] = i == 0
        for j in range(len(right) + 1):
            for state in range(3):
                if i and j:
                    path = above[j - 1, state] * step[state, MATCH]
                    row[j, MATCH] = max(row[j, MATCH], path * odds.match[left[i - 1], right[j - 1]])
                if i:
                    path = above[j, state] * step[state, DELETE]
                    row[j, DELETE] = max(row[j, DELETE], path * odds.delete[left[i - 1]])
                if j:
                    path = row[j - 1, state] * step[state, INSERT]
                    row[j, INSERT] = max(row[j, INSERT], path * odds.insert[right[j - 1]])
        peak = row.max()
        row /= peak
        log_scale += np.log(peak)
    return float(np.log((row[-1] * step[:, END]).max()) + log_scale)


@kernel
def fill_in_logs(logs: Odds, left: Ints, right: Ints, best_only: bool) -> tuple[Floats, float]:
    """Forward's table and result in logs, or Viterbi's with `best_only`."""
    table = np.full((len(left) + 1, len(right) + 1, 3), -np.inf)
    table[0, 0, MATCH] = 0

    def into(state: int, i: int, j: int) -> float:
        total = -np.inf
        for source in range(3):
            path = table[i, j, source] + logs.transitions[source, state]
            total = max(total, path) if best_only else np.logaddexp(total, path)
        return total

    for i in range(len(left) + 1):
        for j in range(len(right) + 1):
            if i and j:
                table[i, j, MATCH] = logs.match[left[i - 1], right[j - 1]] + into(
                    MATCH, i - 1, j - 1
                )
            if i:
                table[i, j, DELETE] = logs.delete[left[i - 1]] + into(DELETE, i - 1, j)
            if j:
                table[i, j, INSERT] = logs.insert[right[j - 1]] + into(INSERT, i, j - 1)
    return table, into(END, len(left), len(right))


@kernel
def best_path(logs: Odds, left: Ints, right: Ints) -> list[int]:
    """The states of the Viterbi alignment."""
    table, _ = fill_in_logs(logs, left, right, True)
    i, j, state = len(left), len(right), END
    path = []
    while i or j:
        following, state = state, MATCH
        for other in (DELETE, INSERT):
            gain = logs.transitions[other, following] - logs.transitions[state, following]
            if table[i, j, other] + gain > table[i, j, state]:
                state = other
        path.append(state)
        i, j = i - (state != INSERT), j - (state != DELETE)
    return path[::-1]
