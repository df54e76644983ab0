"""How a language writes a name: its capitals, its word breaks, and marks typed in several ways."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property

import regex

from exonym.languages.inflection import Rules
from exonym.text.case import fold_case

_WORD = re.compile(r"\w+(?:(?<=\w\w)['’]\w+)?")
compiled = cache(regex.compile)


def rewritten(text: str, rules: Rules) -> str:
    for pattern, replacement in rules:
        text = compiled(pattern).sub(replacement, text)
    return text


@dataclass(frozen=True)
class Spelling:
    """The section `[spelling]` of a language's file."""

    letters: Mapping[str, str] = field(default_factory=dict)
    plain_forms: str = ""
    mark_order: str = ""
    mistyped: Rules = ()
    look_alikes: Mapping[str, str] = field(default_factory=dict)
    font_signs: str = ""
    unicode_signs: str = ""
    font_letters: Mapping[str, str] = field(default_factory=dict)
    font_order: Rules = ()
    second_script: Mapping[str, str] = field(default_factory=dict)
    second_script_rules: Rules = ()
    foreign: str = ""
    capitals: Mapping[str, str] = field(default_factory=dict)
    lower_case: Mapping[str, str] = field(default_factory=dict)
    accents: Mapping[str, str] = field(default_factory=dict)
    optional_letters: Mapping[str, str] = field(default_factory=dict)
    in_names: Rules = ()
    break_before: str = ""
    no_break_before: str = ""

    def standard(self, text: str) -> str:
        """With one way to type each letter, and marks in their order. Offsets may change."""
        if self.plain_forms and not text.isascii():
            text = self._plain_forms.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
        if self.letters:
            text = self._variants.sub(lambda variant: self._letters[variant[0]], text)
        if self.mark_order:
            text = self._runs_of_marks.sub(self._in_order, text)
        return rewritten(text, self.mistyped)

    @cached_property
    def marks_in_words(self) -> str:
        """The punctuation in `letters`, such as Uzbek's apostrophes, which divides no word."""
        written = "".join([*self.letters, *self.letters.values()])
        return "".join(sorted(set(regex.findall(r"[\p{P}\p{Sk}]", written))))

    def capitalised(self, word: str) -> str:
        for start, capital in self.capitals.items():
            if word.startswith(start):
                return capital + word[len(start) :]
        return word[:1].title() + word[1:]

    def in_title_case(self, text: str) -> str:
        """From text in capitals. An ending after an apostrophe stays in lower case."""
        lower = fold_case(text.translate(str.maketrans(dict(self.lower_case))))
        return _WORD.sub(lambda word: self.capitalised(word[0]), lower)

    def with_an_accent(self, word: str) -> Iterator[str]:
        """The words that this one may be, in a language whose capitals drop the accent."""
        for place, letter in enumerate(word):
            if letter in self.accents:
                yield word[:place] + self.accents[letter] + word[place + 1 :]

    def of_name(self, text: str) -> str:
        """One spelling for a name, such as one kind of dot between its parts."""
        return rewritten(text, self.in_names)

    def _in_order(self, run: regex.Match[str]) -> str:
        """Each place in the order is a group of the pattern. A mark typed twice counts once."""
        return "".join(dict.fromkeys(mark for marks in run.allcaptures()[1:] for mark in marks))

    @cached_property
    def _letters(self) -> dict[str, str]:
        cases = (str.upper, str.capitalize, str)
        return {case(own): case(usual) for case in cases for own, usual in self.letters.items()}

    @cached_property
    def _variants(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, sorted(self._letters, key=len, reverse=True))))

    @cached_property
    def _plain_forms(self) -> regex.Pattern[str]:
        return compiled(self.plain_forms)

    @cached_property
    def _runs_of_marks(self) -> regex.Pattern[str]:
        places = "|".join(f"({marks})" for marks in self.mark_order.split())
        return compiled(f"(?:{places}){{2,}}")
