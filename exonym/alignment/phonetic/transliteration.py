"""The paper's phonetic signal: edit distance between transliterations."""

from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from exonym.alignment.greedy import greedy_links
from exonym.alignment.links import Links
from exonym.corpus.bitext import Bitext
from exonym.names.inputs import MAX_NAME_LENGTH
from exonym.names.pair_hmm import PairHmm, Pairs
from exonym.names.transliteration import Speller, units_of
from exonym.text.arrays import Flags, Floats
from exonym.text.case import fold_case
from exonym.text.romanise import romanise


class Transliterator(Protocol):
    def to_source(self, word: str) -> str: ...

    def to_target(self, word: str) -> str: ...


class Romaniser:
    """Spells a word of the translation in Latin letters, and leaves an English word as it is."""

    def to_source(self, word: str) -> str:
        return romanise(word)

    def to_target(self, word: str) -> str:
        return word


class LearnedTransliterator:
    """The spellers of a name model, with a narrow beam: every word type goes through them."""

    def __init__(self, hmm: PairHmm, examples: Pairs) -> None:
        alignments = list(hmm.align([(fold_case(a), fold_case(b)) for a, b in examples]))
        turned = ([(right, left) for left, right in alignment] for alignment in alignments)
        is_latin = [
            2 * sum(p[side].isascii() for p in examples) >= len(examples) for side in (0, 1)
        ]
        self.spellers = (
            Speller(map(units_of, alignments), romanise if examples and is_latin[1] else str),
            Speller(map(units_of, turned), romanise if is_latin[0] else str),
        )

    def to_source(self, word: str) -> str:
        return self._spell(self.spellers[1], word)

    def to_target(self, word: str) -> str:
        return self._spell(self.spellers[0], word)

    def _spell(self, speller: Speller, word: str) -> str:
        is_spoken = len(word) <= MAX_NAME_LENGTH and any(map(str.isalpha, word))
        return speller.spell(word, top=1, beam=2)[0].text if is_spoken else word


def phonetic_distances(
    source: Sequence[str],
    source_as_target: Sequence[str],
    target: Sequence[str],
    target_as_source: Sequence[str],
) -> Floats:
    """Eq. 2: the least of three edit distances, each over the longer word's length."""
    comparisons = ((source_as_target, target), (source, target_as_source), (source, target))
    scorer = Levenshtein.normalized_distance
    distances: Floats = np.minimum.reduce([cdist(a, b, scorer=scorer) for a, b in comparisons])
    return distances


def align_transliterations(bitext: Bitext, transliterator: Transliterator) -> Links:
    """Algorithm 1 over the distances of Eq. 2."""
    (source, source_ids), (target, target_ids) = bitext.source.words, bitext.target.words
    left = np.array([source, [transliterator.to_target(word) for word in source]], object)
    right = np.array([target, [transliterator.to_source(word) for word in target]], object)

    def matrices() -> Iterator[tuple[int, Flags]]:
        for pair in range(len(bitext)):
            rows = left[:, source_ids[bitext.source.span(pair)]].tolist()
            columns = right[:, target_ids[bitext.target.span(pair)]].tolist()
            yield pair, greedy_links(phonetic_distances(*rows, *columns))

    return Links.from_matrices(bitext, matrices())
