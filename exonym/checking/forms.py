"""Whether a word is a form of a name's word.

A dictionary or the affixes of the language's file may show it. Since a file may say little, a word
also passes if it has the name's stem and a likely ending. Those patterns are over `Word.key`, so
one rule serves every alphabet.
"""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from os.path import commonprefix

import regex
from rapidfuzz.distance import Indel

from exonym.checking.words import ABJAD, WORDS_KEPT, Word, word_of
from exonym.languages.language import Language
from exonym.morphology.dictionaries import Dictionary, Lemmas, dictionary_for
from exonym.text.case import fold_case

Stem = tuple[str, re.Pattern[str]]  # with the endings that it takes

_V, _C = "[aeiouyj]", "[^aeiouyj]"
_SHORTEST_STEM = 3
_SAFE_STEM = 4  # a shorter one starts too many other words to take any ending
_LONGEST_ACRONYM = 5
_ANY = re.compile(r"\D*")  # a chain of Tamil suffixes, or the rest of a German compound
_AFTER_VOWEL = re.compile(rf"(?:{_V}\D{{0,10}})?")
# One case ending, which the -alia of Australia is not.
_SHORT = re.compile(rf"(?:{_V}{{1,3}}(?:{_C}{{1,2}}{_V}?)?)?")
_TWO_LETTERS = re.compile(r"\D{0,2}")
_INFIX = re.compile(rf"{_V}+[nstvwz]$")  # between a name and the suffix of its adjective
_MARKS = regex.compile(r"\p{M}")
_SAFE_SKELETON = 5  # letters; fewer spell too many names
_LONGEST_CASE = 3
_SHORTEST_NOUN = 5  # at the end of a compound


class Forms:
    """The forms of names in one language. Its dictionary is loaded only when a word needs it."""

    def __init__(self, language: Language) -> None:
        self._language, self._rules = language, language.checking
        self.distance = lru_cache(WORDS_KEPT)(self._distance)
        self.stems = lru_cache(WORDS_KEPT)(lambda name: list(self._stems(name)))
        self.root = lru_cache(WORDS_KEPT)(self._root)
        self._lemmas = lru_cache(WORDS_KEPT)(self._look_up)
        self.bare = lru_cache(WORDS_KEPT)(self._bare)
        self._bases = lru_cache(WORDS_KEPT)(self._listed_bases)

    @cached_property
    def _dictionary(self) -> Dictionary:
        return dictionary_for(self._language)

    def _root(self, name: Word) -> str:
        """The letters that every regular form of it starts with."""
        return commonprefix([stem for stem, _ in self._stems(name)])

    def is_ordinary(self, word: Word) -> bool:
        lemmas = self._lemmas(word)
        return bool(lemmas.common and not lemmas.proper)

    def is_case_form(self, name: Word, word: Word) -> bool:
        """By the dictionary or the language's file. Where neither knows it, by a short ending."""
        rules = self._language.inflection
        if name.key == word.key or name.key in self._bases(word):
            return True
        if rules.is_with_ending(self._lower(name), self._lower(word)):
            return True
        if not {fold_case(name.text), *self._lemmas(name)}.isdisjoint(
            filter(None, self._lemmas(word))
        ):
            return rules.is_derived(self._lower(word)) <= rules.is_derived(self._lower(name))
        return not rules.has_rules and self.distance(name, word) in range(_LONGEST_CASE + 1)

    def may_be_two_words(self, word: Word) -> bool:
        """Whether it may have lost a space, in a script with no capital to show where."""
        return self._dictionary.has_frequencies and not self._dictionary.frequency(word.text)

    def is_one_word(self, start: str, rest: str) -> bool:
        """Whether `rest` is mostly written after `start`, as 尼西亚 is after 印度."""
        return self._dictionary.frequency(start + rest) > self._dictionary.frequency(rest)

    def _look_up(self, word: Word) -> Lemmas:
        if word.text.lower() == word.text.upper():  # the lists know few names in such scripts
            return Lemmas()
        return self._dictionary.lemmas(fold_case(word.text))

    def _distance(self, name: Word, word: Word) -> int | None:
        """How many letters change to make `word` of `name`, or None if it is another word."""
        if name.is_latin != word.is_latin:
            return None
        if name.key == word.key:
            is_word = (
                name.text.isupper() and word.text.islower() and len(name.key) <= _SHORTEST_STEM
            )
            return None if is_word else 0  # an initial or an acronym is no conjunction
        if name.text.isupper() and len(name.text) <= _LONGEST_ACRONYM:
            ending = word.text.removeprefix(name.text)
            is_form = len(name.text) > 1 and ending != word.text and ending.islower()
            return len(ending) if is_form else None
        if not any(key[:1] in (name.key[:1], self.root(name)[:1]) for key in self.bare(word)):
            return None
        changes = list(self._changes(name, word))
        if not changes and ABJAD.match(name.key):
            return 1 if any(self._is_respelled(name.key, key) for key in self.bare(word)) else None
        shared = 1 if len(name.key) <= _SAFE_STEM else 2  # a short name may lose its vowel
        if not changes and name.key[:shared] != word.key[:shared]:
            return None
        own, lemmas = {fold_case(name.text), *self._lemmas(name)} - {""}, self._lemmas(word)
        if own.intersection(lemmas):
            return 0
        if changes and not self._is_another_name(name, word, lemmas.proper):
            return min(changes)
        return len(word.key) if self._is_derived(name, word) else None

    def _changes(self, name: Word, word: Word) -> Iterator[int]:
        """The letters that change, by each rule that makes the word of the name."""
        keys = self.bare(word)
        if not name.key.isascii() and not ABJAD.match(name.key):  # these stems take few letters
            keys = [*keys, *self._bases(word)]
        for key in keys:
            for stem, endings in self.stems(name):
                ending = key[len(stem) :]
                if key.startswith(stem) and self._takes(name, word, stem, ending, endings):
                    yield len(name.key) + len(key) - 2 * len(stem)
        if name.key in self._bases(word) and not _may_be_ordinary(name, word, name.key):
            yield Indel.distance(name.key, word.key)

    def _takes(
        self, name: Word, word: Word, stem: str, ending: str, endings: re.Pattern[str]
    ) -> bool:
        allowed = self._rules.capitalised_endings
        if allowed and word.text.istitle() and not re.fullmatch(allowed, ending):
            return False
        return bool(endings.fullmatch(ending)) and not _may_be_ordinary(name, word, stem)

    def _is_another_name(self, name: Word, word: Word, lemma: str) -> bool:
        """Whether the dictionary lists the word under a longer name: Nigeria is not Niger."""
        is_compound = len(word.key) - len(name.key) >= _SHORTEST_NOUN
        if self._rules.capitalises_nouns and is_compound:
            return False
        return word.text[0].isupper() and len(lemma) > len(name.text) + 1

    def _is_derived(self, name: Word, word: Word) -> bool:
        """An adjective's vowels may change, and its suffix may swallow a consonant: польский."""
        if name.key[:2] != word.key[:2]:
            return False
        own = _consonants(name.key)
        swallowed = re.sub("(?:sk|sh|ts|[sckz])$", "", own)
        return any(
            _consonants(stem) in (own, swallowed) or _consonants(_INFIX.sub("", stem)) == own
            for stem in map(self._key, self._language.inflection.derived_from(self._lower(word)))
            if len(stem) >= _SHORTEST_STEM
        )

    def _is_respelled(self, name: str, word: str) -> bool:
        """An abjad may write a foreign name's vowels or leave them out, by no rule."""
        vowels = dict.fromkeys(map(ord, self._rules.optional_vowels))
        skeleton, other = (key[0] + key[1:-1].translate(vowels) + key[-1] for key in (name, word))
        is_close = len(name) >= _SAFE_SKELETON and Indel.distance(name, word) <= 1
        return skeleton == other and (len(skeleton) >= _SAFE_SKELETON or is_close)

    def _key(self, text: str) -> str:
        return word_of(text, self._language).key

    def _lower(self, word: Word) -> str:
        """As the rules of the language's file expect it."""
        lower = fold_case(self._language.spelling.standard(word.text))
        return _MARKS.sub("", lower) if ABJAD.match(lower) else lower

    def _listed_bases(self, word: Word) -> set[str]:
        """What is left of it without one or two of the affixes in the language's file."""
        bases = self._language.inflection.bases
        once = set(bases(self._lower(word)))
        return set(map(self._key, once.union(*map(bases, once)) - {""}))

    def _bare(self, word: Word) -> list[str]:
        """The word, and what is left of it without each prefix that it may have."""
        rests = self._language.inflection.without_prefix(self._lower(word))
        keys = [word.key, *(self._key(rest) for rest in rests if len(rest) > 1)]
        return list(dict.fromkeys([*keys, *map(self._without_article, keys)]))

    def _without_article(self, text: str) -> str:
        article = self._rules.article
        return re.sub(f"^(?:{article})(?=..)", "", text) if article else text

    def _without_nominative(self, key: str) -> str:
        return re.sub(f"(?:{self._rules.nominative})$", "", key, count=1)

    def _stems(self, name: Word) -> Iterator[Stem]:
        key = name.key
        if ABJAD.match(key):
            # An article is sought as written, since folding makes other letters look like it.
            if self._without_article(name.text) != name.text:
                key = self._without_article(key)
            endings = re.compile(self._rules.endings or _TWO_LETTERS.pattern)
            yield key, endings
            if len(stem := self._without_nominative(key)) >= _SHORTEST_STEM:
                yield stem, endings
        elif len(key) < _SHORTEST_STEM or not key.isascii():
            yield key, _TWO_LETTERS
        else:
            yield key, _ANY
            changed = self._changed_stems(self._without_nominative(key))
            least = _SAFE_STEM if self._rules.keeps_last_vowel else _SHORTEST_STEM
            yield from (stem for stem in changed if len(stem[0]) >= least)

    def _changed_stems(self, key: str) -> Iterator[Stem]:
        yield key, _ANY
        root = key.rstrip("aeiouyj")
        for size in range(len(root), len(key)):
            is_safe = size == len(key) - 1 and size >= _SAFE_STEM
            yield key[:size], _AFTER_VOWEL if is_safe else _SHORT
        for hard, softened in self._rules.stem_changes.items():
            if root.endswith(hard):
                endings = _AFTER_VOWEL if len(root) >= _SAFE_STEM else _SHORT
                yield from ((root.removesuffix(hard) + soft, endings) for soft in softened.split())
        # A vowel that comes and goes: Египет, Египта.
        if fleeting := re.fullmatch(rf"(.+{_C})i?[aeio]({_C}j?|ts)", key):
            stem = fleeting[1] + fleeting[2]
            yield stem, _AFTER_VOWEL if len(stem) > _SAFE_STEM else _SHORT


def agrees(name: Word, word: Word) -> bool:
    """Whether only their last letters differ, as an adjective's do before its noun."""
    shared = len(commonprefix([name.key, word.key]))
    return shared > max(_SAFE_STEM, len(name.key) - 3, len(word.key) - 4)


def _may_be_ordinary(name: Word, word: Word, stem: str) -> bool:
    """Whether the word has lost the name's capital, and shares too little to be a form anyway."""
    return word.text.islower() and not name.text.islower() and len(stem) < _SAFE_STEM


def _consonants(key: str) -> str:
    """Some that alternate count as one."""
    return re.sub(_V, "", re.sub("zh|[gh]$|z", "z", key.rstrip("aeiouyj")))
