"""Placing names in a shard, and marking what could be one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import pyarrow as pa
import regex

from exonym.corpus.bitext import Bitext, Names, is_person
from exonym.languages.language import Language
from exonym.tagging import OTHER_TYPE
from exonym.tagging.english import FUNCTION_WORDS
from exonym.tagging.name_index import Found, Name, as_names, find_mentions, longest_first
from exonym.tagging.runs import POSSESSIVE, CapitalisedSpans
from exonym.text.case import fold_case


def place_mentions(
    bitext: Bitext, runs: CapitalisedSpans, found: Sequence[Found], target: Language
) -> Names:
    kept = longest_first(sorted(found), runs.side)
    alike = defaultdict(list)
    for mention in (_with_possessive(bitext, runs, own, target) for own in kept):
        alike[mention.start, mention.end].append(mention.name)
    return as_names(Found(*edges, _together(names)) for edges, names in sorted(alike.items()))


def _together(names: Sequence[Name]) -> Name:
    """McDonald and McDonald's were rivals. Once they are one name, their chances add up."""
    surest = max(names, key=lambda name: (name.is_listed, name.chance))
    return surest._replace(chance=min(sum(name.chance for name in names), 1))


def listed_and_decided(
    runs: CapitalisedSpans, listed: Iterable[pa.Table], decided: Iterable[pa.Table]
) -> tuple[list[Found], list[Found]]:
    """The user's names, and the others. A listed name with no type takes the decided one's."""
    others = {mention[:2]: mention for mention in find_mentions(runs, decided)}
    own = []
    for start, end, name in find_mentions(runs, listed):
        other = others.pop((start, end), None)
        if not name.type:
            kind, label = (other.name.type, other.name.label) if other else (OTHER_TYPE, OTHER_TYPE)
            name = name._replace(type=kind, label=label)
        own.append(Found(start, end, name))
    return own, list(others.values())


def _with_possessive(
    bitext: Bitext, runs: CapitalisedSpans, mention: Found, target: Language
) -> Found:
    """An 's that the translation copies is part of the name, as in McDonald's."""
    start, end, name = mention
    if name.is_listed or runs.is_first[end] or runs.kinds[end] != POSSESSIVE:
        return mention
    translation = bitext.target.texts[runs.side.sentence_of[start]]
    word = fold_case(runs.tokens[end - 1])
    is_ending = word in target.inflection.bases(f"{word}'s") and name.label != "ORG"
    is_ending |= is_person(name.label) and " " in name.text  # as careless German writes it
    if is_ending and _has_a_noun_to_own(runs, end + 1):
        return mention
    if not regex.search(rf"{regex.escape(runs.tokens[end - 1])}['’]s\b", translation):
        return mention
    return Found(start, end + 1, name._replace(text=name.text + runs.tokens[end]))


def _has_a_noun_to_own(runs: CapitalisedSpans, token: int) -> bool:
    """Not so in `at McDonald's, too` or `McDonald's has closed`."""
    word = "" if runs.is_first[token] else runs.tokens[token]
    return word[:1].isalnum() and word not in FUNCTION_WORDS
