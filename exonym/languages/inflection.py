"""The affixes that a language's file lists. Each rule only proposes a dictionary form."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import chain
from typing import Literal

import regex

from exonym.text.romanise import romanise

Rules = Sequence[Sequence[str]]  # each is a pattern, and what takes its place
_WORDS_KEPT = 100_000


def with_parts(pattern: str, parts: Mapping[str, str]) -> str:
    """Each `{name}` gives way to that part, which may itself name other parts."""
    for _ in parts:
        for name, part in parts.items():
            pattern = pattern.replace(f"{{{name}}}", f"(?:{part})")
    return pattern


@dataclass(frozen=True)
class Inflection:
    """The section `[inflection]` of a language's file. Words are in folded case."""

    endings: Rules = ()
    prefixes: Rules = ()
    parts: Mapping[str, str] = field(default_factory=dict)
    before_capital: str = ""
    keeps_stem: bool = False
    keeps_article: bool = False
    never_ends: str = ""
    places_end: str = ""
    derived: str = ""
    phrase: Literal["all", "first", "last"] = "all"
    feminine_surnames: Rules = ()
    feminine_english: str = ""

    def __getstate__(self) -> dict[str, object]:
        """What has been worked out does not travel to a worker."""
        return {own.name: getattr(self, own.name) for own in fields(self)}

    def bases(self, word: str) -> tuple[str, ...]:
        """What the word would be without an ending, a prefix, or one of each."""
        if (found := self._bases.get(word)) is None:
            rests = ((rest, *self.without_ending(rest)) for rest in self.without_prefix(word))
            found = (*self.without_ending(word), *chain.from_iterable(rests))
            if len(self._bases) >= _WORDS_KEPT:
                self._bases.clear()
            self._bases[word] = found
        return found

    @property
    def has_rules(self) -> bool:
        return bool(self.endings or self.prefixes)

    def without_ending(self, word: str) -> Iterator[str]:
        return _rewritten(word, self._endings)

    def is_with_ending(self, base: str, word: str) -> bool:
        """Whether a rule only adds to `base` to give `word`. `bases` takes each rule's longest."""
        rules = (pattern for pattern, restored in self._endings if not restored)
        found = (ending for own in rules for ending in own.finditer(word, overlapped=True))
        return word.startswith(base) and any(ending.start() == len(base) for ending in found)

    def without_prefix(self, word: str) -> Iterator[str]:
        return _rewritten(word, self._prefixes)

    def may_end(self, word: str) -> bool:
        """Whether a dictionary form can end as this word does."""
        return not self.never_ends or not self._never_ends.search(word)

    def ends_as_place(self, word: str) -> int:
        """1 if it ends as a place's dictionary form does, -1 if not, 0 if any end will do."""
        return (1 if self._places_end.search(word) else -1) if self.places_end else 0

    def is_derived(self, word: str) -> bool:
        """Whether it ends as a name's adjective or inhabitant does. Some names end so too."""
        return any(self.derived_from(word))

    def derived_from(self, word: str) -> Iterator[str]:
        """What stands before each suffix that would make it an adjective or an inhabitant."""
        suffixes = self._derived.finditer(word, 1, overlapped=True) if self.derived else ()
        return (word[: suffix.start()] for suffix in suffixes if suffix[0])

    def prefix_before_capital(self, text: str) -> str:
        """Such as the `wase` of Zulu `waseLondon`. The text has its own capitals."""
        found = self.before_capital and regex.match(
            rf"(?:{with_parts(self.before_capital, self.parts)})(?=\p{{Lu}}\p{{L}})", text
        )
        return found[0] if found else ""

    def feminine_surname(self, word: str, english: str) -> str | None:
        """The dictionary form of `word`, the last of a person's name, if that is a woman."""
        if self.feminine_surnames and romanise(english).endswith(self.feminine_english):
            for ending, replacement in self._feminine:
                base, count = ending.subn(replacement, word)
                if count:
                    return base
        return None

    def _at_end(self, pattern: str) -> regex.Pattern[str]:
        return regex.compile(f"(?:{with_parts(pattern, self.parts)})$")

    @cached_property
    def _bases(self) -> dict[str, tuple[str, ...]]:
        return {}

    @cached_property
    def _feminine(self) -> list[tuple[regex.Pattern[str], str]]:
        return [(self._at_end(ending), base) for ending, base in self.feminine_surnames]

    @cached_property
    def _never_ends(self) -> regex.Pattern[str]:
        return self._at_end(self.never_ends)

    @cached_property
    def _places_end(self) -> regex.Pattern[str]:
        return self._at_end(self.places_end)

    @cached_property
    def _derived(self) -> regex.Pattern[str]:
        return self._at_end(self.derived)

    @cached_property
    def _endings(self) -> list[tuple[regex.Pattern[str], str]]:
        return [(self._at_end(ending), base) for ending, base in self.endings]

    @cached_property
    def _prefixes(self) -> list[tuple[regex.Pattern[str], str]]:
        rules = ((with_parts(prefix, self.parts), base) for prefix, base in self.prefixes)
        return [(regex.compile(f"^(?:{prefix})"), base) for prefix, base in rules]


def _rewritten(word: str, rules: Sequence[tuple[regex.Pattern[str], str]]) -> Iterator[str]:
    for pattern, replacement in rules:
        if pattern.search(word):  # several times as fast as `sub`, and most rules do not apply
            base = pattern.sub(replacement, word, count=1)
            if base not in (word, replacement):
                yield base
