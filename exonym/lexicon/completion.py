"""Completing a target that one sentence at a time cut short, as where Fed is spelled out.

Aligners link one word to one word. The rest of the phrase shows only across the name's sentences.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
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
_NEXT = regex.compile(rf"(?: \w{{1,{_LONGEST_FUNCTION_WORD}}}(?= ))* (\w+)")


class _Step(NamedTuple):
    mention: Mention
    end: int


def complete_targets(
    mentions: Sequence[Mention], dictionary: Dictionary, source: SourceLanguage
) -> None:
    """`mentions` are one name's. A word joins a target that it follows in most sentences."""
    if len(mentions) < _LEAST_CONTEXTS:
        return
    growing = [mention for mention in mentions if _may_go_on(mention, dictionary)]
    for _ in range(_MOST_WORDS):
        steps = list(_usual_steps(growing, source))
        for mention, end in steps:
            mention.end, mention.target = end, mention.target_text[mention.start : end]
        growing = [step.mention for step in steps]


def _may_go_on(mention: Mention, dictionary: Dictionary) -> bool:
    """After the name itself comes a word such as river or agency, which is no part of it."""
    is_adjective = mention.kind == "LOC" and mention.target.islower()  # its noun is the sentence's
    if mention.is_person or is_adjective or UNSPACED.search(mention.target):
        return False
    lemmas = dictionary.lemmas(fold_case(mention.target.rpartition(" ")[2]))
    return not lemmas.proper and (bool(lemmas.common) or mention.phonetic < _SOUNDS_ALIKE)


def _usual_steps(mentions: Sequence[Mention], source: SourceLanguage) -> Iterator[_Step]:
    """A form counts by itself too, since an adjective goes on where the noun of its stem ends."""
    alike = defaultdict(list)
    for mention in mentions:
        word = _NEXT.match(mention.target_text, mention.end)
        if word and len(word[1]) > _LONGEST_FUNCTION_WORD:
            alike[_stems(mention.target), _stems(word[0])].append(_Step(mention, word.end()))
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
