"""The paper's semantic signal: one vector for each word type."""

from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np

from exonym.alignment.greedy import greedy_links
from exonym.alignment.links import Links
from exonym.corpus.bitext import Bitext, Side
from exonym.neural.network import Network
from exonym.text.arrays import Flags, Floats, Ints

_WORDS_AT_ONCE = 4000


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
        words, ids = side.spellings
        step = _WORDS_AT_ONCE
        parts = [encoder.encode(words[i : i + step]) for i in range(0, len(words), step)]
        return unit(np.concatenate(parts)), ids

    def matrices() -> Iterator[tuple[int, Flags]]:
        (source, source_ids), (target, target_ids) = vectors(bitext.source), vectors(bitext.target)
        for pair in range(len(bitext)):
            left = source[source_ids[bitext.source.span(pair)]]
            right = target[target_ids[bitext.target.span(pair)]]
            yield pair, greedy_links(1 - left @ right.T)

    return Links.from_matrices(bitext, matrices() if len(bitext) else [])
