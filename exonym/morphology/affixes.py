"""What a corpus shows about the endings of its words, or, read backwards, their clitics."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import permutations
from os.path import commonprefix

LONGEST_AFFIX = 9
SHORTEST_STEM = 2
_WORDS_SAMPLED = 200
FORMS_COMPARED = 8
REPEATED = 1.2  # mentions are weighed by their chance, so this is "more than one"
RECURS = 2  # on this many names, a change is an ending and no accident
_LONGEST_RESTORED = 3
_RARE_RESTORATION = 0.1  # of the commonest restoration after the same letter
_SELDOM = 0.16  # misplaced spans alone make this share of words seem to vary


@dataclass
class Usage:
    """How one form of a word is used."""

    count: float = 0
    as_subject: float = 0
    as_oblique: float = 0
    in_lower_case: float = 0
    # Letters after the English sounds stop, and before they start.
    unmatched: tuple[int, int] = (0, 0)


@dataclass
class Paradigm:
    """One word of one entry, in all the forms that it was seen in."""

    is_first: bool
    is_last: bool
    is_person: bool
    is_compound: bool  # its hyphens join words that English writes apart, as in Лонг-Бич
    name: str = ""  # the English one, in folded case
    is_acronym: bool = False
    english: str = ""  # the word that it sounds like, if any
    forms: dict[str, Usage] = field(default_factory=lambda: defaultdict(Usage))

    @property
    def count(self) -> float:
        return sum(usage.count for usage in self.forms.values())

    @property
    def kind(self) -> tuple[bool, bool, bool]:
        """A given name, a surname, a name of one word, or a word in a phrase."""
        return self.is_person, self.is_first and not self.is_person, self.is_last


def uninflected_kinds(paradigms: Iterable[Paradigm]) -> set[tuple[bool, bool, bool]]:
    """The kinds of word whose ending seldom changes between mentions, as all kinds in Hindi."""
    repeated = [paradigm for paradigm in paradigms if paradigm.count > REPEATED]
    totals = Counter(paradigm.kind for paradigm in repeated)
    varied = Counter(
        paradigm.kind for paradigm in repeated if len({f[-2:] for f in paradigm.forms}) > 1
    )
    return {kind for kind, n in totals.items() if (varied[kind] + 2) / (n + 4) < _SELDOM}


class Affixes:
    """Counts by word ending. With `backwards`, every string in here is reversed."""

    def __init__(
        self, paradigms: Iterable[Paradigm], vocabulary: Mapping[str, int], backwards: bool
    ) -> None:
        self.step = -1 if backwards else 1
        self._counts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self.swaps: dict[str, Counter[str]] = defaultdict(Counter)
        for paradigm in paradigms:
            self._learn(paradigm, backwards)
        self._words = {word[:: self.step] for word in vocabulary}
        self._by_ending = defaultdict(list)
        for word in vocabulary:
            for ending in endings_of(word[:: self.step]):
                if len(word) > len(ending) + 2 and ending in self._counts:
                    self._by_ending[ending].append(word[:: self.step])
        self.rate = cache(self._rate)
        self.in_ordinary_words = cache(self._in_ordinary_words)
        self.restorations = cache(self._restorations)

    def _learn(self, paradigm: Paradigm, backwards: bool) -> None:
        forms = {form[:: self.step]: usage for form, usage in paradigm.forms.items()}
        total = paradigm.count
        for form, usage in forms.items():
            unmatched = usage.unmatched[backwards]
            for ending in ("", *endings_of(form)):
                counts = self._counts[ending]
                # Each name counts once, however often it is mentioned.
                counts["subject"] += usage.as_subject / usage.count
                counts["subject of"] += (usage.as_subject + usage.as_oblique) / usage.count
                if paradigm.english:
                    counts["whole"] += not unmatched
                    counts["unmatched"] += 0 < unmatched == len(ending)
                    counts["whole of"] += 1
                    counts["unmatched of"] += 1
                if total > REPEATED:
                    counts["stable"] += all(other.endswith(ending or form) for other in forms)
                    counts["stable of"] += 1
        for one, other in permutations(list(forms)[:FORMS_COMPARED], 2):
            stem = len(commonprefix([one, other]))
            if stem >= SHORTEST_STEM:
                self.swaps[one[stem:]][other[stem:]] += 1

    def count(self, ending: str, kind: str) -> float:
        return self._counts[ending][kind] if ending in self._counts else 0

    def swapped(self, ending: str, other: str) -> int:
        """How many words of names are seen with both endings."""
        return self.swaps[ending][other] if ending in self.swaps else 0

    def _rate(self, ending: str, kind: str) -> float:
        """The share of words with this ending that are of this kind, leaning on shorter ones."""
        if kind == "unmatched":
            return self.count(ending, kind) / (self.count(ending, "unmatched of") + 1)
        fallback = self.rate(ending[1:], kind) if ending else 0.5
        return (self.count(ending, kind) + 4 * fallback) / (self.count(ending, f"{kind} of") + 4)

    def lift(self, ending: str, kind: str) -> float:
        return math.log((self.rate(ending, kind) + 0.03) / (self.rate("", kind) + 0.03))

    def _in_ordinary_words(self, ending: str, restored: str) -> float:
        """Of all words with this ending, the share that also occur with the other one."""
        words = self._by_ending.get(ending, [])[:_WORDS_SAMPLED]
        return sum(word[: -len(ending)] + restored in self._words for word in words) / (
            len(words) + 3
        )

    def restorations_after(self, letter: str, ending: str) -> list[str]:
        """Without those that ordinary words seldom take after this letter: Абхазия, not Абхазиа."""
        others = self.restorations(ending)
        shares = [self.in_ordinary_words(letter + ending, letter + other) for other in others]
        least = _RARE_RESTORATION * max(shares, default=0)
        return [other for other, share in zip(others, shares, strict=True) if share >= least]

    def _restorations(self, ending: str) -> list[str]:
        seen = self.swaps.get(ending, Counter()).most_common(FORMS_COMPARED)
        return [
            other
            for other, count in seen
            if count >= RECURS and 0 < len(other) <= _LONGEST_RESTORED
        ]


def endings_of(word: str) -> list[str]:
    return [word[-size:] for size in range(1, min(LONGEST_AFFIX, len(word) - SHORTEST_STEM) + 1)]
