"""Completing a target that one sentence at a time cut short, as a spelled-out acronym often is.

Aligners link one word to one word. The rest of the phrase shows only across the name's sentences.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import regex

from exonym.morphology.dictionaries import Dictionary
from exonym.projection.mentions import Mention
from exonym.tagging.source import SourceLanguage
from exonym.text.case import fold_case
from exonym.text.scripts import UNSPACED

_LEAST_CONTEXTS = 3
_USUAL_SHARE = 0.6  # of a form's sentences
_EXPLAINED_SHARE = 0.5  # of those, if one English word stands near the name in so many
_SOUNDS_ALIKE = 0.3
_STEM_LETTERS, _LONGEST_FUNCTION_WORD = 4, 3
_NEAR_WORDS, _MOST_WORDS = 4, 8
_WORD = regex.compile(r"\w+")
_SHORT = rf"\w{{1,{_LONGEST_FUNCTION_WORD}}}"
_NEXT = regex.compile(rf"(?: {_SHORT}(?= ))* (\w+)")
_PREVIOUS = regex.compile(rf"(?r)(\w+) (?:(?<= ){_SHORT} )*")


class _Step(NamedTuple):
    """A mention's edges with one more word, and the function words that lead to it."""

    mention: Mention
    start: int
    end: int


def complete_targets(
    mentions: Sequence[Mention], dictionary: Dictionary, source: SourceLanguage
) -> None:
    """`mentions` are one name's. A word joins a target that it stands beside in most sentences."""
    if len(mentions) < _LEAST_CONTEXTS:
        return
    for step_of in (_step_on, _step_back):
        growing = [mention for mention in mentions if _may_be_cut(mention, dictionary)]
        for _ in range(_MOST_WORDS):
            steps = list(_usual_steps(growing, step_of, source))
            for mention, start, end in steps:
                mention.start, mention.end = start, end
                mention.target = mention.target_text[start:end]
            growing = [step.mention for step in steps]


def _step_on(mention: Mention) -> _Step | None:
    word = _NEXT.match(mention.target_text, mention.end)
    is_long = word and len(word[1]) > _LONGEST_FUNCTION_WORD
    return _Step(mention, mention.start, word.end()) if word and is_long else None


def _step_back(mention: Mention) -> _Step | None:
    """A verb or a preposition often stands before a name, but has no capital."""
    word = _PREVIOUS.match(mention.target_text, 0, mention.start)
    is_fit = word and len(word[1]) > _LONGEST_FUNCTION_WORD and not word[1].islower()
    return _Step(mention, word.start(), mention.end) if word and is_fit else None


def _may_be_cut(mention: Mention, dictionary: Dictionary) -> bool:
    """Beside the name itself stands a word such as river or agency, which is no part of it."""
    is_adjective = mention.kind == "LOC" and mention.target.islower()  # its noun is the sentence's
    is_copy = mention.target == mention.english
    if mention.is_person or is_adjective or is_copy or UNSPACED.search(mention.target):
        return False
    lemmas = dictionary.lemmas(fold_case(mention.target.rpartition(" ")[2]))
    return not lemmas.proper and (bool(lemmas.common) or mention.phonetic < _SOUNDS_ALIKE)


def _usual_steps(
    mentions: Sequence[Mention], step_of: Callable[[Mention], _Step | None], source: SourceLanguage
) -> Iterator[_Step]:
    """A form counts by itself too, since an adjective goes on where the noun of its stem ends."""
    alike = defaultdict(list)
    for step in filter(None, map(step_of, mentions)):
        longer = step.mention.target_text[step.start : step.end]
        alike[_stems(step.mention.target), _stems(longer)].append(step)
    forms = Counter(fold_case(mention.target) for mention in mentions)
    families = Counter(_stems(mention.target) for mention in mentions)
    for (family, _), steps in alike.items():
        if len(steps) < _USUAL_SHARE * families[family]:
            counts = Counter(fold_case(step.mention.target) for step in steps)
            usual = {form for form, count in counts.items() if count >= _USUAL_SHARE * forms[form]}
            steps = [step for step in steps if fold_case(step.mention.target) in usual]
        if len(steps) >= _LEAST_CONTEXTS and _is_unexplained(steps, source):
            yield from steps


def _stems(text: str) -> tuple[str, ...]:
    return tuple(word[:_STEM_LETTERS] for word in fold_case(text).split())


def _words_near(mention: Mention, source: SourceLanguage) -> frozenset[str]:
    before = _WORD.findall(mention.source_text[: mention.source_start])[-_NEAR_WORDS:]
    after = _WORD.findall(mention.source_text, mention.source_end)[:_NEAR_WORDS]
    words = source.content_words([fold_case(word) for word in before + after])
    return frozenset(word[:_STEM_LETTERS] for word in words if word[1:])


def _is_unexplained(steps: Sequence[_Step], source: SourceLanguage) -> bool:
    """If the English has a usual neighbour too, the target's translates that."""
    contexts = {_words_near(step.mention, source) for step in steps}
    most = max(Counter(word for context in contexts for word in context).values(), default=0)
    return len(contexts) >= _LEAST_CONTEXTS and most < _EXPLAINED_SHARE * len(contexts)
