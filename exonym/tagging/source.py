"""What the pipeline needs from the language in which names are found."""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import Protocol

from exonym.languages.language import Language
from exonym.languages.word_lists import frequencies, lemma_table
from exonym.tagging import english
from exonym.text.case import fold_case


class Role(IntEnum):
    """A name's role in its sentence, which hints at its case in the translation."""

    SUBJECT = 0
    OBLIQUE = 1
    OTHER = 2


SUBJECT_FRAME = "subject"


class SourceLanguage(Protocol):
    language: Language

    def content_words(self, words: Sequence[str]) -> list[str]:
        """The words, without articles, prepositions and the like."""

    def is_ordinary(self, word: str) -> bool:
        """Whether the dictionary has the word as no name."""

    def is_proper(self, word: str) -> bool:
        """Whether the dictionary has the word as a name. It may have it both ways."""

    def frequency(self, word: str) -> float:
        """On the Zipf scale, where 3 is once in a million words and 0 is never."""

    def is_nationality(self, name: str) -> bool:
        """Whether it is a people, a language or their adjective, such as South Korean."""

    def nearest_name(self, spelling: str) -> float:
        """How like this spelling the nearest well-known name is, from 0 to 1."""

    def is_plural(self, name: str) -> bool: ...

    def role(self, sentence: str, start: int, end: int) -> tuple[Role, str]:
        """The role of the name between these characters, and its frame, such as a preposition."""


_PREPOSITION = "|".join(sorted(english.LANGUAGE.words["prepositions"]))
_GOVERNED = re.compile(
    rf"\b((?i:{_PREPOSITION})) (?:the |an? )?(?:[A-Z][\w.]*,? (?:and )?)*[\"“]?$"
)
_POSSESSED = re.compile(r"['’]s?\b|['’] ")
_VERB = re.compile(
    r",? (?:is|was|are|were|has|have|had|will|would|can|could|may|should|did|does|said|says|told|"
    r"also|who|won|took|made|\w{3,}ed)\b"
)
_PRESENT = re.compile(r" [a-z]+s\b")
_NEXT_WORD = re.compile(r" ([^\W\d]+)")
_AFTER_HEAD = re.compile(r" (?:of|for|in|on|at) ")
_LONGEST_PARTICLE = 3
_LONGEST_GOVERNMENT = 60  # characters from a preposition to the last name of its list


class English:
    language = english.LANGUAGE

    def content_words(self, words: Sequence[str]) -> list[str]:
        return [word for word in words if word not in english.FUNCTION_WORDS]

    def is_ordinary(self, word: str) -> bool:
        return english.is_ordinary(word)

    def is_proper(self, word: str) -> bool:
        return english.is_proper(word)

    def frequency(self, word: str) -> float:
        return english.zipf(word)

    def is_nationality(self, name: str) -> bool:
        return english.is_nationality(re.split("[ -]", name)[-1])

    def nearest_name(self, spelling: str) -> float:
        return english.nearest_name(spelling)

    def is_plural(self, name: str) -> bool:
        head = _AFTER_HEAD.split(name)[0].split()[-1]
        return head.endswith("s") and not head.endswith(("ss", "us", "is", "'s"))

    def role(self, sentence: str, start: int, end: int) -> tuple[Role, str]:
        if _POSSESSED.match(sentence, end):
            return Role.OBLIQUE, "possessor"
        is_attribute = _is_attribute(sentence, start, end)
        if governed := _GOVERNED.search(sentence, max(0, start - _LONGEST_GOVERNMENT), start):
            return Role.OBLIQUE, "attribute" if is_attribute else governed[1].lower()
        has_verb = _VERB.match(sentence, end) or (not start and _PRESENT.match(sentence, end))
        if has_verb or sentence.endswith("said ", 0, start):
            return Role.SUBJECT, SUBJECT_FRAME
        return Role.OTHER, "attribute" if is_attribute else "other"


def _is_attribute(sentence: str, start: int, end: int) -> bool:
    """As in `the Paris summit`, or `Paris Mayor`."""
    after = _NEXT_WORD.match(sentence, end)
    if not after or after[1].lower() in english.FUNCTION_WORDS or _VERB.match(sentence, end):
        return False
    before = sentence[max(0, start - 5) : start].lower().split()[-1:]
    return after[1][0].isupper() or not english.ARTICLES.isdisjoint(before)


class OtherSource:
    """Any language, by its file and its word lists. It may have neither."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def content_words(self, words: Sequence[str]) -> list[str]:
        return [word for word in words if not (word.islower() and len(word) <= _LONGEST_PARTICLE)]

    def is_ordinary(self, word: str) -> bool:
        return lemma_table(self.language).get(fold_case(word), "").islower()

    def is_proper(self, word: str) -> bool:
        return self._proper_lemma(word)[:1].isupper()

    def frequency(self, word: str) -> float:
        return known(word) if (known := frequencies(self.language)) else 0.0

    def is_nationality(self, name: str) -> bool:
        return False

    def nearest_name(self, spelling: str) -> float:
        return 0.0

    def is_plural(self, name: str) -> bool:
        """A name in its dictionary form has a word that is no lemma only if that is a plural."""
        *_, word = name.split()
        lemma = self._proper_lemma(word) or lemma_table(self.language).get(fold_case(word), word)
        plurals = tuple(self.language.agreement.plural.split())
        return fold_case(lemma) != fold_case(word) and word.endswith(plurals)

    def role(self, sentence: str, start: int, end: int) -> tuple[Role, str]:
        """A name with a case ending is likely to have one in the translation."""
        word = fold_case(sentence[start:end].rpartition(" ")[2])
        lemma = fold_case(self._proper_lemma(word)) or word
        if lemma != word or not self.language.inflection.may_end(word):
            return Role.OBLIQUE, f"-{word[-2:]}"
        return Role.OTHER, "other"

    def _proper_lemma(self, word: str) -> str:
        return lemma_table(self.language).get(
            self.language.spelling.capitalised(fold_case(word)), ""
        )


def source_language(language: Language) -> SourceLanguage:
    return English() if language.code == English.language.code else OtherSource(language)
