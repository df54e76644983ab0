"""Grouping one English name's mentions: by spelling, and then by stem."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from os.path import commonprefix

import regex

from exonym.lexicon.entries import commonest
from exonym.morphology.affixes import SHORTEST_STEM
from exonym.projection.mentions import Mention
from exonym.tagging.headlines import is_shouted
from exonym.text.case import fold_case
from exonym.text.scripts import UNSPACED, spelling

_DATELINE_END = regex.compile(r"( ?[-–—(:]|, \p{Lu})")
_LONGEST_ACRONYM = 4
_MOST_SENTENCES = 200
_MOST_GROUPS = 50  # a form is compared with the commonest ones only
_LENGTH_WEIGHT = 0.5  # a form of twice the length wins if it is in 70% as many sentences
_MOST_GROWTH = 2  # a longer form than this is another name, and no fuller one
_LEAST_STEM, _LONGEST_CLITIC = 0.6, 3  # the share of a word that endings leave alone; letters


def is_headline(mention: Mention) -> bool:
    """Whether the name's capitals come from a headline or a dateline."""
    if not mention.source.isupper():
        return False
    is_dateline = not mention.source_start and len(mention.source) > _LONGEST_ACRONYM
    return is_shouted(mention.source_text) or bool(
        is_dateline and _DATELINE_END.match(mention.source_text, mention.source_end)
    )


def by_source(mentions: Sequence[Mention]) -> dict[str, list[Mention]]:
    """Headline capitals join the ordinary spelling. An acronym has no other."""
    ordinary = [mention.source for mention in mentions if not is_headline(mention)]
    usual = commonest(ordinary) if ordinary else _without_shouting(mentions[0].source)
    groups = defaultdict(list)
    for mention in mentions:
        groups[usual if is_headline(mention) else mention.source].append(mention)
    return groups


def _without_shouting(text: str) -> str:
    if len(text.replace(".", "")) <= _LONGEST_ACRONYM:
        return text
    return regex.sub(r"\w+", lambda word: word[0][0] + fold_case(word[0])[1:], text)


def written_forms(mentions: Sequence[Mention]) -> Counter[str]:
    """How a group's targets are spelled, weighted by their chance, headlines aside."""
    forms: dict[str, float] = defaultdict(float)
    for mention in mentions:
        text, weight = spelling(mention.target), mention.chance
        if text.isupper() and (is_headline(mention) or _is_all_capitals(mention.target_text)):
            text, weight = _without_shouting(text), weight / 100
        forms[text] += weight
    return Counter(forms)


def _is_all_capitals(text: str) -> bool:
    """Not so where a script without case holds a few Latin acronyms."""
    return is_shouted(text) and 2 * sum(map(str.isupper, text)) > sum(map(str.isalpha, text))


def fullest_form(mentions: Sequence[Mention]) -> str:
    """Without spaces, edges slip. The name is the longest form that most of the sentences hold."""
    sentences = [spelling(mention.target_text) for mention in mentions[:_MOST_SENTENCES]]
    return max(
        (form for form, _ in written_forms(mentions).most_common(_MOST_GROUPS)),
        key=lambda form: (
            sum(form in sentence for sentence in sentences) * len(form) ** _LENGTH_WEIGHT
        ),
    )


def by_stem(mentions: Sequence[Mention]) -> list[list[Mention]]:
    """Inflected forms fall together. Different names for one thing stay apart."""
    forms = defaultdict(list)
    for mention in mentions:
        forms[fold_case(spelling(mention.target))].append(mention)
    groups: list[tuple[list[str], list[Mention]]] = []
    for form in sorted(forms, key=lambda form: -sum(m.chance for m in forms[form])):
        for members, gathered in groups[:_MOST_GROUPS]:
            if any(are_variants(form, member) for member in members[:3]):
                members.append(form)
                gathered += forms[form]
                break
        else:
            groups.append(([form], forms[form]))
    return [gathered for _, gathered in groups]


def are_variants(one: str, other: str) -> bool:
    if UNSPACED.search(one + other):
        short, long = sorted((one, other), key=len)
        return short in long and len(long) <= _MOST_GROWTH * len(short) + 1
    words = one.split(" "), other.split(" ")
    return len(words[0]) == len(words[1]) and all(map(_share_a_stem, *words))


def _share_a_stem(one: str, other: str) -> bool:
    shorter = min(len(one), len(other))
    front, back = (len(commonprefix(pair)) for pair in ([one, other], [one[::-1], other[::-1]]))
    has_clitic = back >= max(
        _LONGEST_CLITIC, max(len(one), len(other)) - _LONGEST_CLITIC, shorter - 2
    )
    return one == other or front >= max(SHORTEST_STEM, _LEAST_STEM * shorter) or has_clitic
