"""Whether a word is a form of a name's word: by a dictionary, or else by its stem and ending.

The patterns are over `Word.key`, so one rule serves every alphabet.
"""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from os.path import commonprefix

import regex
from rapidfuzz.distance import Indel

from exonym.checking.words import ABJAD, WORDS_KEPT, Word
from exonym.languages.language import load_language
from exonym.morphology.dictionaries import Dictionary, Lemmas, dictionary_for, libraries_for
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
_ABJAD_ENDING = re.compile(
    "(?:[او]?[ين]?ي)?(?:[اهنت]|ين|ون|ات|ان|ها|تها|تين)?|[יא]?(?:[התי]|ים|ות)?"
)
_HANGUL = regex.compile(r"\p{Hangul}")
_CLITICS = re.compile("[وف]?(?:لل|[بلك]?(?:ال)?)|[וש]?[בלמכ]?ה?")
_ARTICLE = re.compile("^(?:ال|ה)(?=..)")
_ETHIOPIC_CLITICS = "የበለከ"
# The ending of a dictionary form, which any other ending may replace.
_NOMINATIVES = {
    "de": "(?<=i)en",
    "el": "s",
    "et": "d|ne",
    "fi": "t|nen|s|(?<=ma|jo)ki",
    "is": "ur|r|nn|ll",
    "ka": "i",
    "lt": "s",
    "lv": "s",
    "ml": "m",
    "ro": "ul|le",
    "sq": "t",
    "ta": "m",
    "te": "m",
}
# What a stem's last consonant may become before an ending: Praha, Praze; Helsinki, Helsingin.
_SOFTENED = {
    "k": ("g", "c", "ts", "ch"),
    "g": ("z", "dz", "k"),
    "h": ("z", "s"),
    "ch": ("s",),
    "t": ("d", "c", "tt"),
    "d": ("t",),
    "p": ("b", "v"),
    "st": ("sc",),
    "iv": ("ov", "ev"),
}
_FINNIC = _SOFTENED | {"kk": ("k",), "pp": ("p",), "tt": ("t",), "nt": ("nn",), "lt": ("ll",)}
_LENITED = {r"^([bcdfgmpst])h": r"\1"}
# How to undo a Celtic change of the first consonant.
_MUTATIONS = {
    "cy": {"^(?:g|ngh|ch)": "c", "^(?:b|mh|ph)": "p", "^(?:d|nh|th)": "t", "^(?:f|m)": "b"}
    | {"^(?:dd|n)": "d", "^(?:ng)?": "g", "^f": "m", "^l": "ll", "^r": "rh"},
    "ga": _LENITED,
    "gd": _LENITED,
}
# Slavic, Germanic, Romanian and Finnic adjectives, with what may stand before the suffix.
_ADJECTIVE = re.compile(r"(?:(?:sk|[cz]k|isch|e[sa]?sc|est)[a-z]{0,4}|lai?[ns][et][a-z]{0,5})$")
_INFIX = re.compile(rf"{_V}+[nstvwz]$")
# In these an ending never takes the place of a name's last vowel.
_FIXED_STEMS = frozenset({"az", "eu", "hu", "id", "kk", "ky", "ms", "tr", "uz"})
# In these a capitalised word has only a case ending or a possessive one: Индиане is not Индия.
_SLAVIC = frozenset({"be", "bs", "cs", "hr", "pl", "ru", "sk", "sl", "sr", "uk"})
_SLAVIC_ENDING = re.compile(rf"(?:{_V}|[cghmnsvwz](?<!an)|kh|ts)*")
_LONG_VOWEL = re.compile("(?<=.)[اوي](?=.)")
_SAFE_SKELETON = 5  # letters; fewer spell too many names
_GERMAN_DERIVATIVE = re.compile(r".*(?:er|ern|erin)|.{5,}")


class Inflection:
    """One language's rules. Its dictionary is loaded only when a word needs it."""

    def __init__(self, language: str) -> None:
        self.language = language.partition("-")[0]
        self.distance = lru_cache(WORDS_KEPT)(self._distance)
        self.stems = lru_cache(WORDS_KEPT)(lambda name: list(self._stems(name)))
        self._lemmas = lru_cache(WORDS_KEPT)(self._look_up)
        self.bare = lru_cache(WORDS_KEPT)(lambda word: list(self._bare(word)))

    @cached_property
    def _dictionary(self) -> Dictionary:
        return dictionary_for(language := load_language(self.language), libraries_for(language))

    def root(self, name: Word) -> str:
        """The letters that every regular form of it starts with."""
        return commonprefix([stem for stem, _ in self._stems(name)])

    def is_ordinary(self, word: Word) -> bool:
        lemmas = self._lemmas(word)
        return bool(lemmas.common and not lemmas.proper)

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
        changes = [
            len(name.key) + len(key) - 2 * len(commonprefix([stem, key]))
            for key in self.bare(word)
            for stem, endings in self.stems(name)
            if key.startswith(stem) and self._takes(name, word, stem, key[len(stem) :], endings)
        ]
        if not changes and ABJAD.match(name.key):
            return 1 if any(_is_respelled(name.key, key) for key in self.bare(word)) else None
        shared = 1 if len(name.key) <= _SAFE_STEM else 2  # Лев, Льва
        if not changes and name.key[:shared] != word.key[:shared]:
            return None
        own, lemmas = {fold_case(name.text), *self._lemmas(name)} - {""}, self._lemmas(word)
        if own.intersection(lemmas):
            return 0
        if changes and not self._is_another_name(name, word, lemmas.proper):
            return min(changes)
        return len(word.key) if _is_adjective(name, word) else None

    def _takes(
        self, name: Word, word: Word, stem: str, ending: str, endings: re.Pattern[str]
    ) -> bool:
        if _HANGUL.match(ending):
            rests = (
                text[len(stem) :] for text in load_language("ko").inflection.bases(stem + ending)
            )
            return any(map(endings.fullmatch, [ending, *rests]))
        is_slavic_name = self.language in _SLAVIC and word.text.istitle()
        if is_slavic_name and not _SLAVIC_ENDING.fullmatch(ending):
            return False
        is_ordinary = word.text.islower() and not name.text.islower()
        return bool(endings.fullmatch(ending)) and not (is_ordinary and len(stem) < _SAFE_STEM)

    def _is_another_name(self, name: Word, word: Word, lemma: str) -> bool:
        """Whether the dictionary lists the word under a longer name: Nigeria is not Niger."""
        ending = word.key[len(name.key) :]
        if self.language == "de" and _GERMAN_DERIVATIVE.fullmatch(ending):  # nouns have capitals
            return False
        return word.text[0].isupper() and len(lemma) > len(name.text) + 1

    def _bare(self, word: Word) -> Iterator[str]:
        """The word, and what is left of it without each prefix that it may have."""
        key = word.key
        yield key
        if ABJAD.match(key):
            yield from (key[n:] for n in range(1, len(key) - 1) if _CLITICS.fullmatch(key[:n]))
        elif word.text[0] in _ETHIOPIC_CLITICS:
            yield key[2:]
        for pattern, plain in _MUTATIONS.get(self.language, {}).items():
            yield re.sub(pattern, plain, key)

    def _stems(self, name: Word) -> Iterator[Stem]:
        key = name.key
        if ABJAD.match(key):
            # The article of الصين goes after a preposition. The same letters in ألمانيا stay.
            key = _ARTICLE.sub("", key) if _ARTICLE.match(name.text) else key
            yield key, _ABJAD_ENDING
            if len(stem := re.sub("(?:ي?[اه]|יה|ה)$", "", key)) >= _SHORTEST_STEM:
                yield stem, _ABJAD_ENDING
        elif len(key) < _SHORTEST_STEM or not key.isascii():
            yield key, _TWO_LETTERS
        else:
            yield key, _ANY
            changed = self._changed_stems(key)
            least = _SAFE_STEM if self.language in _FIXED_STEMS else _SHORTEST_STEM
            yield from (stem for stem in changed if len(stem[0]) >= least)

    def _changed_stems(self, key: str) -> Iterator[Stem]:
        if nominative := _NOMINATIVES.get(self.language):
            key = re.sub(f"(?:{nominative})$", "", key)
            yield key, _ANY
        root = key.rstrip("aeiouyj")
        for size in range(len(root), len(key)):
            is_safe = size == len(key) - 1 and size >= _SAFE_STEM
            yield key[:size], _AFTER_VOWEL if is_safe else _SHORT
        for hard, softened in (_FINNIC if self.language in ("et", "fi") else _SOFTENED).items():
            if root.endswith(hard):
                endings = _AFTER_VOWEL if len(root) >= _SAFE_STEM else _SHORT
                yield from ((root.removesuffix(hard) + soft, endings) for soft in softened)
        # A vowel that comes and goes: Египет, Египта.
        if fleeting := re.fullmatch(rf"(.+{_C})i?[aeio]({_C}j?|ts)", key):
            stem = fleeting[1] + fleeting[2]
            yield stem, _AFTER_VOWEL if len(stem) > _SAFE_STEM else _SHORT


def agrees(name: Word, word: Word) -> bool:
    """Whether only their last letters differ, as an adjective's do before its noun."""
    shared = len(commonprefix([name.key, word.key]))
    return shared > max(_SAFE_STEM, len(name.key) - 3, len(word.key) - 4)


def _is_respelled(name: str, word: str) -> bool:
    """Arabic writes a foreign name's vowels or leaves them out, by no rule."""
    name, word = (key.replace("تش", "ش") for key in (name, word))
    skeleton = _LONG_VOWEL.sub("", name)
    if skeleton != _LONG_VOWEL.sub("", word):
        return False
    is_close = len(name) >= _SAFE_SKELETON and Indel.distance(name, word) <= 1
    return len(skeleton) >= _SAFE_SKELETON or is_close


def _is_adjective(name: Word, word: Word) -> bool:
    """Its vowels may change, and its suffix may swallow a consonant: московский, польский."""
    if name.key[:2] != word.key[:2] or not (suffix := _ADJECTIVE.search(word.key, _SHORTEST_STEM)):
        return False
    stem, own = word.key[: suffix.start()], _consonants(name.key)
    swallowed = re.sub("(?:sk|sh|ts|[sckz])$", "", own)
    return _consonants(stem) in (own, swallowed) or _consonants(_INFIX.sub("", stem)) == own


def _consonants(key: str) -> str:
    """Some that alternate count as one."""
    return re.sub(_V, "", re.sub("zh|[gh]$|z", "z", key.rstrip("aeiouyj")))
