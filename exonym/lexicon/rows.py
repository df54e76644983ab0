"""What is known of a draft entry, for the features that score it."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from statistics import fmean

import regex
from rapidfuzz.distance import Indel

from exonym.lexicon.consolidation import Draft
from exonym.morphology.learning import Morphology
from exonym.projection.mentions import Mention
from exonym.text.case import fold_case
from exonym.text.romanise import romanise

_WORD = regex.compile(r"[\w'’]+")
_CONTEXT_CHARACTERS = 40
_MOST_MENTIONS = 50  # the surest ones stand for the rest
_NEIGHBOUR_BEFORE = regex.compile(r"(?r)(\w+)[ -]$")
_NEIGHBOUR_AFTER = regex.compile(r"[ -](\w+)")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text) or [text]


def distinct_contexts(mentions: Iterable[Mention]) -> float:
    """Mentions by their chance. Those with the same words around them count once.

    A site's template repeats one mistake in a hundred lines.
    """
    best: dict[tuple[str, ...], float] = {}
    for mention in mentions:
        before = mention.source_text[: mention.source_start][-_CONTEXT_CHARACTERS:]
        after = mention.source_text[mention.source_end :][:_CONTEXT_CHARACTERS]
        plain = [[w for w in _WORD.findall(side) if w.islower()] for side in (before, after)]
        context = (*plain[0][-2:], "", *plain[1][:2])
        best[context] = max(best.get(context, 0), mention.overlap_chance)
    return sum(best.values())


class RowEvidence:
    """`siblings` are all the drafts of its English name, each with its distinct contexts."""

    def __init__(
        self, draft: Draft, siblings: Sequence[tuple[Draft, float]], morphology: Morphology
    ) -> None:
        self.draft, self.dictionary, self.owners = draft, morphology.dictionary, morphology.owners
        self.source_language = morphology.source
        self.source, self.target = draft.source, draft.target
        self.mentions = sorted(draft.mentions, key=lambda m: -m.chance)[:_MOST_MENTIONS]
        self.english = morphology.source.content_words(words_of(self.source)) or [self.source]
        self.words = words_of(fold_case(self.target))
        self.distinct_contexts = next(count for other, count in siblings if other is draft)
        # Where a language makes an adjective of a name, that bears the name out.
        others = [(other, count) for other, count in siblings if other is not draft]
        self.rivals = [(other, count) for other, count in others if not other.is_derived]
        self.derived = sum(len(other.mentions) for other, _ in others if other.is_derived)
        self.is_copy = is_copy(draft)

    def mean(self, measure: Callable[[Mention], float]) -> float:
        return sum(map(measure, self.mentions)) / len(self.mentions)

    def best(self, measure: Callable[[Mention], float]) -> float:
        return max(map(measure, self.mentions))

    @cached_property
    def name_chance(self) -> float:
        return self.best(lambda mention: mention.confidence)

    @cached_property
    def likeness(self) -> float:
        return Indel.normalized_similarity(romanise(self.source), romanise(self.target))

    @cached_property
    def _word_likeness(self) -> list[list[float]]:
        own = [romanise(word) for word in self.words]
        return [[Indel.normalized_similarity(romanise(e), w) for w in own] for e in self.english]

    @property
    def english_likeness(self) -> list[float]:
        """For each English word, to the nearest of the translation's."""
        return list(map(max, self._word_likeness))

    @property
    def target_likeness(self) -> list[float]:
        return list(map(max, zip(*self._word_likeness, strict=True)))

    @cached_property
    def new_words(self) -> list[str]:
        """The translation's words that the English lacks."""
        english = set(words_of(fold_case(self.source)))
        return [word for word in self.words if word not in english]

    def share_of_name(self, holds: Callable[[Mention], object]) -> float:
        """Over the mentions of the English name, whatever their targets."""
        return fmean(bool(holds(mention)) for mention in self.draft.name_mentions[:_MOST_MENTIONS])


def is_copy(draft: Draft) -> bool:
    return fold_case(draft.source) == fold_case(draft.target)


def neighbours(text: str, start: int, end: int) -> tuple[str, str]:
    """The words on either side, where only a space or a hyphen stands between."""
    before = _NEIGHBOUR_BEFORE.search(text, max(0, start - _CONTEXT_CHARACTERS), start)
    after = _NEIGHBOUR_AFTER.match(text, end)
    return before[1] if before else "", after[1] if after else ""


def copied_neighbours(mention: Mention) -> list[str]:
    """The words beside the name that the translation has there too."""
    english = neighbours(mention.source_text, mention.source_start, mention.source_end)
    other = neighbours(mention.target_text, mention.start, mention.end)
    return [word for word, same in zip(english, other, strict=True) if word and word == same]


def logit(chance: float) -> float:
    return math.log((chance + 0.005) / (1.005 - chance))
