"""What the English around a name says of how it may be translated."""

import re
from functools import cache, cached_property
from itertools import product
from string import ascii_uppercase

import langcodes

from exonym.checking.originals import Mention, Original, spaced
from exonym.tagging.english import (
    FUNCTION_WORDS,
    is_language,
    is_ordinary,
    is_proper,
    looks_like_nationality,
)

_REGION = r"(?:north|south)?-?(?:north|south|east|west)(?:ern)?|central|equatorial|new|upper|lower"
_QUALIFIED = re.compile(rf"\b(?:({_REGION})|continental|greater|pro|anti|non)[ -]$", re.I)
_STARTS_WITH_REGION = re.compile(rf"(?:{_REGION}) ", re.I)
_RUN = re.compile(r"\b[A-Z]\w*(?: (?:of |the |for |& )*[A-Z]\w*)+")
_LONGEST_QUALIFIER = 16


class English(Original):
    def is_qualified(self, mention: Mention) -> bool:
        return bool(self._qualifier(mention))

    def is_another_place(self, mention: Mention) -> bool:
        qualifier = self._qualifier(mention)
        return bool(qualifier and qualifier[1] and qualifier[1].istitle())

    def title_around(self, mention: Mention) -> str:
        for run in _RUN.finditer(self.text):
            if run.start() <= mention.start and mention.end <= run.end():
                rest = self.text[run.start() : mention.start] + self.text[mention.end : run.end()]
                if any(is_ordinary(w) and w.lower() not in FUNCTION_WORDS for w in rest.split()):
                    return run[0].removeprefix("The ")
        return ""

    def _content_words(self, name: str) -> list[str]:
        return [word for word in name.split() if word.lower() not in FUNCTION_WORDS]

    def _qualifier(self, mention: Mention) -> re.Match[str] | None:
        return _QUALIFIED.search(
            self.text, max(mention.start - _LONGEST_QUALIFIER, 0), mention.start
        )

    @cached_property
    def _nationalities(self) -> list[str]:
        words = (word for word in self._other_words if word.lower() not in FUNCTION_WORDS)
        return [w for w in words if is_language(w) or (looks_like_nationality(w) and is_proper(w))]


def is_fuller_name(longer: str, name: str) -> bool:
    """Donald Trump is Trump, but South Sudan is not Sudan."""
    if (region := _STARTS_WITH_REGION.match(longer)) and longer[region.end() :] == name:
        return False
    return spaced(name.rpartition(" ")[2]) in spaced(longer)


def may_be_country(name: str) -> bool:
    return name.isupper() or any(spaced(name) in country for country in _countries())


@cache
def _countries() -> list[str]:
    codes = map("".join, product(ascii_uppercase, repeat=2))
    names = (langcodes.Language.make(territory=code).territory_name() for code in codes)
    others = ["United States of America", "Great Britain", "England Scotland Wales Holland"]
    return [spaced(name) for name in (*names, *others) if not name.startswith("Unknown")]
