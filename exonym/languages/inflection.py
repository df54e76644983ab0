"""The affixes that a language's file lists. Each rule only proposes a dictionary form."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import regex

from exonym.text.romanise import romanise

Rules = Sequence[Sequence[str]]  # each is a pattern, and what takes its place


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
    feminine_surnames: Rules = ()
    feminine_english: str = ""

    def bases(self, word: str) -> Iterator[str]:
        """What the word would be without each affix that it may have."""
        for pattern, replacement in self._affixes:
            if (base := pattern.sub(replacement, word, count=1)) not in (word, replacement):
                yield base

    def may_end(self, word: str) -> bool:
        """Whether a dictionary form can end as this word does."""
        return not self.never_ends or not regex.search(f"(?:{self.never_ends})$", word)

    def prefix_before_capital(self, text: str) -> str:
        """Such as the `wase` of Zulu `waseLondon`. The text has its own capitals."""
        found = self.before_capital and regex.match(
            rf"(?:{self.before_capital})(?=\p{{Lu}}\p{{L}})", text
        )
        return found[0] if found else ""

    def feminine_surname(self, word: str, english: str) -> str | None:
        """The dictionary form of `word`, the last of a person's name, if that is a woman."""
        if romanise(english).endswith(self.feminine_english):
            for ending, replacement in self.feminine_surnames:
                base, count = regex.subn(f"(?:{ending})$", replacement, word)
                if count:
                    return base
        return None

    @cached_property
    def _affixes(self) -> list[tuple[regex.Pattern[str], str]]:
        rules = [(f"(?:{ending})$", base) for ending, base in self.endings]
        rules += [(f"^(?:{prefix})", base) for prefix, base in self.prefixes]
        for name, part in self.parts.items():
            rules = [(rule.replace(f"{{{name}}}", f"(?:{part})"), base) for rule, base in rules]
        return [(regex.compile(rule), base) for rule, base in rules]
