"""What a tagger returns, and how its spans become names on tokens."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from exonym.corpus.bitext import Names, Side
from exonym.tagging import OTHER_TYPE
from exonym.tagging.source import SourceLanguage

ENTITY_PROBABILITY = (
    "?"  # no type: this tag's confidence is the chance that one word is in any name
)
# OntoNotes' types that are no names.
NO_NAMES = frozenset("NORP LANGUAGE DATE TIME PERCENT MONEY QUANTITY ORDINAL CARDINAL".split())


class Tag(NamedTuple):
    """A name by its characters in the sentence."""

    start: int
    end: int
    type: str
    confidence: float


class Tagger(Protocol):
    def tag(self, sentences: Sequence[str]) -> list[list[Tag]]: ...


_POSSESSIVES = ("'s", "’s", "'S", "’S")
_ABBREVIATION = re.compile(r"(^|\W)(\w\.)+\w$")


def without_nationalities(text: str, tags: Sequence[Tag], source: SourceLanguage) -> list[Tag]:
    """CoNLL's taggers call them MISC."""
    return [
        tag
        for tag in tags
        if tag.type != OTHER_TYPE or not source.is_nationality(text[tag.start : tag.end])
    ]


def names_from_tags(side: Side, tags: Iterable[Sequence[Tag]], types: Mapping[str, str]) -> Names:
    """Widen tags to whole tokens, without a possessive or the punctuation around them."""
    tokens = side.tokens()
    found: list[tuple[int, int, str, float]] = []

    def is_name_word(token: int) -> bool:
        return bool(side.is_word[token]) and tokens[token] not in _POSSESSIVES

    for sentence, sentence_tags in enumerate(tags):
        span = side.span(sentence)
        for tag in sentence_tags:
            if not types.get(tag.type):
                continue
            start = span.start + int(np.searchsorted(side.bounds[span, 1], tag.start, "right"))
            end = span.start + int(np.searchsorted(side.bounds[span, 0], tag.end, "left"))
            if found and start < found[-1][1]:  # two tags within one token, as in "U.S"
                start, _, kind, _ = found.pop()
            else:
                kind = tag.type
            while start < end and not is_name_word(start):
                start += 1
            while start < end and not is_name_word(end - 1):
                end -= 1
            if start == end:
                continue
            if end < span.stop and tokens[end] == "." and _ABBREVIATION.search(tokens[end - 1]):
                end += 1
            found.append((start, end, kind, tag.confidence))
    return Names(
        np.array([name[0] for name in found], np.int64),
        np.array([name[1] for name in found], np.int64),
        [side.cut(start, end) for start, end, _, _ in found],
        [types[name[2]] for name in found],
        [name[3] for name in found],
        [name[2] for name in found],
        [False] * len(found),
    )
