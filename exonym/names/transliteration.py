"""Spelling a name in the other script, by a joint n-gram model over aligned units."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from exonym.text.romanise import romanise

Unit = tuple[str, str]  # letters read, letters written
_ORDER = 4
_DISCOUNT = 0.8
_LONGEST_READ = 2
_LONGEST_GAP = 3
_CHOICES = 6  # units tried for each stretch of letters
_EDGE = 0


def units_of(alignment: Sequence[Unit]) -> list[Unit]:
    """Join gaps to their neighbours, so that s:ш and h:- become sh:ш.

    A long stretch that only the written side has, such as an added word, is not learned.
    """
    units: list[Unit] = []
    added = ""
    for read, written in [*alignment, ("$", "")]:
        if not read:
            added += written
            continue
        if len(added) > _LONGEST_GAP or (" " in added and added != " "):
            added = ""
        if added and units:
            units[-1], added = (units[-1][0], units[-1][1] + added), ""
        if units and not written and read.isalpha() and len(units[-1][0] + read) <= _LONGEST_READ:
            units[-1] = units[-1][0] + read, units[-1][1]
        else:
            units.append((read, added + written))
        added = ""
    return units[:-1]


class Speller:
    """Kneser-Ney over units, searched with a beam. It reads and writes lower case."""

    def __init__(self, alignments: Iterable[Sequence[Unit]], writes_latin: bool) -> None:
        self._writes_latin = writes_latin
        ids: dict[Unit, int] = {("", ""): _EDGE}
        grams: Counter[tuple[int, ...]] = Counter()
        for alignment in alignments:
            units = [ids.setdefault(unit, len(ids)) for unit in units_of(alignment)]
            padded = [_EDGE] * (_ORDER - 1) + units + [_EDGE]
            grams.update(zip(*(padded[i:] for i in range(_ORDER)), strict=False))
        self._followers: dict[tuple[int, ...], dict[int, int]] = defaultdict(dict)
        for _ in range(_ORDER):
            for gram, count in grams.items():
                self._followers[gram[:-1]][gram[-1]] = count
            grams = Counter(gram[1:] for gram in grams)
        self._totals = {context: sum(seen.values()) for context, seen in self._followers.items()}
        self._uniform = 1 / (len(ids) + 1)
        self._writings: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for (read, written), unit in list(ids.items())[1:]:
            self._writings[read].append((unit, written))
        self._read_lengths = sorted({1, *map(len, self._writings)})
        self._steps = lru_cache(200_000)(self._best_steps)

    def spell(self, word: str, top: int, beam: int) -> list[tuple[str, float]]:
        """The `top` best spellings, with their log probabilities."""
        reached: list[dict[tuple[tuple[int, ...], str], float]] = [{} for _ in range(len(word) + 1)]
        reached[0][(_EDGE,) * (_ORDER - 1), ""] = 0.0
        for start in range(len(word)):
            best = heapq.nlargest(beam, reached[start].items(), key=lambda item: item[1])
            for length in self._read_lengths:
                read = word[start : start + length]
                if len(read) < length or (length > 1 and read not in self._writings):
                    continue
                following = reached[start + length]
                for (context, text), score in best:
                    for cost, after, written in self._steps(context, read):
                        state = after, text + written
                        following[state] = max(score + cost, following.get(state, -math.inf))
        totals: dict[str, float] = {}
        for (context, text), score in reached[-1].items():
            spelling = " ".join(text.split())
            total = score + math.log(self._probability(context, _EDGE))
            if spelling and total > totals.get(spelling, -math.inf):
                totals[spelling] = total
        ranked = heapq.nlargest(top, totals.items(), key=lambda item: item[1])
        return ranked or [(self._unlearned(word), -math.inf)]

    def _best_steps(
        self, context: tuple[int, ...], read: str
    ) -> list[tuple[float, tuple[int, ...], str]]:
        writings = self._writings.get(read) or [(-1, self._unlearned(read))]
        steps = [
            (math.log(self._probability(context, unit)), (*context[1:], unit), written)
            for unit, written in writings
        ]
        return heapq.nlargest(_CHOICES, steps)

    def _unlearned(self, letters: str) -> str:
        return romanise(letters) if self._writes_latin else letters

    def _probability(self, context: tuple[int, ...], unit: int) -> float:
        probability = self._uniform
        for start in range(len(context), -1, -1):
            if (seen := self._followers.get(context[start:])) is None:
                break
            own = max(seen.get(unit, 0) - _DISCOUNT, 0)
            probability = (own + _DISCOUNT * len(seen) * probability) / self._totals[
                context[start:]
            ]
        return probability
