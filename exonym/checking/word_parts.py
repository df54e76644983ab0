"""Names that are only a part of a word: in compounds, in abbreviations, or beside a lost space."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import accumulate

import regex

from exonym.checking.glossary import Glossary
from exonym.checking.matching import Match
from exonym.checking.words import ABJAD, Text, joined_word, word_of

_SHORTEST_PART = 4
_LONGEST_HEAD = 16
_OPENING = 3  # letters of a compound's first word that stay: Северная, северо-
_SHORT_HAN_NAME = regex.compile(r"\p{Han}{2,4}")


def compounds(glossary: Glossary, target: str, text: Text, is_qualified: bool) -> Iterator[Match]:
    """The words that end in a name: Nordsyrien for northern Syria, and североамериканский."""
    words = glossary.words(target)
    heads = [("", joined_word(words))] * is_qualified
    if len(words) == 2:
        heads.append((glossary.forms.root(words[0])[:_OPENING], words[1]))
    for opening, name in heads:
        for place, word in enumerate(text.words):
            cuts = (
                range(1, min(len(word.text) - _SHORTEST_PART, _LONGEST_HEAD) + 1)
                if word.key.startswith(opening)
                else ()
            )
            tails = (word_of(word.text[cut:].capitalize(), glossary.language) for cut in cuts)
            near = (tail for tail in tails if tail.key[:2] == name.key[:2])
            if any(glossary.forms.distance(name, tail) is not None for tail in near):
                yield Match(0, place, place + 1, target)


def glued(glossary: Glossary, target: str, text: Text) -> Iterator[Match]:
    """Where a script with no capitals has a target letter for letter, but has lost a space."""
    key, keys = joined_word(glossary.words(target)).key, [word.key for word in text.words]
    ends, letters = list(accumulate(map(len, keys))), "".join(keys)
    start = -1
    while (start := letters.find(key, start + 1)) >= 0:
        first, last = bisect(ends, start), bisect(ends, start + len(key) - 1)
        if ABJAD.match(key) and len(key) >= _SHORTEST_PART:
            edges = text.words[first], text.words[last]
            is_glued = any(map(glossary.forms.may_be_two_words, edges))
        else:
            word_ends = tuple(glossary.language.checking.word_ends.split())
            is_glued = len(key) > 1 and keys[first][: start - ends[first]].endswith(word_ends)
        if is_glued:
            yield Match(0, first, last + 1, target)


def abbreviations(
    glossary: Glossary, target: str, text: Text, others: Iterable[str]
) -> Iterator[Match]:
    """A Han name's first character, as in 美方, or beside that of one of `others`: 中俄."""
    if not _SHORT_HAN_NAME.fullmatch(target):
        return
    own, rules = target[0], glossary.language.checking
    partners = {rules.home_short_name, *(o[0] for o in others if _SHORT_HAN_NAME.fullmatch(o))}
    before, after = (
        "|".join({listed, *partners} - {own, ""}) or "(?!)"
        for listed in (rules.before_short_name, rules.after_short_name)
    )
    pattern = f"{own}(?={after})|(?<={before}){own}"
    starts = [start for start, _ in text.bounds]
    for found in regex.finditer(pattern, text.text):
        last = bisect(starts, found.start())
        yield Match(len(target) - 1, last - 1, last, target)
