"""The contextual semantic signal, from an encoder's lower layers.

A pair's scores rest on that pair alone, so they are stored by its hash.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from exonym.alignment.grid import Grid, as_bytes, split_into_atoms
from exonym.alignment.semantic.word_vectors import unit
from exonym.corpus.bitext import Bitext
from exonym.neural.network import Network, Reading
from exonym.text.arrays import Floats, Ints

CELL_SCORES = ("cosine", "forward", "backward", "mutual")
# Bytes: a pair's scores by kind, token and atom, and its two sentences' vectors.
NOT_ENCODED = pa.schema({"scores": pa.binary(), "vectors": pa.binary()}).empty_table()
_PAIRS_AT_ONCE = 400  # bounds the vectors in memory
_SHARPNESS = 2.2  # of the softmax, in standard deviations of the cosines
_LEAST_SPREAD = 0.03  # the cosines of a very short pair hardly differ
_HIGHEST_SCORE = 6  # in standard deviations; cell scores are stored from 0 to 1
_NEGATIVES = 200
_LEAST_NEGATIVES = 4


def encode_pairs(bitext: Bitext, network: Network, batch_tokens: int) -> pa.Table:
    """A row for each pair. It is empty if the encoder finds nothing to read on one side."""
    source, atoms = bitext.source, split_into_atoms(bitext.target)[0]
    scores, vectors = [b""] * len(bitext), [b""] * len(bitext)
    for pair, left, right in _read_pairs(bitext, network, batch_tokens):
        if len(left.outputs) and len(right.outputs):
            in_tokens = _overlaps(source.bounds[source.span(pair)], left.bounds)
            in_atoms = _overlaps(atoms.bounds[atoms.span(pair)], right.bounds)
            pieces = unit(left.outputs.astype(np.float32)), unit(right.outputs)
            scores[pair] = as_bytes(_scores(*pieces, in_tokens, in_atoms)).tobytes()
            vectors[pair] = np.array([side.mean(axis=0) for side in pieces], "<f2").tobytes()
    return pa.table([scores, vectors], schema=NOT_ENCODED.schema)


def scores_in_grid(grid: Grid, pairs: Ints, encoded: pa.Table) -> tuple[dict[str, Floats], Floats]:
    """The `CELL_SCORES`, and how alike each pair's sentences are: NaN if it was not encoded."""
    cell_scores, source = np.zeros((len(CELL_SCORES), grid.size), np.float32), grid.bitext.source
    sentences = {}
    for pair, scores, vectors in zip(pairs.tolist(), *encoded.to_pydict().values(), strict=True):
        if scores:
            rows = grid.rows_of(pair)
            own = np.frombuffer(scores, np.uint8).reshape(
                len(CELL_SCORES), source.lengths[pair], -1
            )
            own = own[:, grid.row_tokens[rows] - source.offsets[pair]]
            cells = slice(grid.row_cells[rows.start], grid.row_cells[rows.stop])
            cell_scores[:, cells] = own.reshape(len(CELL_SCORES), -1) / 255
            sentences[pair] = np.frombuffer(vectors, "<f2").reshape(2, -1)
    likeness = np.full(len(grid.bitext), np.nan, np.float32)
    if len(sentences) >= _LEAST_NEGATIVES:
        likeness[list(sentences)] = _against_negatives(np.array([*sentences.values()], np.float32))
    return dict(zip(CELL_SCORES, cell_scores, strict=True)), likeness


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
    bitext: Bitext, network: Network, batch_tokens: int
) -> Iterator[tuple[int, Reading, Reading]]:
    # Pairs of like length are read together, which fills the batches.
    ordered = sorted(range(len(bitext)), key=lambda pair: len(bitext.source.texts[pair]))
    for first in range(0, len(ordered), _PAIRS_AT_ONCE):
        chunk = ordered[first : first + _PAIRS_AT_ONCE]
        english = network.read_once([bitext.source.texts[pair] for pair in chunk], batch_tokens)
        other = network.read([bitext.target.texts[pair] for pair in chunk], batch_tokens)
        yield from zip(chunk, english, other, strict=True)


def _overlaps(tokens: Ints, pieces: Ints) -> Floats:
    """Which word pieces share a character with each token."""
    return ((tokens[:, :1] < pieces[:, 1]) & (pieces[:, 0] < tokens[:, 1:])).astype(np.float32)
