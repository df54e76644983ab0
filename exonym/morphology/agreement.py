"""Putting a whole phrase into its dictionary form, with its adjectives agreeing.

Every word that comes out is in a word list. A phrase that the rules cannot read gives None.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from exonym.morphology.dictionaries import Dictionary, is_known, is_near
from exonym.tagging.english import is_ordinary

_LONGEST_PREPOSITION = 3
_SHORTEST_STEM = 3
_VERB = re.compile("([аеиуя]ть|[аиі]ти|[aeiy]ć|[aei]ť|[aei]ti|[oáí]vat)$")
_SURNAME = re.compile("(sk|ck)[iy]$")  # it declines as an adjective does


@dataclass(frozen=True)
class Grammar:
    """Genders are m, f and n, and p stands for the plural. Endings have spaces between."""

    nominative: Mapping[str, str]  # each gender's adjective endings, the usual ones first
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
# Where the noun comes last: how the lemmas of adjectives end.
_ADJECTIVES = {
    "fi": ("nen", "eä", "ea", "yhä", "uusi", "iso", "musta"),
    "et": ("ne", "lik", "uus", "must", "valge", "suur"),
    "lt": ("inis", "iškas", "asis", "nas", "tas", "didis"),
    "lv": ("ais", "isks", "āls", "ns"),
}
_GERMAN_ADJECTIVE = re.compile(r"(.{3,}?)e[nmrs]?")


def base_phrase(words: Sequence[str], english: str, dictionary: Dictionary) -> list[str] | None:
    """`words` are in folded case. Those that the English has too are left alone."""
    if dictionary.language == "de":
        return _german(words, english, dictionary)
    if dictionary.language in ("fi", "et"):
        return _finnic(words, english, dictionary)
    if grammar := GRAMMARS.get(dictionary.language):
        return _Phrase(grammar, dictionary, words, english).base()
    return None


def must_agree(words: Sequence[str], english: str, dictionary: Dictionary) -> bool:
    """Whether changing the last word alone would break the phrase."""
    own = [word for word in words[:-1] if word not in english.lower().split()]
    if grammar := GRAMMARS.get(dictionary.language):
        endings = tuple(e for e in " ".join(grammar.oblique.values()).split() if len(e) > 1)
        return any(dictionary.lemmas(word).common or word.endswith(endings) for word in own)
    lemmas = ((word, dictionary.lemmas(word).common) for word in own)
    endings = _ADJECTIVES.get(dictionary.language, ())
    return any(lemma != word and lemma.endswith(endings) for word, lemma in lemmas)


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
        noun = self.words[self.head]
        if len(noun) < _SHORTEST_STEM or (noun in self.english and not self.head):
            return None
        listed = self.dictionary.lemmas(noun)
        lemmas = [own for own in listed if is_near(own, noun) and not _VERB.search(own)]
        # The dictionary has Union as a town, and California as a metal.
        is_common = all(map(is_ordinary, self.english))
        lemmas = lemmas[:: -1 if is_common else 1]
        if self.head:  # it has some inflected forms as names too
            lemmas.sort(key=lambda lemma: lemma == noun)
        return next(filter(None, map(self._under, lemmas)), None)

    def _under(self, lemma: str) -> list[str] | None:
        words, is_inflected = self.words, lemma != self.words[self.head]
        adjectives = [*range(self.head), *self._following(is_inflected)]
        if not adjectives:
            return None if is_inflected and self.is_plural else [lemma, *words[1:]]
        readings = [self._readings(words[place]) for place in adjectives]
        shown = set.intersection(*map(set, readings))
        gender = self._gender(lemma, {case for case in shown if case.islower()})
        is_plural = "P" in shown and is_inflected and (self.is_plural or not gender)
        if is_plural or (not is_inflected and self._gender(lemma, set("fmn")).upper() in shown):
            return words
        if not gender or not (head := self._plural(lemma) if gender == "p" else lemma):
            return None
        based = [*words[: self.head], head, *words[self.head + 1 :]]
        for place, own in zip(adjectives, readings, strict=True):
            based[place] = self._form(words[place], own[gender], self.grammar.nominative[gender])
        return based if all(based) else None

    def _readings(self, word: str) -> dict[str, str]:
        """An adjective's stem under each gender that it may show, a capital for the nominative."""
        grammar, found = self.grammar, {}
        cases = [*((g.upper(), e) for g, e in grammar.nominative.items()), *grammar.oblique.items()]
        for genders, endings in cases if word not in self.english else ():
            for stem in (word.removesuffix(ending) for ending in endings.split()):
                if _SHORTEST_STEM <= len(stem) < len(word) and self._is_adjective(word, stem):
                    found.update(dict.fromkeys(genders, stem))
        return found

    def _is_adjective(self, word: str, stem: str) -> bool:
        nominative = self.grammar.nominative
        lemma = self.dictionary.lemmas(word).common
        # A participle's lemma is its verb, and a South Slavic adjective's has no ending.
        if lemma and not _VERB.search(lemma) and self.grammar is not _SOUTH_SLAVIC:
            masculine = (stem + ending for ending in nominative["m"].split())
            return lemma in masculine and bool(self._form(word, stem, self.grammar.witness))
        return all(self._form(word, stem, own) for own in (self.grammar.witness, nominative["f"]))

    def _following(self, is_inflected: bool) -> range:
        """Adjectives after the noun, unless they belong to a later one or are a person's name."""
        after = self.words[self.head + 1 :]
        own = list(takewhile(self._readings, after))
        beyond = "".join(after[len(own) :][:1])
        is_last = len(beyond) <= _LONGEST_PREPOSITION or beyond in self.english
        is_surname = bool(own) and any(_SURNAME.search(word) for word in self.english)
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

    def _form(self, word: str, stem: str, endings: str) -> str:
        """The first that is listed under the lemma of `word`, or else is listed at all."""
        forms = [stem + ending for ending in endings.split()]
        lemma = self.dictionary.lemmas(word).common
        own = [form for form in forms if lemma and self.dictionary.lemmas(form).common == lemma]
        return next((form for form in own + forms if is_known(self.dictionary, form)), "")


def _finnic(words: Sequence[str], english: str, dictionary: Dictionary) -> list[str] | None:
    """The noun comes last. Adjectives before it agree, and a noun in the genitive stays."""
    endings, head = _ADJECTIVES[dictionary.language], dictionary.lemmas(words[-1])
    lemmas = (dictionary.lemmas(word).common for word in reversed(words[:-1]))
    adjectives = list(takewhile(lambda lemma: lemma.endswith(endings), lemmas))[::-1]
    if not adjectives or not any(head) or _is_plural(english):
        return None
    return [*words[: -1 - len(adjectives)], *adjectives, head.common or head.proper]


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
