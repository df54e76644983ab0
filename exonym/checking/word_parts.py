"""Names that are only a part of a word: in compounds, in abbreviations, or beside a lost space."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import accumulate

import regex

from exonym.checking.glossary import Glossary, Match
from exonym.checking.words import ABJAD, Text, joined_word, word_of

_SHORTEST_PART = 4
_LONGEST_HEAD = 16
_OPENING = 3  # letters of a compound's first word that stay: Северная, северо-
# The last syllables of Korean particles and verb endings, after which a space belongs.
_KOREAN_WORD_END = tuple("은는을를의에서고며던한된할해여게데")
_SHORT_HAN_NAME = regex.compile(r"\p{Han}{2,4}")
# Chinese cuts a country to its first character after "to", "visit" or "stationed in", and before
# "side", "media", "army", "president" and the like.
_BEFORE_COUNTRY = "对對访訪赴驻駐"
_AFTER_COUNTRY = "[方媒军軍企籍]|总[统理]|總[統理]|政府|首相|外[长長交]|[两兩]国|兩國|当局|當局"


def compounds(glossary: Glossary, target: str, text: Text, is_qualified: bool) -> Iterator[Match]:
    """The words that end in a name: Nordsyrien for northern Syria, and североамериканский."""
    words = glossary.words(target)
    heads = [("", joined_word(words))] * is_qualified
    if len(words) == 2:
        heads.append((glossary.inflection.root(words[0])[:_OPENING], words[1]))
    for opening, name in heads:
        for place, word in enumerate(text.words):
            cuts = (
                range(1, min(len(word.text) - _SHORTEST_PART, _LONGEST_HEAD) + 1)
                if word.key.startswith(opening)
                else ()
            )
            tails = (word_of(word.text[cut:].capitalize()) for cut in cuts)
            near = (tail for tail in tails if tail.key[:2] == name.key[:2])
            if any(glossary.inflection.distance(name, tail) is not None for tail in near):
                yield Match(0, place, place + 1, target)


def glued(glossary: Glossary, target: str, text: Text) -> Iterator[Match]:
    """Where Arabic, Hebrew or Korean has a target letter for letter, but has lost a space."""
    key, keys = joined_word(glossary.words(target)).key, [word.key for word in text.words]
    ends, letters = list(accumulate(map(len, keys))), "".join(keys)
    start = -1
    while (start := letters.find(key, start + 1)) >= 0:
        first, last = bisect(ends, start), bisect(ends, start + len(key) - 1)
        if ABJAD.match(key) and len(key) >= _SHORTEST_PART:
            edges = text.words[first], text.words[last]
            is_glued = any(map(glossary.inflection.may_be_two_words, edges))
        else:
            is_glued = len(key) > 1 and keys[first][: start - ends[first]].endswith(
                _KOREAN_WORD_END
            )
        if is_glued:
            yield Match(0, first, last + 1, target)


def abbreviations(target: str, text: Text, others: Iterable[str]) -> Iterator[Match]:
    """A Chinese name's first character, as in 美方, or beside that of one of `others`: 中俄."""
    if not _SHORT_HAN_NAME.fullmatch(target):
        return
    own = target[0]
    partners = "".join({"中", *(o[0] for o in others if _SHORT_HAN_NAME.fullmatch(o))} - {own})
    after = f"{_AFTER_COUNTRY}|[{partners}]" if partners else _AFTER_COUNTRY
    pattern = f"{own}(?={after})|(?<=[{_BEFORE_COUNTRY}{partners}]){own}"
    starts = [start for start, _ in text.bounds]
    for found in re.finditer(pattern, text.text):
        last = bisect(starts, found.start())
        yield Match(len(target) - 1, last - 1, last, target)
