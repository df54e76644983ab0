"""Putting a whole phrase into its dictionary form, with its adjectives agreeing.

Every word that comes out is in a word list. A phrase that the rules cannot read gives None.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from exonym.morphology.dictionaries import Dictionary, is_known, is_near
from exonym.tagging.source import SourceLanguage

_LONGEST_PREPOSITION = 3
_SHORTEST_STEM = 3
_SURNAME = re.compile("(sk|ck)[iy]$")  # in the English; it declines as an adjective does


def base_phrase(
    words: Sequence[str],
    english: str,
    dictionary: Dictionary,
    source: SourceLanguage,
    is_plural: bool,
) -> list[str] | None:
    """`words` are in folded case. Those that the English has too are left alone."""
    kind = dictionary.language.agreement.kind
    if kind == "strong":
        return _with_strong_endings(words, english, dictionary, is_plural)
    if kind == "case":
        return None if is_plural else _agreeing_in_case(words, dictionary)
    return (
        _Phrase(dictionary, source, words, english, is_plural).base() if kind == "gender" else None
    )


def must_agree(words: Sequence[str], english: str, dictionary: Dictionary) -> bool:
    """Whether changing the last word alone would break the phrase."""
    own = [word for word in words[:-1] if word not in english.lower().split()]
    grammar = dictionary.language.agreement
    if grammar.kind == "gender":
        endings = tuple(e for e in " ".join(grammar.oblique.values()).split() if len(e) > 1)
        return any(dictionary.lemmas(word).common or word.endswith(endings) for word in own)
    lemmas = ((word, dictionary.lemmas(word).common) for word in own)
    endings = tuple(grammar.adjective_lemmas.split())
    return any(lemma != word and lemma.endswith(endings) for word, lemma in lemmas)


class _Phrase:
    """Adjectives, a noun, perhaps more adjectives, and then whatever depends on the noun."""

    def __init__(
        self,
        dictionary: Dictionary,
        source: SourceLanguage,
        words: Sequence[str],
        english: str,
        is_plural: bool,
    ) -> None:
        self.dictionary, self.source, self.words = dictionary, source, list(words)
        self.grammar = dictionary.language.agreement
        self.english, self.is_plural = english.lower().split(), is_plural
        self.head = len(list(takewhile(self._readings, words[:-1])))

    def base(self) -> list[str] | None:
        noun = self.words[self.head]
        if len(noun) < _SHORTEST_STEM or (noun in self.english and not self.head):
            return None
        listed = self.dictionary.lemmas(noun)
        lemmas = [own for own in listed if is_near(own, noun) and not self._is_verb(own)]
        # The dictionary has Union as a town, and California as a metal.
        is_common = all(map(self.source.is_ordinary, self.english))
        if is_common and listed.common in lemmas:
            lemmas = [listed.common]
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
                if 1 < len(stem) < len(word) and self._is_adjective(word, stem):
                    found.update(dict.fromkeys(genders, stem))
        return found

    def _is_adjective(self, word: str, stem: str) -> bool:
        nominative = self.grammar.nominative
        lemma = self.dictionary.lemmas(word).common
        # A participle's lemma is its verb, and a South Slavic adjective's has no ending.
        if lemma and not self._is_verb(lemma) and not self.grammar.has_bare_lemmas:
            masculine, neuter = ([stem + e for e in nominative[own].split()] for own in "mn")
            # A list may have the word under the noun that is made from its neuter.
            is_listed = lemma in masculine or (
                lemma in neuter
                and word == self.words[0]
                and any(self.dictionary.lemmas(m).common == m for m in masculine)
            )
            return is_listed and bool(self._form(word, stem, self.grammar.adjective_only))
        return len(stem) >= _SHORTEST_STEM and all(
            self._form(word, stem, own) for own in (self.grammar.adjective_only, nominative["f"])
        )

    def _is_verb(self, lemma: str) -> bool:
        return bool(self.grammar.verbs and re.search(f"(?:{self.grammar.verbs})$", lemma))

    def _following(self, is_inflected: bool) -> range:
        """Adjectives after the noun, unless they belong to a later one or are a person's name."""
        after = self.words[self.head + 1 :]
        own = list(takewhile(self._readings, after))
        beyond = "".join(after[len(own) :][:1])
        is_last = len(beyond) <= _LONGEST_PREPOSITION or beyond in self.english
        is_surname = bool(own) and any(_SURNAME.search(word) for word in self.english)
        is_oblique = own and not any(map(str.isupper, self._readings(own[0])))
        is_apart = (
            is_oblique
            and not is_inflected
            and not self.words[self.head].endswith(tuple(self.grammar.undeclined.split()))
        )
        count = len(own) * (not is_surname and not is_apart and (is_last or not is_oblique))
        return range(self.head + 1, self.head + 1 + count)

    def _gender(self, lemma: str, shown: set[str]) -> str:
        if "p" in shown and (self.is_plural or shown == {"p"}):
            return "p"
        own = (
            g for g, pattern in self.grammar.nouns.items() if re.search(f"(?:{pattern})$", lemma)
        )
        gender = next(own)
        if gender in shown:
            return gender
        # Soft stems may be of either gender, and then the adjective tells.
        is_soft = lemma[-1] in self.grammar.soft_stems
        return next((g for g in "fm" if g in shown and is_soft), "")

    def _plural(self, lemma: str) -> str:
        stem = lemma[:-1] if lemma[-1] in self.grammar.final_vowels else lemma
        forms = (stem + ending for ending in self.grammar.plural.split())
        own = [f for f in forms if f != lemma and lemma in self.dictionary.lemmas(f)]
        return next(iter(own), "")

    def _form(self, word: str, stem: str, endings: str) -> str:
        """The first that is listed under the lemma of `word`, or else the commonest."""
        forms = [stem + ending for ending in endings.split()]
        lemma = self.dictionary.lemmas(word).common
        own = [form for form in forms if lemma and self.dictionary.lemmas(form).common == lemma]
        own.sort(key=lambda form: not self.dictionary.frequency(form))  # lists have typing errors
        forms = own or sorted(forms, key=self.dictionary.frequency, reverse=True)
        return next((form for form in forms if is_known(self.dictionary, form)), "")


def _agreeing_in_case(words: Sequence[str], dictionary: Dictionary) -> list[str] | None:
    """The noun comes last. Adjectives before it agree, and a noun in the genitive stays."""
    endings = tuple(dictionary.language.agreement.adjective_lemmas.split())
    lemmas = (dictionary.lemmas(word).common for word in reversed(words[:-1]))
    adjectives = list(takewhile(lambda lemma: lemma.endswith(endings), lemmas))[::-1]
    if not adjectives or not any(head := dictionary.lemmas(words[-1])):
        return None
    return [*words[: -1 - len(adjectives)], *adjectives, head.common or head.proper]


def _with_strong_endings(
    words: Sequence[str], english: str, dictionary: Dictionary, is_plural: bool
) -> list[str] | None:
    """With no article, an adjective shows its noun's gender: Oberster Gerichtshof."""
    grammar = dictionary.language.agreement
    every = " ".join([*grammar.nominative.values(), *grammar.oblique.values()]).split()

    def stem(word: str) -> str:
        stems = (word.removesuffix(ending) for ending in every if word.endswith(ending))
        found = next((own for own in stems if len(own) >= _SHORTEST_STEM), "")
        is_adjective = found and dictionary.lemmas(found + grammar.adjective_only).common
        return found if is_adjective and word not in english.lower().split() else ""

    if not (stems := list(takewhile(bool, map(stem, words[:-1])))):
        return None
    noun, rest = words[len(stems)], words[len(stems) + 1 :]
    lemma = dictionary.lemmas(noun).proper or noun
    if is_plural and (lemma != noun or noun.endswith(grammar.plural)):
        if noun.endswith(tuple(grammar.dative_plural.split())) and noun[:-1] != lemma:
            return None
        return [*(own + grammar.nominative["p"] for own in stems), noun, *rest]
    endings = sorted(
        (-len(found[0]), grammar.nominative[gender])
        for gender, pattern in grammar.nouns.items()
        if (found := re.search(f"(?:{pattern})$", lemma))
    )
    return [*(own + endings[0][1] for own in stems), lemma, *rest] if endings else None
