"""The contextual semantic signal, from an encoder's lower layers."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from exonym.alignment.grid import Grid
from exonym.alignment.semantic.word_vectors import unit
from exonym.corpus.bitext import Bitext
from exonym.neural.network import Network, Reading
from exonym.text.arrays import Floats, Ints

CELL_SCORES = ("cosine", "forward", "backward", "mutual")
_PAIRS_AT_ONCE = 400  # bounds the vectors in memory
_SHARPNESS = 2.2  # of the softmax, in standard deviations of the cosines
_LEAST_SPREAD = 0.03  # the cosines of a very short pair hardly differ
_HIGHEST_SCORE = 6  # in standard deviations; cell scores are stored from 0 to 1
_NEGATIVES = 200
_LEAST_NEGATIVES = 4


@dataclass
class SemanticScores:
    cell_scores: dict[str, Floats]
    likeness: Floats  # of each pair's two sentences, in standard scores; NaN if not measured


def score_in_context(
    grid: Grid, pairs: Ints, network: Network, batch_tokens: int
) -> SemanticScores:
    bitext = grid.bitext
    cell_scores = np.zeros((len(CELL_SCORES), grid.size), np.float32)
    sentences = {}
    for pair, left, right in _read_pairs(bitext, pairs, network, batch_tokens):
        if not len(left.outputs) or not len(right.outputs):
            continue
        source, rows = bitext.source.span(pair), grid.rows_of(pair)
        tokens = _overlaps(bitext.source.bounds[source], left.bounds)
        atoms = _overlaps(grid.atoms.bounds[grid.atoms.span(pair)], right.bounds)
        pieces = unit(left.outputs.astype(np.float32)), unit(right.outputs)
        scores = _scores(pieces[0], pieces[1], tokens, atoms)[
            :, grid.row_tokens[rows] - source.start
        ]
        cells = slice(grid.row_cells[rows.start], grid.row_cells[rows.stop])
        cell_scores[:, cells] = scores.reshape(len(CELL_SCORES), -1)
        sentences[pair] = [side.mean(axis=0) for side in pieces]
    likeness = np.full(len(bitext), np.nan, np.float32)
    if len(sentences) >= _LEAST_NEGATIVES:
        likeness[list(sentences)] = _against_negatives(np.array(list(sentences.values())))
    return SemanticScores(dict(zip(CELL_SCORES, cell_scores, strict=True)), likeness)


def _scores(left: Floats, right: Floats, tokens: Floats, atoms: Floats) -> Floats:
    """One pair's cell scores. Cosines are standardised, so that any encoder gives one scale."""
    pieces = left @ right.T
    mutual = (pieces == pieces.max(0)) & (pieces == pieces.max(1, keepdims=True))
    cosines = unit(tokens @ left) @ unit(atoms @ right).T
    standard = (cosines - cosines.mean()) / max(float(cosines.std()), _LEAST_SPREAD)
    weights = np.exp(_SHARPNESS * (standard - standard.max())) + 1e-30
    return np.stack(
        [
            standard / _HIGHEST_SCORE,
            weights / weights.sum(1, keepdims=True),
            weights / weights.sum(0, keepdims=True),
            tokens @ mutual @ atoms.T > 0,
        ]
    )


def _against_negatives(sentences: Floats) -> Floats:
    """How much nearer each sentence is to its own translation than to the others."""
    vectors = unit(sentences - sentences.mean(axis=0))
    source, target = vectors[:, 0], vectors[:, 1]
    negatives = source @ target[:: len(target) // _NEGATIVES + 1].T
    middle = np.median(negatives)
    spread = max(1.48 * np.median(abs(negatives - middle)), 0.02)
    likeness: Floats = ((source * target).sum(axis=1) - middle) / spread
    return likeness


def _read_pairs(
    bitext: Bitext, pairs: Ints, network: Network, batch_tokens: int
) -> Iterator[tuple[int, Reading, Reading]]:
    # Pairs of like length are read together, which fills the batches.
    ordered = sorted(pairs.tolist(), key=lambda pair: len(bitext.source.texts[pair]))
    for first in range(0, len(ordered), _PAIRS_AT_ONCE):
        chunk = ordered[first : first + _PAIRS_AT_ONCE]
        english = network.read_once([bitext.source.texts[pair] for pair in chunk], batch_tokens)
        other = network.read([bitext.target.texts[pair] for pair in chunk], batch_tokens)
        yield from zip(chunk, english, other, strict=True)


def _overlaps(tokens: Ints, pieces: Ints) -> Floats:
    """Which word pieces share a character with each token."""
    return ((tokens[:, :1] < pieces[:, 1]) & (pieces[:, 0] < tokens[:, 1:])).astype(np.float32)
