"""Between users' token lists and the text that the signals read."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from exonym.corpus.bitext import Names, Side
from exonym.corpus.cleaning import normalise
from exonym.corpus.formats.conll import Entity, Sentence
from exonym.text.scripts import UNSPACED

PLACEHOLDER = "_"
LEAST_CHANCE = 0.4  # a span raises F1 when its chance is over half of that F1


def side_of(sentences: Iterable[Sentence]) -> Side:
    """Join tokens into text, with no space where the script has none."""
    texts, bounds = [], []
    for sentence in sentences:
        text, own = "", list[int]()
        for token in sentence.tokens:
            clean = normalise(token) or PLACEHOLDER
            if text and not (UNSPACED.match(text[-1]) or UNSPACED.match(clean)):
                text += " "
            own += (len(text), len(text) + len(clean))
            text += clean
        texts.append(text)
        bounds.append(own)
    return Side.from_bounds(texts, bounds)


def names_of(side: Side, sentences: Sequence[Sentence]) -> Names:
    found = [
        (first + entity.start, first + entity.end, entity.type)
        for first, sentence in zip(side.offsets.tolist(), sentences, strict=False)
        for entity in sentence.entities
    ]
    start, end = (np.array([name[edge] for name in found], np.int64) for edge in (0, 1))
    texts = [side.cut(*name[:2]) for name in found]
    types = [name[2] for name in found]
    return Names(start, end, texts, types, [1.0] * len(found), types, [True] * len(found))


def without_overlaps(spans: Iterable[Entity]) -> list[Entity]:
    """The paper's runs can overlap, which IOB2 cannot say. The first one stays."""
    kept: list[Entity] = []
    for span in sorted(spans):
        if not kept or kept[-1].end <= span.start:
            kept.append(span)
    return kept


def labelled(side: Side, number: int, spans: Iterable[Entity]) -> Sentence:
    """A sentence's tokens with spans given by character. A token is split at a span's edge."""
    ordered, text = sorted(spans), side.texts[number]
    edges = sorted({edge for span in ordered for edge in span[:2]})
    bounds = [
        piece
        for start, end in side.bounds[side.span(number)].tolist()
        for piece in pairwise([start, *(edge for edge in edges if start < edge < end), end])
    ]
    starts = [start for start, _ in bounds]
    entities = [
        Entity(bisect_left(starts, a), bisect_left(starts, b), kind) for a, b, kind in ordered
    ]
    return Sentence([text[start:end] for start, end in bounds], entities)
