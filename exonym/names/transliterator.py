"""A name's best spellings: the speller proposes them, and more context ranks them."""

import heapq
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, pairwise
from operator import itemgetter

import numpy as np
import regex

from exonym.names.kneser_ney import Gram, KneserNey, grams_of
from exonym.names.pair_hmm import PairHmm, Pairs
from exonym.names.transliteration import Speller, Unit, units_of
from exonym.text.case import fold_case
from exonym.text.romanise import romanise
from exonym.text.scripts import LATIN

_BEAM = 12
_PROPOSED = 20
_LETTER_ORDER = 5
# Of the speller, the letters around each unit, the written letters alone, the pair-HMM and the
# length. They were fitted as a softmax over the proposals, on held-out words of mined lexicons.
_WEIGHTS = np.array([0.34, 0.38, 0.24, 0.13, 0.7])
_WORD_START = regex.compile(r"(?<=^|[\s(·-]|\b\p{L}['’])\p{Ll}")


class Transliterator:
    """Spells left names as right ones, or the other way with `reverse`.

    If its examples are single words, it spells word by word, and `word_gap` is what the right side
    writes between them.
    """

    def __init__(self, hmm: PairHmm, examples: Pairs, word_gap: str, reverse: bool) -> None:
        self._hmm, self._order = hmm, -1 if reverse else 1
        self._read_gap, self._written_gap = (" ", word_gap)[:: self._order]
        written = [pair[not reverse] for pair in examples]
        self._is_capitalised = 2 * sum(name[0].isupper() for name in written) > len(written)
        self._alphabet = (hmm.left if reverse else hmm.right).letters
        is_latin = [bool(LATIN.search(text)) for text in written or self._alphabet]
        self._writes_latin = 2 * sum(is_latin) >= len(is_latin)
        folded = [
            (fold_case(left), fold_case(right))
            for (left, right), name in zip(examples, written, strict=True)
            if self._writes_latin or not LATIN.search(name)  # a copy would teach it to copy
        ]
        self._read_letters = set("".join(pair[reverse] for pair in folded))
        aligned = [[(b, a) for a, b in own] if reverse else own for own in hmm.align(folded)]
        units = list(map(units_of, _with_insertions_placed(aligned)))
        self._nearest = cache(self._nearest_letter)
        self._speller = Speller(units, self._unlearned)
        self._in_context = KneserNey(gram for own in units for gram in _among_letters(own))
        self._letters = KneserNey(gram for pair in folded for gram in _grams(pair[not reverse]))

    def spell(self, name: str, top: int) -> list[tuple[str, float]]:
        """The `top` best spellings, each with the log of its share among those proposed."""
        name = fold_case(name)
        if not self._writes_latin:  # an é that was never seen is read as e
            name = LATIN.sub(lambda c: c[0] if c[0] in self._read_letters else romanise(c[0]), name)
        gaps = {"-": "-", " ": self._written_gap, self._read_gap: self._written_gap}
        parts = [name]
        if " " not in self._read_letters:
            parts = re.split(f"({'|'.join(map(re.escape, gaps))})", name)
        best = [("", 0.0)]
        for part in filter(None, parts):
            own = [(gaps[part], 0.0)] if part in gaps else self._ranked(part, top)
            joined = ((a + b, x + y) for a, x in best for b, y in own)
            best = heapq.nlargest(top, joined, itemgetter(1))
        if self._is_capitalised:
            return [(_WORD_START.sub(lambda c: c[0].title(), text), score) for text, score in best]
        return best

    def _ranked(self, word: str, top: int) -> list[tuple[str, float]]:
        proposed = self._speller.spell(word, max(_PROPOSED, top), max(_BEAM, top))
        texts = [spelling.text for spelling in proposed]
        if len(texts) == 1:
            return [(texts[0], 0.0)]
        scores = _WEIGHTS @ np.array(
            [
                [spelling.score for spelling in proposed],
                [self._in_context.total(_among_letters(spelling.units)) for spelling in proposed],
                [self._letters.total(_grams(text)) for text in texts],
                self._by_hmm(word, texts),
                [len(text) for text in texts],
            ]
        )
        scores -= np.logaddexp.reduce(scores)
        return heapq.nlargest(top, zip(texts, scores.tolist(), strict=True), itemgetter(1))

    def _by_hmm(self, read: str, texts: Sequence[str]) -> list[float]:
        pairs = [(read, text)[:: self._order] for text in texts]
        scores: list[float] = self._hmm.log_probability([(a, b) for a, b in pairs]).tolist()
        return scores

    def _unlearned(self, letters: str) -> str:
        if self._writes_latin:
            return "".join(c if LATIN.match(c) else romanise(c) for c in letters)
        return LATIN.sub(lambda letter: self._nearest(letter[0]), letters)

    def _nearest_letter(self, letter: str) -> str:
        """The pair-HMM starts from romanisation, so it has an answer for a letter it never saw."""
        own = [c for c in self._alphabet if c.isalpha() and not LATIN.match(c)]
        return own[int(np.argmax(self._by_hmm(letter, own)))] if own else letter


def _with_insertions_placed(alignments: list[list[Unit]]) -> Iterator[list[Unit]]:
    """An inserted letter joins the next column if that predicts it better than the last does.

    So x ↔ кс is learned, and not a ↔ ак before x ↔ с.
    """
    columns = Counter(chain.from_iterable(alignments))
    neighbours = Counter(chain.from_iterable(map(pairwise, alignments)))
    for own in alignments:
        placed = own[:1]
        for i, column in enumerate(own[1:], 1):
            inserted, before = own[i - 1], own[max(i - 2, 0)]
            if column[0] and not inserted[0]:
                forward = neighbours[inserted, column] / (columns[column] + 1)
                if forward > neighbours[before, inserted] / (columns[before] + 1):
                    column = column[0], placed.pop()[1] + column[1]
            placed.append(column)
        yield placed


def _grams(text: str) -> Iterator[Gram]:
    return grams_of(text, _LETTER_ORDER, "")


def _among_letters(units: Sequence[Unit]) -> Iterator[Gram]:
    """Each unit with the letters read around it, the nearest last. The speller looks only back."""
    word, i = "\n\n" + "".join(read for read, _ in units) + "\n\n\n", 2
    for unit in units:
        yield word[i + 3], word[i - 2], word[i + 2], word[i - 1], word[i + 1], word[i], unit
        i += len(unit[0])
