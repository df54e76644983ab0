"""Spelling a name in the other script, by a joint n-gram model over aligned units."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from exonym.names.kneser_ney import KneserNey, grams_of

Unit = tuple[str, str]  # letters read, letters written
_ORDER = 4
_LONGEST_READ = 2
_LONGEST_GAP = 3
_CHOICES = 6  # units tried for each stretch of letters
_EDGE = 0


class Spelling(NamedTuple):
    text: str
    score: float
    units: tuple[Unit, ...]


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
    """Kneser-Ney over units, searched with a beam. It reads and writes lower case.

    `unlearned` spells the letters that no unit reads.
    """

    def __init__(self, examples: Iterable[Sequence[Unit]], unlearned: Callable[[str], str]) -> None:
        self._unlearned = unlearned
        ids: dict[Unit, int] = {("", ""): _EDGE}
        numbered = ([ids.setdefault(unit, len(ids)) for unit in units] for units in examples)
        self._model = KneserNey(gram for own in numbered for gram in grams_of(own, _ORDER, _EDGE))
        self._writings: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for (read, written), unit in list(ids.items())[1:]:
            self._writings[read].append((unit, written))
        self._read_lengths = sorted({1, *map(len, self._writings)})
        self._steps = lru_cache(200_000)(self._best_steps)

    def spell(self, word: str, top: int, beam: int) -> list[Spelling]:
        """The `top` best spellings, with their log probabilities."""
        reached: list[dict[tuple[tuple[int, ...], str], tuple[float, tuple[Unit, ...]]]]
        reached = [{} for _ in range(len(word) + 1)]
        reached[0][(_EDGE,) * (_ORDER - 1), ""] = 0.0, ()
        for start in range(len(word)):
            best = heapq.nlargest(beam, reached[start].items(), key=lambda item: item[1][0])
            for length in self._read_lengths:
                read = word[start : start + length]
                if len(read) < length or (length > 1 and read not in self._writings):
                    continue
                following = reached[start + length]
                for (context, text), (score, units) in best:
                    for cost, after, written in self._steps(context, read):
                        state = after, text + written
                        if state not in following or score + cost > following[state][0]:
                            following[state] = score + cost, (*units, (read, written))
        found: dict[str, Spelling] = {}
        for (context, text), (score, units) in reached[-1].items():
            spelling = " ".join(text.split())
            total = score + self._model.log_probability(context, _EDGE)
            if spelling and (spelling not in found or total > found[spelling].score):
                found[spelling] = Spelling(spelling, total, units)
        ranked = heapq.nlargest(top, found.values(), key=lambda spelling: spelling.score)
        return ranked or [Spelling(self._unlearned(word), -math.inf, ())]

    def _best_steps(
        self, context: tuple[int, ...], read: str
    ) -> list[tuple[float, tuple[int, ...], str]]:
        writings = self._writings.get(read) or [(-1, self._unlearned(read))]
        steps = [
            (self._model.log_probability(context, unit), (*context[1:], unit), written)
            for unit, written in writings
        ]
        return heapq.nlargest(_CHOICES, steps)
