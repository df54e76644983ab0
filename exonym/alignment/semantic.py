"""The semantic signal, from a multilingual encoder."""

from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np

from exonym.alignment.greedy import greedy_links
from exonym.alignment.links import Links
from exonym.arrays import Flags, Floats, Ints
from exonym.corpus.bitext import Bitext, Side
from exonym.neural.network import Network, Reading

_TEXTS_AT_ONCE = 400  # bounds the vectors in memory


class WordEncoder(Protocol):
    def encode(self, words: Sequence[str]) -> Floats:
        """One vector for each word, out of context."""
        ...


class NetworkWordEncoder:
    def __init__(self, network: Network, batch_tokens: int) -> None:
        self.network, self.batch_tokens = network, batch_tokens

    def encode(self, words: Sequence[str]) -> Floats:
        readings = self.network.read(words, self.batch_tokens)
        return np.stack([reading.summary for reading in readings])


def unit(vectors: Floats) -> Floats:
    lengths: Floats = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.maximum(lengths, 1e-9)


def align_word_vectors(bitext: Bitext, encoder: WordEncoder) -> Links:
    """Algorithm 1 over the cosine distances of Eq. 1."""

    def vectors(side: Side) -> tuple[Floats, Ints]:
        words, ids = side.vocabulary(fold=False)
        step = 10 * _TEXTS_AT_ONCE
        parts = [encoder.encode(words[i : i + step]) for i in range(0, len(words), step)]
        return unit(np.concatenate(parts)), ids

    def matrices() -> Iterator[tuple[int, Flags]]:
        (source, source_ids), (target, target_ids) = vectors(bitext.source), vectors(bitext.target)
        for pair in range(len(bitext)):
            left = source[source_ids[bitext.source.span(pair)]]
            right = target[target_ids[bitext.target.span(pair)]]
            yield pair, greedy_links(1 - left @ right.T)

    return Links.from_matrices(bitext, matrices() if len(bitext) else [])


def align_in_context(bitext: Bitext, pairs: Ints, network: Network, batch_tokens: int) -> Links:
    """Link the word pieces that are each other's best match."""

    def matrices() -> Iterator[tuple[int, Flags]]:
        for pair, left, right in read_pairs(bitext, pairs, network, batch_tokens):
            if not len(left.outputs) or not len(right.outputs):
                continue
            cosines = unit(left.outputs) @ unit(right.outputs).T
            best = (cosines == cosines.max(0)) & (cosines == cosines.max(1, keepdims=True))
            rows = overlaps(bitext.source.bounds[bitext.source.span(pair)], left.bounds)
            columns = overlaps(bitext.target.bounds[bitext.target.span(pair)], right.bounds)
            yield pair, rows @ best @ columns.T

    return Links.from_matrices(bitext, matrices())


def read_pairs(
    bitext: Bitext, pairs: Ints, network: Network, batch_tokens: int
) -> Iterator[tuple[int, Reading, Reading]]:
    # Pairs of like length are read together, which fills the batches.
    ordered = sorted(pairs.tolist(), key=lambda pair: len(bitext.source.texts[pair]))
    for first in range(0, len(ordered), _TEXTS_AT_ONCE // 2):
        chunk = ordered[first : first + _TEXTS_AT_ONCE // 2]
        texts = [side.texts[pair] for pair in chunk for side in (bitext.source, bitext.target)]
        readings = network.read(texts, batch_tokens)
        yield from zip(chunk, readings[0::2], readings[1::2], strict=True)


def overlaps(tokens: Ints, pieces: Ints) -> Flags:
    """Which word pieces share a character with each token."""
    return (tokens[:, :1] < pieces[:, 1]) & (pieces[:, 0] < tokens[:, 1:])
