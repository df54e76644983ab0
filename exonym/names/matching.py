"""Scoring every query against every candidate."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np

from exonym.names.lattice import DELETE, END, INSERT, MATCH, Odds
from exonym.names.pair_hmm import PairHmm
from exonym.names.readings import Readings, name_log_odds
from exonym.text.arrays import Floats, Ints, kernel

_LANES = 32
_SCORES_AT_ONCE = 2_000_000


def score_all(
    hmm: PairHmm, queries: Sequence[str], candidates: Sequence[str], threads: int = 1
) -> Iterator[Floats]:
    """Forward log-odds: a row of all the candidates for each query, in bounded memory."""
    rights = Readings.of(candidates, hmm.right)
    by_length = np.argsort(np.diff(rights.spelled.offsets), kind="stable")

    def score(chunk: Sequence[str]) -> Floats:
        odds = _forward_in_lanes(hmm.odds, Readings.of(chunk, hmm.left), rights, by_length)
        with np.errstate(all="ignore"):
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


def best_first(scores: Floats, top: int) -> Ints:
    chosen = np.argpartition(-scores, top)[:top] if top < len(scores) else np.arange(len(scores))
    return chosen[np.lexsort((chosen, -scores[chosen]))]


@kernel
def _forward_in_lanes(
    odds: Odds, queries: Readings, candidates: Readings, by_length: Ints
) -> Floats:
    """Candidates of like length go through Forward side by side, one in each vector lane."""
    step, last_step = odds.transitions, odds.transitions.copy()
    last_step[:, MATCH] = step[:, END]  # from the last row, the only way on is to end
    lefts, rights = queries.spelled, candidates.spelled
    totals = np.zeros((candidates.names, queries.names))  # so that each lane writes in a line
    for first in range(0, len(by_length), _LANES):
        block = by_length[first : first + _LANES]
        lengths = rights.offsets[block + 1] - rights.offsets[block]
        size = (lengths[-1] + 1) * _LANES
        symbols = np.zeros(size, np.int64)  # column by column, with a blank column first
        for lane in range(len(block)):
            for j in range(lengths[lane]):
                symbols[(j + 1) * _LANES + lane] = rights.symbols[rights.offsets[block[lane]] + j]
        owners, weights = candidates.owners[block], candidates.weights[block]
        inserts = odds.insert[symbols]
        matches = np.empty((len(odds.delete), size))
        is_filled = np.zeros(len(odds.delete), np.bool_)
        rows = np.zeros((4, 3, size + _LANES))
        start, top, one, other = rows[0], rows[1], rows[2], rows[3]
        start[MATCH, :_LANES] = 1
        _fill_row(step, np.ones(size), 0.0, inserts, start, top)
        for query in range(len(queries.owners)):
            above, end = top, lefts.offsets[query + 1]
            for i in range(lefts.offsets[query], end):
                symbol = lefts.symbols[i]
                if not is_filled[symbol]:
                    for k in range(size):
                        matches[symbol, k] = odds.match[symbol, symbols[k]]
                    is_filled[symbol] = True
                onward = last_step if i == end - 1 else step
                _fill_row(onward, matches[symbol], odds.delete[symbol], inserts, above, one)
                above, one, other = one, other, one
            for lane in range(len(block)):
                total = above[MATCH, (lengths[lane] + 1) * _LANES + lane] * weights[lane]
                totals[owners[lane], queries.owners[query]] += total * queries.weights[query]
    return totals.T.copy()


@kernel
def _fill_row(
    step: Floats, matches: Floats, delete: float, inserts: Floats, above: Floats, row: Floats
) -> None:
    """A cell holds what flows from it into each state. A column of zeros comes first."""
    mm, md, mi = step[MATCH, MATCH], step[MATCH, DELETE], step[MATCH, INSERT]
    dm, dd, di = step[DELETE, MATCH], step[DELETE, DELETE], step[DELETE, INSERT]
    im, id_, ii = step[INSERT, MATCH], step[INSERT, DELETE], step[INSERT, INSERT]
    for k in range(len(matches)):
        matched = matches[k] * above[MATCH, k]
        deleted = delete * above[DELETE, k + _LANES]
        inserted = inserts[k] * row[INSERT, k]
        row[MATCH, k + _LANES] = mm * matched + dm * deleted + im * inserted
        row[DELETE, k + _LANES] = md * matched + dd * deleted + id_ * inserted
        row[INSERT, k + _LANES] = mi * matched + di * deleted + ii * inserted
