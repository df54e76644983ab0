"""Scoring every query against every candidate."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np

from exonym.arrays import Floats, Ints, kernel
from exonym.names.alphabet import Spelled
from exonym.names.lattice import DELETE, END, INSERT, MATCH, Odds
from exonym.names.pair_hmm import PairHmm
from exonym.names.readings import Readings, name_log_odds

_LANES = 32
_SCORES_AT_ONCE = 2_000_000


def score_all(
    hmm: PairHmm, queries: Sequence[str], candidates: Sequence[str], threads: int = 1
) -> Iterator[Floats]:
    """Forward log-odds: a row of all the candidates for each query, in bounded memory."""
    right_readings = Readings.of(candidates, hmm.right)
    rights = hmm.right.spell(right_readings.texts)
    by_length = np.argsort(np.diff(rights.offsets), kind="stable")

    def score(chunk: Sequence[str]) -> Floats:
        left_readings = Readings.of(chunk, hmm.left)
        odds = _forward_in_lanes(hmm.odds, hmm.left.spell(left_readings.texts), rights, by_length)
        with np.errstate(all="ignore"):
            for axis, readings in enumerate((left_readings, right_readings)):
                odds *= np.expand_dims(np.exp(readings.log_weights), 1 - axis)
                odds = _sum_runs(odds, readings.firsts, axis)
            scores: Floats = np.log(odds)
        for query, candidate in np.argwhere(~(abs(scores) < 690)):  # past a float's range
            pair = chunk[query], candidates[candidate]
            scores[query, candidate] = name_log_odds(hmm, [pair])[0]
        return scores

    size = max(8, min(_SCORES_AT_ONCE // max(len(candidates), 1), -(-len(queries) // threads)))
    chunks = (queries[first : first + size] for first in range(0, len(queries), size))
    with ThreadPoolExecutor(threads) as pool:
        while wave := list(islice(chunks, threads)):
            for scores in pool.map(score, wave):
                yield from scores


def _sum_runs(values: Floats, firsts: Ints, axis: int) -> Floats:
    """As `np.add.reduceat`, but quick where most runs hold one value."""
    sums = values.take(firsts, axis)
    lengths = np.diff(firsts, append=values.shape[axis])
    for extra in range(1, lengths.max(initial=1)):
        longer = np.flatnonzero(lengths > extra)
        sums[(slice(None),) * axis + (longer,)] += values.take(firsts[longer] + extra, axis)
    return sums


def best_first(scores: Floats, top: int) -> Ints:
    chosen = np.argpartition(-scores, top)[:top] if top < len(scores) else np.arange(len(scores))
    return chosen[np.lexsort((chosen, -scores[chosen]))]


@kernel
def _forward_in_lanes(odds: Odds, lefts: Spelled, rights: Spelled, by_length: Ints) -> Floats:
    """Candidates of like length go through Forward side by side, one in each vector lane."""
    step = odds.transitions
    totals = np.empty((len(lefts.offsets) - 1, len(by_length)))
    for first in range(0, len(by_length), _LANES):
        block = by_length[first : first + _LANES]
        lengths = rights.offsets[block + 1] - rights.offsets[block]
        size = (lengths[-1] + 1) * _LANES
        symbols = np.zeros(size, np.int64)  # column by column, with a blank column first
        for lane in range(len(block)):
            for j in range(lengths[lane]):
                symbols[(j + 1) * _LANES + lane] = rights.symbols[rights.offsets[block[lane]] + j]
        inserts = odds.insert[symbols]
        matches = np.empty((len(odds.delete), size))
        is_filled = np.zeros(len(odds.delete), np.bool_)
        top, one, other = np.zeros((3, size)), np.zeros((3, size)), np.zeros((3, size))
        top[MATCH, :_LANES] = 1
        _insert_along(step, inserts, top)
        for query in range(len(totals)):
            above = top
            for symbol in lefts.symbols[lefts.offsets[query] : lefts.offsets[query + 1]]:
                if not is_filled[symbol]:
                    for k in range(size):
                        matches[symbol, k] = odds.match[symbol, symbols[k]]
                    is_filled[symbol] = True
                _step_down(step, matches[symbol], odds.delete[symbol], above, one)
                _insert_along(step, inserts, one)
                above, one, other = one, other, one
            for lane in range(len(block)):
                total = 0.0
                for state in range(3):
                    total += above[state, lengths[lane] * _LANES + lane] * step[state, END]
                totals[query, block[lane]] = total
    return totals


@kernel
def _step_down(step: Floats, matches: Floats, delete: float, above: Floats, row: Floats) -> None:
    m, x, y = above[MATCH], above[DELETE], above[INSERT]
    a, b, c = (
        step[MATCH, DELETE] * delete,
        step[DELETE, DELETE] * delete,
        step[INSERT, DELETE] * delete,
    )
    deleted, matched, emitted = row[DELETE], row[MATCH, _LANES:], matches[_LANES:]
    for k in range(len(deleted)):
        deleted[k] = a * m[k] + b * x[k] + c * y[k]
    a, b, c = step[MATCH, MATCH], step[DELETE, MATCH], step[INSERT, MATCH]
    for k in range(len(matched)):
        matched[k] = emitted[k] * (a * m[k] + b * x[k] + c * y[k])


@kernel
def _insert_along(step: Floats, inserts: Floats, row: Floats) -> None:
    m, x, y = row[MATCH], row[DELETE], row[INSERT]
    a, b, c = step[MATCH, INSERT], step[DELETE, INSERT], step[INSERT, INSERT]
    for k in range(len(y) - _LANES):
        y[k + _LANES] = inserts[k + _LANES] * (a * m[k] + b * x[k] + c * y[k])
