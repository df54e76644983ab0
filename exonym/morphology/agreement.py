"""Putting a whole phrase into its dictionary form, with its adjectives agreeing.

Every word that comes out is in a word list. A phrase that the rules cannot read gives None.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from os.path import commonprefix

from exonym.morphology.dictionaries import Dictionary, is_known

_LONGEST_PREPOSITION = 3
_SHORTEST_STEM = 3


@dataclass(frozen=True)
class Grammar:
    """Genders are m, f and n, and p stands for the plural. Endings have spaces between."""

    nominative: Mapping[str, str]  # each gender's adjective endings
    oblique: Mapping[str, str]  # the other endings, under the genders that they may show
    witness: str  # endings of which any adjective, and no noun, has one
    nouns: Mapping[str, str]  # a pattern for each gender's lemmas, the likelier genders first
    plural: str  # a noun's endings


_CZECH_NOUNS = {"n": "(o|um|í)$", "f": "(a|e|ě|ost|ň|ž|ť)$", "m": ""}
_SOUTH_SLAVIC = Grammar(
    {"m": "i", "f": "a", "n": "o e", "p": "e i"},
    {"f": "e oj u om i o", "mn": "og oga om ome em eg ega emu im", "p": "ih im imi"},
    "og eg ega",
    {"n": "[oe]$", "f": "(a|ost)$", "m": ""},
    "i e a",
)
GRAMMARS = {
    "pl": Grammar(
        {"m": "y i", "f": "a ia", "n": "e ie", "p": "e ie"},
        {"f": "ej iej ą", "mn": "ego iego emu iemu ym im", "p": "ych ich ymi imi ym im"},
        "ego iego",
        {"n": "(o|e|ę|um)$", "f": "(a|ść)$", "m": ""},
        "y i e a",
    ),
    "cs": Grammar(
        {"m": "ý í", "f": "á í", "n": "é í", "p": "é í"},
        {"f": "é ou í", "mn": "ého ému ém ým ího ímu ím", "p": "ých ým ými ích ími"},
        "ého ího",
        _CZECH_NOUNS,
        "y e ě a",
    ),
    "sk": Grammar(
        {"m": "ý y í", "f": "á a", "n": "é e", "p": "é e"},
        {"f": "ej ú u ou", "mn": "ého eho ému emu om ým ym", "p": "ých ych ým ymi ými"},
        "ého eho",
        {"n": "(o|um|e)$", "f": "(a|osť)$", "m": ""},
        "y e á",
    ),
    "ru": Grammar(
        {"m": "ый ий ой", "f": "ая яя", "n": "ое ее", "p": "ые ие"},
        {"f": "ой ей ую юю", "mn": "ого его ому ему ым им ом ем", "p": "ых их ым им ыми ими"},
        "ых их",
        {"n": "[оеё]$", "f": "[аяь]$", "m": ""},
        "ы и а я",
    ),
    "uk": Grammar(
        {"m": "ий ій", "f": "а я", "n": "е є", "p": "і"},
        {"f": "ої ьої ій у ю ою", "mn": "ого ього ому ьому им ім", "p": "их іх им ими іми"},
        "ого ього",
        {"n": "([ое]|ння)$", "f": "[аяь]$", "m": ""},
        "и і а",
    ),
    "el": Grammar(
        {"m": "ός ος", "f": "ή η α ά", "n": "ό ο", "p": "ές ες"},
        {"f": "ής ης ας", "mn": "ού ου ό ο", "p": "ών ων"},
        "ού ου",
        {"m": "ς$", "n": "([οόιί]|μα)$", "f": ""},
        "ες ές",
    ),
    **dict.fromkeys(("hr", "bs", "sr-Latn", "sl"), _SOUTH_SLAVIC),
}
_GERMAN_GENDERS = {
    "e": "(ung|ion|heit|keit|schaft|tät|ik|e|ei|enz|ur|bank|stadt|welt|oper|mauer|insel|burg)$",
    "es": "(um|ment|amt|meer|reich|haus|institut|land|gericht|tor|kreuz|theater|schloss|amm|erbe)$",
    "er": "(hof|rat|bund|band|dienst|tag|fonds|ozean|krieg|platz|garten|wald|see|raum|turm|dom)$",
}
_GERMAN_ADJECTIVE = re.compile(r"(.{3,}?)e[nmrs]?")


def base_phrase(words: Sequence[str], english: str, dictionary: Dictionary) -> list[str] | None:
    """`words` are in folded case. Those that the English has too are left alone."""
    if dictionary.language == "de":
        return _german(words, english, dictionary)
    if grammar := GRAMMARS.get(dictionary.language):
        return _Phrase(grammar, dictionary, words, english).base()
    return None


def _is_plural(english: str) -> bool:
    head = re.split(r" (?:of|for|in|on|at) ", english)[0].split()[-1]
    return head.endswith("s") and not head.endswith(("ss", "us", "is", "'s"))


class _Phrase:
    """Adjectives, a noun, perhaps more adjectives, and then whatever depends on the noun."""

    def __init__(
        self, grammar: Grammar, dictionary: Dictionary, words: Sequence[str], english: str
    ) -> None:
        self.grammar, self.dictionary, self.words = grammar, dictionary, list(words)
        self.english, self.is_plural = english.lower().split(), _is_plural(english)
        self.head = len(list(takewhile(self._readings, words[:-1])))

    def base(self) -> list[str] | None:
        words, noun = self.words, self.words[self.head]
        lemmas = [lemma for lemma in self.dictionary.lemmas(noun) if _is_near(lemma, noun)]
        if not lemmas or (noun in self.english and not self.head):
            return None
        lemma = lemmas[-1]
        adjectives = [*range(self.head), *self._following(is_inflected=lemma != noun)]
        if not adjectives:
            is_unsure = lemma != noun and self.is_plural
            return None if is_unsure or lemma[-2:] in ("ть", "ić", "ać") else [lemma, *words[1:]]
        readings = [self._readings(words[place]) for place in adjectives]
        shown = set.intersection(*(set(own) for own in readings))
        gender = self._gender(lemma, {case for case in shown if case.islower()})
        is_base = any(case.isupper() for case in shown)
        if is_base and (not gender or gender.upper() in shown or (self.is_plural and "P" in shown)):
            is_as_listed = lemma == noun or "P" in shown or not gender
            if is_as_listed:
                return words
        if not gender or not (head := self._plural(lemma) if gender == "p" else lemma):
            return None
        based = [*words[: self.head], head, *words[self.head + 1 :]]
        for place, own in zip(adjectives, readings, strict=True):
            based[place] = self._commonest(own[gender], self.grammar.nominative[gender])
        return based if all(based) else None

    def _readings(self, word: str) -> dict[str, str]:
        """An adjective's stem under each gender that it may show, a capital for the nominative."""
        grammar, found = self.grammar, {}
        cases = [*((g.upper(), e) for g, e in grammar.nominative.items()), *grammar.oblique.items()]
        for genders, endings in cases:
            for ending in endings.split():
                stem = word.removesuffix(ending)
                is_stem = _SHORTEST_STEM <= len(stem) < len(word) and word not in self.english
                if is_stem and self._is_adjective(stem):
                    found.update(dict.fromkeys(genders, stem))
        return found

    def _is_adjective(self, stem: str) -> bool:
        endings = (self.grammar.witness, self.grammar.nominative["m"], self.grammar.nominative["f"])
        return all(self._commonest(stem, own) for own in endings)

    def _following(self, is_inflected: bool) -> range:
        """Adjectives after the noun, unless they belong to a later one or are a person's name."""
        after = self.words[self.head + 1 :]
        own = list(takewhile(self._readings, after))
        is_last = len(own) == len(after) or len(after[len(own)]) <= _LONGEST_PREPOSITION
        is_surname = any(
            word.startswith(other[:-1])
            for word in own
            for other in self.english
            if other.endswith("ski")
        )
        is_oblique = own and not any(map(str.isupper, self._readings(own[0])))
        is_apart = is_oblique and not is_inflected and not self.words[self.head].endswith("um")
        count = len(own) * (not is_surname and not is_apart and (is_last or not is_oblique))
        return range(self.head + 1, self.head + 1 + count)

    def _gender(self, lemma: str, shown: set[str]) -> str:
        if "p" in shown and (self.is_plural or shown == {"p"}):
            return "p"
        own = (g for g, pattern in self.grammar.nouns.items() if re.search(pattern, lemma))
        gender = next(own)
        if gender in shown:
            return gender
        # Soft stems may be of either gender, and then the adjective tells.
        is_soft = lemma[-1] in "ьćźńczśše"
        return next((g for g in "fm" if g in shown and is_soft), "")

    def _plural(self, lemma: str) -> str:
        stem = re.sub("[aoeаяоеьηαή]$", "", lemma)
        forms = (stem + ending for ending in self.grammar.plural.split())
        own = [f for f in forms if f != lemma and lemma in self.dictionary.lemmas(f)]
        return next(iter(own), "")

    def _commonest(self, stem: str, endings: str) -> str:
        forms = [stem + ending for ending in endings.split()]
        known = [form for form in forms if is_known(self.dictionary, form)]
        return max(known, key=self.dictionary.frequency, default="")


def _is_near(lemma: str, word: str) -> bool:
    return bool(lemma) and len(commonprefix([lemma, word])) >= max(2, len(lemma) - 3)


def _german(words: Sequence[str], english: str, dictionary: Dictionary) -> list[str] | None:
    """With no article, an adjective takes the strong ending: Oberster Gerichtshof."""

    def stem(word: str) -> str:
        found = _GERMAN_ADJECTIVE.fullmatch(word)
        is_adjective = found and dictionary.lemmas(found[1] + "em").common
        return found[1] if found and is_adjective and word not in english.lower().split() else ""

    if not (stems := list(takewhile(bool, map(stem, words[:-1])))):
        return None
    noun, rest = words[len(stems)], words[len(stems) + 1 :]
    lemma = dictionary.lemmas(noun).proper or noun
    if _is_plural(english) and (lemma != noun or noun.endswith("en")):
        is_dative = noun.endswith(("ern", "eln")) or dictionary.lemmas(noun).proper == noun[:-1]
        return (
            None if is_dative and noun[:-1] != lemma else [*(s + "e" for s in stems), noun, *rest]
        )
    endings = sorted(
        (-len(found[0]), ending)
        for ending, pattern in _GERMAN_GENDERS.items()
        if (found := re.search(pattern, lemma))
    )
    return [*(s + endings[0][1] for s in stems), lemma, *rest] if endings else None
