"""What a corpus shows about the endings of its words, or, read backwards, their prefixes."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import permutations
from os.path import commonprefix

from exonym.morphology.paradigms import Paradigm

LONGEST_AFFIX = 9
SHORTEST_STEM = 2
_WORDS_SAMPLED = 200
FORMS_COMPARED = 8
REPEATED = 1.2  # mentions are weighed by their chance, so this is "more than one"
RECURS = 2  # on this many names, a change is an ending and no accident
_LONGEST_RESTORED = 3
_RARE_RESTORATION = 0.1  # of the commonest restoration after the same letter
_LONGEST_RARE = 3  # a longer ending is kept only if it is seen on two words
Table = dict[str, dict[str, float]]


def count_endings(paradigms: Iterable[Paradigm], backwards: bool) -> Table:
    """For each ending, how many words have it, and how they are used. Each name counts once."""
    table: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    words, step = Counter[str](), -1 if backwards else 1
    for paradigm in paradigms:
        forms = {form[::step]: usage for form, usage in paradigm.forms.items()}
        is_repeated = paradigm.count > REPEATED
        for form, usage in forms.items():
            unmatched = usage.unmatched[backwards]
            for ending in ("", *endings_of(form)):
                counts = table[ending]
                words[ending] += 1
                counts["subject"] += usage.as_subject / usage.count
                counts["subject of"] += (usage.as_subject + usage.as_oblique) / usage.count
                if paradigm.english:
                    counts["whole"] += not unmatched
                    counts["unmatched"] += 0 < unmatched == len(ending)
                    counts["whole of"] += 1
                    counts["unmatched of"] += 1
                if is_repeated:
                    counts["stable"] += all(other.endswith(ending or form) for other in forms)
                    counts["stable of"] += 1
    return {e: own for e, own in table.items() if words[e] > 1 or len(e) <= _LONGEST_RARE}


def count_swaps(paradigms: Iterable[Paradigm], backwards: bool) -> Table:
    """For two endings, how many words of names are seen with both."""
    table: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for paradigm in paradigms:
        forms = [form[:: -1 if backwards else 1] for form in paradigm.forms][:FORMS_COMPARED]
        for one, other in permutations(forms, 2):
            if (stem := len(commonprefix([one, other]))) >= SHORTEST_STEM:
                table[one[stem:]][other[stem:]] += 1
    return table


class Affixes:
    """Counts by word ending. With `backwards`, every string in here is reversed."""

    def __init__(
        self, endings: Table, swaps: Table, vocabulary: Mapping[str, float], backwards: bool
    ) -> None:
        self.step = -1 if backwards else 1
        self._counts, self.swaps = endings, swaps
        self._words = {word[:: self.step] for word in vocabulary}
        self._by_ending = defaultdict(list)
        for word in vocabulary:
            for ending in endings_of(word[:: self.step]):
                if len(word) > len(ending) + 2 and ending in self._counts:
                    self._by_ending[ending].append(word[:: self.step])
        self.rate, self.lift = cache(self._rate), cache(self._lift)
        self.restorations_after = cache(self._restorations_after)
        self.in_ordinary_words = cache(self._in_ordinary_words)
        self.restorations = cache(self._restorations)

    def count(self, ending: str, kind: str) -> float:
        return self._counts[ending].get(kind, 0) if ending in self._counts else 0

    def swapped(self, ending: str, other: str) -> float:
        """How many words of names are seen with both endings."""
        return self.swaps[ending].get(other, 0) if ending in self.swaps else 0

    def _rate(self, ending: str, kind: str) -> float:
        """The share of words with this ending that are of this kind, leaning on shorter ones."""
        if kind == "unmatched":
            return self.count(ending, kind) / (self.count(ending, "unmatched of") + 1)
        fallback = self.rate(ending[1:], kind) if ending else 0.5
        return (self.count(ending, kind) + 4 * fallback) / (self.count(ending, f"{kind} of") + 4)

    def _lift(self, ending: str, kind: str) -> float:
        return math.log((self.rate(ending, kind) + 0.03) / (self.rate("", kind) + 0.03))

    def _in_ordinary_words(self, ending: str, restored: str) -> float:
        """Of all words with this ending, the share that also occur with the other one."""
        words = self._by_ending.get(ending, [])[:_WORDS_SAMPLED]
        return sum(word[: -len(ending)] + restored in self._words for word in words) / (
            len(words) + 3
        )

    def _restorations_after(self, letter: str, ending: str) -> list[str]:
        """Without those that ordinary words seldom take after this letter: Абхазия, not Абхазиа."""
        others = self.restorations(ending)
        shares = [self.in_ordinary_words(letter + ending, letter + other) for other in others]
        least = _RARE_RESTORATION * max(shares, default=0)
        return [other for other, share in zip(others, shares, strict=True) if share >= least]

    def _restorations(self, ending: str) -> list[str]:
        seen = Counter(self.swaps.get(ending, {})).most_common(FORMS_COMPARED)
        return [
            other
            for other, count in seen
            if count >= RECURS and 0 < len(other) <= _LONGEST_RESTORED
        ]


def endings_of(word: str) -> list[str]:
    return [word[-size:] for size in range(1, min(LONGEST_AFFIX, len(word) - SHORTEST_STEM) + 1)]
