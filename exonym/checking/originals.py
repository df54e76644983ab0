"""What the sentence around a name says of how it may be translated, in any source language."""

import re
from collections.abc import Sequence
from functools import cached_property
from os.path import commonprefix
from typing import NamedTuple

import regex
from rapidfuzz.distance import Indel

from exonym.text.case import fold_case
from exonym.text.romanise import romanise

ALIKE = 0.7  # of the letters; under this, ordinary words begin to pass for a name
_CAPITALISED = regex.compile(r"\b\p{Lu}[\w.]*")
_SHARED_LETTERS = 4  # Chinese and China, Scottish and Scotland


class Mention(NamedTuple):
    """A name of the source, by its characters."""

    name: str
    start: int
    end: int


class Original:
    def __init__(self, text: str, mentions: Sequence[Mention]) -> None:
        self.text, self._mentions = text, mentions

    def is_qualified(self, mention: Mention) -> bool:
        """Whether a translation may join it to the word before: northern Syria, Nordsyrien."""
        return False

    def is_another_place(self, mention: Mention) -> bool:
        """Whether it may be the end of another name, as in South Africa."""
        return False

    def title_around(self, mention: Mention) -> str:
        """A longer name with an ordinary word in it, such as New York Times, or else ""."""
        return ""

    def adjectives_of(self, name: str) -> int:
        """Many languages translate `Chinese` with the name of China."""
        return sum(_is_derived(word, name) for word in self._nationalities)

    def may_mean(self, name: str) -> bool:
        """Whether it has a name in some form: whole, by a word, as initials or as an adjective."""
        words = self._content_words(name)
        forms = {*words, "".join(word[0] for word in words), name.replace(".", "")}
        return (
            spaced(name).rstrip() in spaced(self.text)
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

    def _content_words(self, name: str) -> list[str]:
        return [word for word in name.split() if not word.islower()]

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
        """With no list of them, they are the words that start as one of its names does."""
        words = (word.capitalize() for word in re.findall(r"\w+", self.text))
        names = [self.text[own.start : own.end] for own in self._mentions]
        return [w for w in words if any(_is_derived(w, n) and w not in n.title() for n in names)]


def spaced(text: str) -> str:
    """Each word between spaces."""
    return re.sub(r"\W+", " ", f" {fold_case(text)} ")


def _is_derived(word: str, name: str) -> bool:
    return len(commonprefix([word, name.rpartition(" ")[2]])) >= _SHARED_LETTERS
