"""What monolingual resources know of a language's words. A language may have none."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from importlib import import_module
from os.path import commonprefix
from typing import NamedTuple, Protocol

from exonym.languages.conversion import Converter
from exonym.languages.language import Language
from exonym.languages.word_lists import frequencies, lemma_table
from exonym.text.case import fold_case
from exonym.text.romanise import romanise

_WORDS_KEPT = 200_000
_LONGEST_CHANGE = 4
_VOWELS = re.compile("[aeiouy']")
_PROPER_TAGS = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad"})


class Lemmas(NamedTuple):
    """A word's dictionary forms as a proper noun and as an ordinary word, or ""."""

    proper: str = ""
    common: str = ""


class Dictionary(Protocol):
    """Words go in and come out in folded case."""

    language: Language
    has_lemmas: bool
    has_frequencies: bool

    def lemmas(self, word: str) -> Lemmas: ...
    def frequency(self, word: str) -> float: ...


def is_known(dictionary: Dictionary, word: str) -> bool:
    return dictionary.frequency(word) > 0 or any(dictionary.lemmas(word))


def is_near(lemma: str, word: str) -> bool:
    """Whether the two share a stem, whatever their accents."""
    own, other = romanise(lemma), romanise(word)
    if len(commonprefix([own, other])) >= max(2, len(own) - _LONGEST_CHANGE):
        return True
    consonants = _VOWELS.sub("", own)  # a short stem may lose its only vowel: день, дня
    return len(consonants) > 1 and other.startswith(consonants)


class WordLists:
    """simplemma and wordfreq, as far as they cover the language."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._table: Mapping[str, str] = lemma_table(language)
        self._frequency: Callable[[str], float] | None = frequencies(language)
        self.has_lemmas, self.has_frequencies = bool(self._table), bool(self._frequency)
        self._converter = Converter(language.spelling)
        self._remembered = lru_cache(_WORDS_KEPT)(self._lemmas_as_written)

    def lemmas(self, word: str) -> Lemmas:
        return self._remembered(word)

    def frequency(self, word: str) -> float:
        return self._frequency(word) if self._frequency else 0.0

    def _lemmas_as_written(self, word: str) -> Lemmas:
        """In the word's own script, and with no optional letter that the word does without."""
        is_second = self._converter.is_in_second_script

        def respelled(lemma: str) -> str:
            if is_second(lemma) and not is_second(word):
                lemma = self._converter.from_second_script(lemma)
            for letter, plain in self.language.spelling.optional_letters.items():
                lemma = lemma if letter in word else lemma.replace(letter, plain)
            return lemma

        return Lemmas(*(lemma and respelled(lemma) for lemma in self._lemmas(word)))

    def _lemmas(self, word: str) -> Lemmas:
        proper = self._table.get(self.language.spelling.capitalised(word), "")
        common = self._table.get(word, "")
        # The lists have typing errors. A lemma is written at least as often as its rarest form.
        is_sound = proper[:1].isupper() and bool(self.frequency(proper) or not self.frequency(word))
        return Lemmas(fold_case(proper) * is_sound, common * (common == common.lower()))


class Pymorphy(WordLists):
    """It knows many more Russian names, and keeps their gender and number."""

    def __init__(self, language: Language) -> None:
        super().__init__(language)
        self._analyser = import_module("pymorphy3").MorphAnalyzer(lang=language.word_lists.analyser)

    def _lemmas(self, word: str) -> Lemmas:
        listed = super()._lemmas(word)
        # Its guesses at unknown words would be invented spellings.
        parses = self._analyser.parse(word) if self._analyser.word_is_known(word) else []
        bases = [
            base.word
            for parse in parses
            if _PROPER_TAGS & parse.tag.grammemes and (base := parse.inflect({"nomn"}))
        ]
        proper = listed.proper if listed.proper in bases or not bases else bases[0]
        return Lemmas(
            proper, listed.common or (parses[0].normal_form if parses and not bases else "")
        )


def dictionary_for(language: Language) -> Dictionary:
    return Pymorphy(language) if language.word_lists.analyser else WordLists(language)
