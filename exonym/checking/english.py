"""What the English around a name says of how it may be translated."""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import product
from os.path import commonprefix
from string import ascii_uppercase
from typing import NamedTuple

import langcodes
from rapidfuzz.distance import Indel

from exonym.tagging.english import (
    FUNCTION_WORDS,
    is_language,
    is_ordinary,
    is_proper,
    looks_like_nationality,
)
from exonym.text.case import fold_case
from exonym.text.romanise import romanise

_REGION = r"(?:north|south)?-?(?:north|south|east|west)(?:ern)?|central|equatorial|new|upper|lower"
_QUALIFIED = re.compile(rf"\b(?:({_REGION})|continental|greater|pro|anti|non)[ -]$", re.I)
_STARTS_WITH_REGION = re.compile(rf"(?:{_REGION}) ", re.I)
_CAPITALISED = re.compile(r"\b[A-Z][\w.]*")
_RUN = re.compile(r"\b[A-Z]\w*(?: (?:of |the |for |& )*[A-Z]\w*)+")
ALIKE = 0.7  # of the letters; under this, ordinary words begin to pass for a name
_LONGEST_QUALIFIER = 16
_SHARED_LETTERS = 4  # Chinese and China, Scottish and Scotland


class Mention(NamedTuple):
    """An English name, by its characters."""

    name: str
    start: int
    end: int


class English:
    def __init__(self, text: str, mentions: Sequence[Mention]) -> None:
        self.text, self._mentions = text, mentions

    def is_qualified(self, mention: Mention) -> bool:
        """Whether a translation may join it to the word before: northern Syria, Nordsyrien."""
        return bool(self._qualifier(mention))

    def is_another_place(self, mention: Mention) -> bool:
        """Whether it may be the end of another name, as in South Africa."""
        qualifier = self._qualifier(mention)
        return bool(qualifier and qualifier[1] and qualifier[1].istitle())

    def title_around(self, mention: Mention) -> str:
        """A longer name with an ordinary word in it, such as New York Times, or else ""."""
        for run in _RUN.finditer(self.text):
            if run.start() <= mention.start and mention.end <= run.end():
                rest = self.text[run.start() : mention.start] + self.text[mention.end : run.end()]
                if any(is_ordinary(w) and w.lower() not in FUNCTION_WORDS for w in rest.split()):
                    return run[0].removeprefix("The ")
        return ""

    def adjectives_of(self, name: str) -> int:
        """Many languages translate `Chinese` with the name of China."""
        return sum(_is_derived(word, name) for word in self._nationalities)

    def may_mean(self, name: str) -> bool:
        """Whether it has a name in some form: whole, by a word, as initials or as an adjective."""
        words = [word for word in name.split() if word.lower() not in FUNCTION_WORDS]
        forms = {*words, "".join(word[0] for word in words), name.replace(".", "")}
        return (
            _spaced(name).rstrip() in _spaced(self.text)
            or any(word in forms and len(word) > 1 for word in self._other_words)
            or self.adjectives_of(name) > 0
        )

    def sounds_like(self, sound: str) -> bool:
        """Whether a word that the glossary lacks may be what the translation spells so."""
        words = map(romanise, self._other_words)
        return any(Indel.normalized_similarity(sound, word) >= ALIKE for word in words)

    def unexplained_nationalities(self) -> int:
        """Those that may stand for any country: American, Dutch."""
        names = [mention.name for mention in self._mentions]
        return sum(not any(_is_derived(w, name) for name in names) for w in self._nationalities)

    def _qualifier(self, mention: Mention) -> re.Match[str] | None:
        return _QUALIFIED.search(
            self.text, max(mention.start - _LONGEST_QUALIFIER, 0), mention.start
        )

    @cached_property
    def _other_words(self) -> list[str]:
        """The capitalised words that are in no mention."""
        return [
            word[0].replace(".", "")
            for word in _CAPITALISED.finditer(self.text)
            if not any(own.start <= word.start() < own.end for own in self._mentions)
        ]

    @cached_property
    def _nationalities(self) -> list[str]:
        words = (word for word in self._other_words if word.lower() not in FUNCTION_WORDS)
        return [w for w in words if is_language(w) or (looks_like_nationality(w) and is_proper(w))]


def is_fuller_name(longer: str, name: str) -> bool:
    """Donald Trump is Trump, but South Sudan is not Sudan."""
    if (region := _STARTS_WITH_REGION.match(longer)) and longer[region.end() :] == name:
        return False
    return _spaced(name.rpartition(" ")[2]) in _spaced(longer)


def may_be_country(name: str) -> bool:
    return name.isupper() or any(_spaced(name) in country for country in _countries())


@cache
def _countries() -> list[str]:
    codes = map("".join, product(ascii_uppercase, repeat=2))
    names = (langcodes.Language.make(territory=code).territory_name() for code in codes)
    others = ["United States of America", "Great Britain", "England Scotland Wales Holland"]
    return [_spaced(name) for name in (*names, *others) if not name.startswith("Unknown")]


def _spaced(text: str) -> str:
    """Each word between spaces."""
    return re.sub(r"\W+", " ", f" {fold_case(text)} ")


def _is_derived(word: str, name: str) -> bool:
    return len(commonprefix([word, name.rpartition(" ")[2]])) >= _SHARED_LETTERS
