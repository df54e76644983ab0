"""The dictionary form of a name that a tagger has found in a source language that inflects.

The fitted model of forms compares a word with an uninflected source, so it cannot serve here.
The language's file proposes, and a form is taken only if something attests it.
"""

import re
from collections import Counter
from collections.abc import Iterable

from exonym.morphology.agreement import base_phrase, must_agree
from exonym.morphology.dictionaries import Dictionary, is_near
from exonym.morphology.options import Option
from exonym.tagging.source import OtherSource
from exonym.text.case import fold_case
from exonym.text.romanise import romanise


class SourceForms:
    """`names` are those found in the same text, as they are written."""

    def __init__(self, dictionary: Dictionary, names: Iterable[str]) -> None:
        self._dictionary, self._rules = dictionary, dictionary.language.inflection
        self._source = OtherSource(dictionary.language)
        self._seen = Counter(word for name in names for word in fold_case(name).split(" "))

    def base_form(self, name: str, is_person: bool, translation: str) -> str:
        written, words = name.split(" "), fold_case(name).split(" ")
        sounds = [romanise(word) for word in re.findall(r"\w+", translation)]
        copied = " ".join(word for word in words if _is_among(word, sounds))
        bases = None
        if len(words) > 1 and not is_person:
            is_plural = self._dictionary.language.agreement.kind == "strong"
            is_plural = is_plural and self._source.is_plural(name)
            bases = base_phrase(words, copied, self._dictionary, self._source, is_plural)
            if not bases and must_agree(words, copied, self._dictionary):
                return name
        if not bases:
            inflected = {0 if self._rules.phrase == "first" else len(words) - 1}
            if is_person and self._dictionary.language.agreement.kind == "gender":
                inflected = set(range(len(words)))
            bases = [self._base(w, sounds) if i in inflected else w for i, w in enumerate(words)]
        edits = map(Option.between, words, bases)
        return " ".join(map(Option.spelled_as, edits, written))

    def _base(self, word: str, sounds: list[str]) -> str:
        """An ending that the translation has too is part of the name, as in Williams."""
        dictionary, may_end = self._dictionary, self._rules.may_end(word)
        if may_end and _is_among(word, sounds):
            return word
        if (lemma := dictionary.lemmas(word).proper) and is_near(lemma, word):
            return lemma

        def evidence(base: str) -> tuple[int, bool, bool]:
            is_listed = dictionary.lemmas(base).proper == base
            is_commoner = dictionary.frequency(base) > dictionary.frequency(word) + 0.5
            return self._seen[base], is_listed or is_commoner, romanise(base) in sounds

        bases = sorted(self._rules.bases(word), key=len, reverse=True)
        best = max(filter(self._rules.may_end, bases), key=evidence, default=word)
        is_marked = Option.between(word, best).is_at_mark
        return best if any(evidence(best)) or is_marked or not may_end else word


def _is_among(word: str, sounds: list[str]) -> bool:
    return any(sound.startswith(romanise(word)) for sound in sounds)
