"""The parts of a capitalised span that could be a name, and what is known of their words."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from exonym.tagging.english import ARTICLES
from exonym.tagging.excerpts import CasingCounts
from exonym.tagging.runs import CAPITAL, NUMBER, PARTICLE, POSSESSIVE, QUOTE, TAIL, CapitalisedSpans
from exonym.tagging.tags import ENTITY_PROBABILITY, NO_NAMES, Tag
from exonym.text.arrays import Flags, Floats, Ints, offsets_of

MOST_TOKENS = 12
_NEVER_LAST = ("of", "and", "or", "the")


class CandidateSpans:
    """Every candidate within `spans`. An array has a value for each candidate or each token."""

    def __init__(
        self,
        runs: CapitalisedSpans,
        spans: Ints,
        tags: Sequence[Sequence[Tag]],
        casing: CasingCounts,
        seen: Ints | int = 1,
    ) -> None:
        """`seen` is how often the whole corpus has each span."""
        self.runs, self.casing, self.side = runs, casing, runs.side
        self.types, self.ids = runs.side.spellings
        self._lower = list(map(str.lower, self.types))
        self._measured: dict[Callable[[str], Any], Floats] = {}
        found = [(n, *edges) for n, span in enumerate(spans.tolist()) for edges in self._in(*span)]
        self.run, self.start, self.end = np.array(found, np.int64).reshape(-1, 3).T
        self.run_start, self.run_end = spans[self.run].T
        self.run_seen = np.broadcast_to(seen, len(spans))[self.run]
        self.sentence = self.side.sentence_of[self.start]
        self.is_word = self.side.is_word & ~self.is_kind(POSSESSIVE)
        self.is_capital = self.is_kind(CAPITAL)
        self.words = self.within(self.is_word)
        self.last = self.end - 1 - ~self.side.is_word[self.end - 1]
        self._read_tags(tags)

    def _in(self, first: int, after: int) -> list[tuple[int, int]]:
        runs, kinds = self.runs, self.runs.kinds
        starts = [i for i in range(first, after) if kinds[i] in (CAPITAL, NUMBER, PARTICLE)]
        ends = [
            runs.with_stop(i + 1)
            for i in range(first, after)
            if (kinds[i] in (CAPITAL, NUMBER, TAIL, POSSESSIVE) or self._ends_title(i, after))
            and runs.tokens[i].lower() not in _NEVER_LAST
        ]
        return [
            (start, end)
            for start in starts
            for end in ends
            if 0 < end - start <= MOST_TOKENS and CAPITAL in kinds[start:end]
            if end - start > 1 or len(runs.tokens[start]) > 1
        ]

    def _ends_title(self, token: int, after: int) -> bool:
        return token == after - 1 and self.runs.tokens[token].isalpha()

    def _read_tags(self, tags: Sequence[Sequence[Tag]]) -> None:
        self.tags: list[Tag] = []
        self.tag_of = np.full(len(self.ids), -1)
        self.entity_probability = np.zeros(len(self.ids))  # that a word is in a name
        sentences = np.repeat(np.arange(len(tags)), list(map(len, tags)))
        flat = [tag for own in tags for tag in own]
        shifts = offsets_of(list(map(len, self.side.texts)))
        starts, ends = self.side.bounds.T + shifts[self.side.sentence_of]
        edges = np.array([tag[:2] for tag in flat], np.int64).reshape(-1, 2).T + shifts[sentences]
        firsts, lasts = np.searchsorted(ends, edges[0], "right"), np.searchsorted(starts, edges[1])
        covering = zip(flat, map(slice, firsts.tolist(), lasts.tolist()), strict=True)
        for tag, covered in sorted(covering, key=lambda own: own[0].type == ENTITY_PROBABILITY):
            if tag.type == ENTITY_PROBABILITY:
                self.entity_probability[covered] = tag.confidence
            elif tag.type not in NO_NAMES:
                self.entity_probability[covered], self.tag_of[covered] = 1, len(self.tags)
                self.tags.append(tag)

    @cached_property
    def texts(self) -> list[str]:
        return [self.side.cut(*edges) for edges in zip(self.start, self.end, strict=True)]

    def is_kind(self, *kinds: str) -> Flags:
        letters = np.frombuffer(self.runs.kinds.encode(), np.uint8)
        return np.isin(letters, [ord(kind) for kind in kinds])

    def each(self, measure: Callable[[str], Any]) -> Floats:
        if measure not in self._measured:
            self._measured[measure] = np.array(list(map(measure, self.types)), float)
        return self._measured[measure][self.ids]

    def is_in(self, words: Collection[str]) -> Floats:
        return np.array(list(map(words.__contains__, self._lower)), float)[self.ids]

    def by_tag(self, measure: Callable[[Tag], Any]) -> Floats:
        values: Floats = np.array([*map(measure, self.tags), 0], float)[self.tag_of]
        return values

    def within(self, values: Floats | Flags) -> Floats:
        running = np.append(0, np.cumsum(values))
        return np.asarray(running[self.end] - running[self.start], float)

    def holds(self, values: Floats | Flags) -> Flags:
        return self.within(values) > 0

    def mean(self, values: Floats | Flags) -> Floats:
        """The mean over each candidate's capitalised words."""
        return np.asarray(self.within(values * self.is_capital) / self.within(self.is_capital))

    def most(self, values: Floats) -> Floats:
        """The greatest value among each candidate's capitalised words."""
        padded = np.append(np.where(self.is_capital, values, -np.inf), 0)
        return np.maximum.reduceat(padded, np.c_[self.start, self.end].ravel())[::2]

    def before(self, values: Floats | Flags, steps: int = 1) -> Floats:
        return self._at(values, self.start - steps)

    def after(self, values: Floats | Flags, steps: int = 1) -> Floats:
        return self._at(values, self.end + steps - 1)

    def _at(self, values: Floats | Flags, tokens: Ints) -> Floats:
        offsets = self.side.offsets
        exists = (offsets[self.sentence] <= tokens) & (tokens < offsets[self.sentence + 1])
        return np.asarray(values[tokens.clip(0, len(values) - 1)] * exists, float)

    def in_sentence(self, values: Floats | Flags) -> Floats:
        totals = np.bincount(self.side.sentence_of, values, len(self.side.texts))
        return totals[self.sentence].astype(float)

    @cached_property
    def continues_tag(self) -> Flags:
        """Whether a word is in the tag of the token before it."""
        return np.asarray((self.tag_of >= 0) & (self.tag_of == np.roll(self.tag_of, 1)))

    @cached_property
    def starts_tag(self) -> Flags:
        return np.asarray((self.tag_of >= 0) & ~self.continues_tag)

    @cached_property
    def ends_tag(self) -> Flags:
        """Whether each candidate ends where a tag does."""
        return np.asarray((self.tag_of[self.last] >= 0) & (self.after(self.continues_tag) == 0))

    @cached_property
    def is_one_tag(self) -> Flags:
        is_one = self.within(self.starts_tag) == 1
        return np.asarray(self.starts_tag[self.start] & self.ends_tag & is_one)

    @cached_property
    def has_article(self) -> Flags:
        return self.is_in(ARTICLES)[self.start] > 0

    @cached_property
    def is_quoted(self) -> Flags:
        quotes = self.is_kind(QUOTE)
        closes = self.after(quotes) + self.after(quotes, 2) * self.after(self.is_in((",", ".")))
        return np.asarray(self.before(quotes) * self.runs.touches[self.start] * closes > 0)
