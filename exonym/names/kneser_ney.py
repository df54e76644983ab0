"""The chance of a token in a context, by interpolated Kneser-Ney."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

Gram = tuple[Hashable, ...]  # a context, with its most telling item last, and then a token
_DISCOUNT = 0.8


def grams_of(tokens: Sequence[Hashable], order: int, edge: Hashable) -> Iterator[Gram]:
    """Each token, and the end, after the tokens before it."""
    padded = [*[edge] * (order - 1), *tokens, edge]
    return zip(*(padded[i:] for i in range(order)), strict=False)


class KneserNey:
    """Learned from grams of one length."""

    def __init__(self, grams: Iterable[Gram]) -> None:
        counts = Counter(grams)
        self._followers: dict[Gram, dict[Hashable, int]] = defaultdict(dict)
        for _ in next(iter(counts), ()):
            for gram, count in counts.items():
                self._followers[gram[:-1]][gram[-1]] = count
            counts = Counter(gram[1:] for gram in counts)
        self._totals = {context: sum(seen.values()) for context, seen in self._followers.items()}
        self._uniform = 1 / (max(len(self._followers.get((), ())), 1) + 1)

    def log_probability(self, context: Gram, token: Hashable) -> float:
        probability = self._uniform
        for start in range(len(context), -1, -1):
            if (seen := self._followers.get(shorter := context[start:])) is None:
                break
            own = max(seen.get(token, 0) - _DISCOUNT, 0)
            probability = (own + _DISCOUNT * len(seen) * probability) / self._totals[shorter]
        return math.log(probability)

    def total(self, grams: Iterable[Gram]) -> float:
        return sum(self.log_probability(gram[:-1], gram[-1]) for gram in grams)
