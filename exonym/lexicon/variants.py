"""Grouping one English name's mentions: by spelling, and then by stem."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from os.path import commonprefix

import regex

from exonym.languages.language import Language
from exonym.lexicon.entries import commonest
from exonym.morphology.affixes import SHORTEST_STEM
from exonym.morphology.spellings import LONGEST_ACRONYM
from exonym.projection.mentions import Mention
from exonym.tagging.headlines import is_shouted
from exonym.text.case import fold_case
from exonym.text.scripts import UNSPACED

_DATELINE_END = regex.compile(r"( ?[-–—(:]|, \p{Lu})")
_RECASED_WEIGHT = 0.01  # a spelling that was seen beats one that was guessed
_MOST_SENTENCES = 200
_MOST_GROUPS = 50  # a form is compared with the commonest ones only
_LENGTH_WEIGHT = 0.5  # a form of twice the length wins if it is in 70% as many sentences
_MOST_GROWTH = 2  # a longer form than this is another name, and no fuller one
AGREED = 10  # this many mentions with one spelling outweigh any single mention
_RARE = 0.01  # of the commonest spelling's mentions
_LEAST_STEM, _LONGEST_CLITIC = 0.6, 3  # the share of a word that endings leave alone; letters


def is_headline(mention: Mention) -> bool:
    """Whether the name's capitals come from a headline or a dateline."""
    if not mention.source.isupper():
        return False
    is_dateline = not mention.source_start and len(mention.source) > LONGEST_ACRONYM
    return is_shouted(mention.source_text) or bool(
        is_dateline and _DATELINE_END.match(mention.source_text, mention.source_end)
    )


def by_source(mentions: Sequence[Mention], source: Language) -> dict[str, list[Mention]]:
    """All spellings join the ordinary one, or the user's own. An acronym stays apart."""

    def is_apart(mention: Mention) -> bool:
        is_acronym = mention.source.isupper() and _letters(mention.source) <= LONGEST_ACRONYM
        return mention.is_listed or (is_acronym and not is_headline(mention))

    spellings = (
        [mention.source for mention in mentions if not mention.source.isupper()]
        or [mention.source for mention in mentions if not is_headline(mention)]
        or [_without_shouting(mentions[0].source, source)]
    )
    groups = defaultdict(list)
    for mention in mentions:
        groups[mention.source if is_apart(mention) else ""].append(mention)
    if others := groups.pop("", []):
        groups[commonest([s for s in spellings if not s.islower()] or spellings)] += others
    return groups


def _letters(text: str) -> int:
    return len(text.replace(".", ""))


def _without_shouting(text: str, source: Language) -> str:
    return text if _letters(text) <= LONGEST_ACRONYM else source.spelling.in_title_case(text)


def mark_strays(mentions: Sequence[Mention]) -> None:
    """A large corpus holds every kind of accident, so a rare spelling must decide nothing."""
    counts = Counter(fold_case(mention.spelled) for mention in mentions)
    if (most := max(counts.values(), default=0)) >= AGREED:
        for mention in mentions:
            mention.is_stray = counts[fold_case(mention.spelled)] <= max(1, _RARE * most)


def without_strays(mentions: list[Mention]) -> list[Mention]:
    return [mention for mention in mentions if not mention.is_stray] or mentions


def nouns_and_derived(
    mentions: list[Mention], language: Language
) -> tuple[list[Mention], list[Mention]]:
    """Of the forms of one stem, those of the name, and those of its adjective or inhabitant.

    Many names end as adjectives do, so a form counts as derived only beside one that does not.
    """
    capitalised = {fold_case(m.spelled) for m in without_strays(mentions) if _has_capital(m)}

    rules = language.inflection
    words = {fold_case(m.spelled).rpartition(" ")[2] for m in without_strays(mentions)}
    bases = {base for word in words if not rules.is_derived(word) for base in rules.bases(word)}

    def is_derived(mention: Mention) -> bool:
        form = fold_case(mention.spelled)
        if capitalised and form not in capitalised and not _has_capital(mention):
            return True
        last = form.rpartition(" ")[2]
        is_inflected = last in bases or not bases.isdisjoint(set(rules.bases(last)) & words)
        return not mention.is_person and not is_inflected and rules.is_derived(last)

    if all(map(is_derived, without_strays(mentions))):
        return mentions, []
    return [m for m in mentions if not is_derived(m)], [m for m in mentions if is_derived(m)]


def _has_capital(mention: Mention) -> bool:
    return not mention.spelled.islower()


def written_forms(mentions: Sequence[Mention]) -> Counter[str]:
    """How a group's targets are spelled, weighted by their chance, headlines aside."""
    forms: dict[str, float] = defaultdict(float)
    for mention in mentions:
        forms[mention.spelled] += mention.chance * (_RECASED_WEIGHT if mention.is_recased else 1)
    return Counter(forms)


def fullest_form(mentions: Sequence[Mention], language: Language) -> str:
    """Without spaces, edges slip. The name is the longest form that most of the sentences hold."""
    sentences = [
        language.spelling.of_name(mention.target_text) for mention in mentions[:_MOST_SENTENCES]
    ]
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
        forms[fold_case(mention.spelled)].append(mention)
    groups: list[tuple[list[str], list[Mention]]] = []
    order = {form: (own[0].is_stray, -sum(m.chance for m in own)) for form, own in forms.items()}
    for form in sorted(forms, key=order.__getitem__):
        for members, gathered in groups[:_MOST_GROUPS]:
            are_acronyms = forms[form][0].spelled.isupper() and gathered[0].spelled.isupper()
            if not are_acronyms and any(are_variants(form, member) for member in members[:3]):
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
