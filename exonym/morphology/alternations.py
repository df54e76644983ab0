"""Which endings alternate on a language's ordinary words, and which of two is the commoner."""

import math
from collections import Counter, defaultdict
from itertools import permutations
from os.path import commonprefix

from exonym.morphology.affixes import Table

_WORDS = 30_000
_SHORTEST_STEM, _LONGEST_ENDING = 4, 7
_MOST_FORMS = 12  # of one stem, the commonest
_LEAST_STEMS = 4  # on fewer stems, two endings meet by chance
_MOST_PROPOSED = 4


def count_alternations(words: Counter[str]) -> Table:
    """For two endings, on how many stems the first is commoner. A tie counts half to each."""
    stems = defaultdict(list)
    for word, count in words.most_common(_WORDS):
        for size in range(max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING), len(word) + 1):
            stems[word[:size]].append((word[size:], count))
    wins: dict[tuple[str, str], float] = defaultdict(float)
    for forms in stems.values():
        for (one, count), (other, other_count) in permutations(forms[:_MOST_FORMS], 2):
            if one[:1] != other[:1]:
                wins[one, other] += (count > other_count) + (count == other_count) / 2
    table: Table = defaultdict(dict)
    for (one, other), won in wins.items():
        if won + wins[other, one] >= _LEAST_STEMS:
            table[one][other] = won
    return table


class Alternations:
    def __init__(self, wins: Table) -> None:
        self._wins = wins
        losses: dict[str, Counter[str]] = defaultdict(Counter)
        for one, others in wins.items():
            for other, count in others.items():
                losses[other][one] = round(count)
        self._commoner = {
            ending: [other for other, _ in own.most_common(_MOST_PROPOSED)]
            for ending, own in losses.items()
        }

    def commoner_than(self, ending: str) -> list[str]:
        return self._commoner.get(ending, [])

    def stems_with(self, word: str, other: str) -> float:
        """How many stems are seen with the endings of both words."""
        return sum(self._counts(word, other))

    def log_odds(self, word: str, other: str) -> float:
        """That a stem is commoner with the ending of `word` than with that of `other`."""
        wins, losses = self._counts(word, other)
        return math.log((wins + 2) / (losses + 2))

    def _counts(self, word: str, other: str) -> tuple[float, float]:
        stem = len(commonprefix([word, other]))
        one, other = word[stem:], other[stem:]
        return self._wins.get(one, {}).get(other, 0), self._wins.get(other, {}).get(one, 0)
