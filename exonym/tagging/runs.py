"""Proposing names with no network: runs of capitalised words, and quoted titles."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from exonym.corpus.bitext import Side
from exonym.tagging.english import (
    ARTICLES,
    CONNECTORS,
    FUNCTION_WORDS,
    LANGUAGE,
    PARTICLES,
    is_ordinary,
    is_proper,
)
from exonym.text.arrays import Flags, Ints

# Each token is one letter, so that a pattern can describe a run.
CAPITAL, NUMBER, CONNECTOR, PARTICLE, LOWER = "C", "n", "c", "p", "w"
TAIL = "t"  # it may end a name: the moon of Ki-moon, or the + of Google+
POSSESSIVE, TIE, PAUSE, QUOTE, OTHER = "s", "-", ",", '"', " "
_RUN = re.compile(r"(?:n-?|p{1,2}-?)?C(?:[cps,t-]{0,4}[Cn])*(?:-t|t+|s)?")
_QUOTED = re.compile(r'"(C[Cncpwst,-]{1,11}?),?"')
_POSSESSIVES = ("'s", "’s", "'S", "’S")
# An ordinary noun would have an article before these: Baker said.
_AFTER_SUBJECT = (*_POSSESSIVES, "is", "was", "has", "had", "said", "says", "told", "added")
_ABBREVIATION = re.compile(r"(\w\.)+\w|Inc|Ltd|Corp|Co|Bros|Jr|Sr")
_SHORTENED = re.compile(r"[A-Z]|St|Mt|Ft|Dr|Mrs?|Ms|No|Op|Vol|Prof|vs?")
_MOST_TOKENS = 60  # a longer run is a list, and is cut


@dataclass
class CapitalisedSpans:
    """The runs of capitalised words in some English sentences, as ranges of tokens."""

    side: Side

    @cached_property
    def tokens(self) -> list[str]:
        return self.side.tokens()

    @cached_property
    def is_first(self) -> Flags:
        """Whether a token starts a sentence. Like `touches`, it has an extra value at the end."""
        first = np.zeros(len(self.tokens) + 1, bool)
        first[self.side.offsets] = True
        return first

    @cached_property
    def touches(self) -> Flags:
        """Whether no space stands before a token."""
        bounds = self.side.bounds
        touching = np.zeros(len(self.tokens) + 1, bool)
        touching[1:-1] = bounds[1:, 0] == bounds[:-1, 1]
        return touching & ~self.is_first

    @cached_property
    def _read(self) -> tuple[str, Flags]:
        tokens, touches, is_first = self.tokens, self.touches.tolist(), self.is_first.tolist()
        spellings, ids = self.side.spellings
        kinds = list(map(list(map(_kind_of_word, spellings)).__getitem__, ids.tolist()))
        opens: list[bool] = []
        for i, kind in enumerate(kinds):
            before = OTHER if is_first[i] else kinds[i - 1]
            is_free = before == OTHER and tokens[i - 1] not in "()[]®™"
            opens.append(is_first[i] or is_free or (before == QUOTE and touches[i]))
            if not kind or opens[i]:
                after = "" if is_first[i + 1] else tokens[i + 1]
                if not kind:
                    kinds[i] = _kind_of_mark(tokens[i], tokens[i - 1], after, *touches[i : i + 2])
                elif kind == CAPITAL and before != QUOTE and _is_plain(tokens[i], after):
                    kinds[i] = LOWER
            elif before == TIE and kind == LOWER and touches[i] and tokens[i - 1] == "-":
                kinds[i] = TAIL
        return "".join(kinds), np.array(opens, bool)

    @property
    def kinds(self) -> str:
        return self._read[0]

    @property
    def opens(self) -> Flags:
        """Whether a token stands where any word would have a capital."""
        return self._read[1]

    @cached_property
    def spans(self) -> Ints:
        """Each run's first token, and the one after its last."""
        found = []
        for first, last in zip(self.side.offsets[:-1], self.side.offsets[1:], strict=True):
            kinds = self.kinds[first:last]
            for title in _QUOTED.finditer(kinds):
                a, b = title.span(1)
                if self.touches[first + a]:
                    kinds = kinds[:a] + CAPITAL * (b - a) + kinds[b:]
            for run in _RUN.finditer(kinds):
                for start in range(first + run.start(), first + run.end(), _MOST_TOKENS):
                    end = min(start + _MOST_TOKENS, first + run.end())
                    if end - start > 1 or self._may_stand_alone(start):
                        found.append((start, self.with_stop(end)))
        return np.array(found, np.int64).reshape(-1, 2)

    def with_stop(self, end: int) -> int:
        """An abbreviation keeps its full stop."""
        has_stop = not self.is_first[end] and self.tokens[end] == "." and self.touches[end]
        return end + bool(has_stop and _ABBREVIATION.fullmatch(self.tokens[end - 1]))

    def _may_stand_alone(self, token: int) -> bool:
        word = self.tokens[token]
        is_explained = self.opens[token] and word.istitle() and is_ordinary(word)
        is_subject = not self.is_first[token + 1] and self.tokens[token + 1] in _AFTER_SUBJECT
        return len(word) > 1 and (not is_explained or is_proper(word) or is_subject)


def _kind_of_word(token: str) -> str:
    """Empty for a mark, whose kind depends on its neighbours."""
    if token in _POSSESSIVES:
        return POSSESSIVE
    if not any(map(str.isalnum, token)):
        return ""
    if token != token.lower():
        return LOWER if token[:2] in ("I'", "I’") else CAPITAL
    if any(map(str.isdigit, token)):
        return NUMBER
    return PARTICLE if token in PARTICLES else CONNECTOR if token in CONNECTORS else LOWER


def _kind_of_mark(token: str, before: str, after: str, touches: bool, is_touched: bool) -> str:
    if token == ".":
        is_short = _SHORTENED.fullmatch(before) or _ABBREVIATION.fullmatch(before)
        return TIE if touches and is_short else OTHER
    if token in "'’" and touches and before.endswith("s") and after[:1].isupper():
        return TIE
    if touches and not is_touched and (token == "+" or (token == "!" and after[:1].islower())):
        return TAIL
    if token == "&" or (token in "-/+" and touches and is_touched):
        return TIE
    return PAUSE if token in ",:-–" else QUOTE if token in "\"“”„«»‘’'" else OTHER


def _is_plain(word: str, after: str) -> bool:
    """Whether the first word of a sentence can be no part of a name."""
    lower = word.lower()
    is_article = lower in ARTICLES and after[:1].isupper()
    return word.istitle() and lower in FUNCTION_WORDS and not is_article and after != "."


def english_side(texts: Sequence[str]) -> Side:
    return Side.from_crawled(texts, LANGUAGE)
