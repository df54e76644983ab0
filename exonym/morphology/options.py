"""A possible dictionary form of one word."""

from os.path import commonprefix
from typing import NamedTuple, Self

MARKS = "'’-:"  # an ending may follow one of these


class Option(NamedTuple):
    """A possible base: `origin` with `cut` replaced by `restored`, at the end that `side` reads."""

    form: str
    origin: str
    side: int = 0
    cut: str = ""
    restored: str = ""

    @classmethod
    def between(cls, origin: str, form: str) -> Self:
        """The smaller of the two changes, at the end or at the front, that give `form`."""
        stems = [len(commonprefix([origin[::step], form[::step]])) for step in (1, -1)]
        side, step = (1, -1) if stems[1] > stems[0] else (0, 1)
        return cls(form, origin, side, origin[::step][stems[side] :], form[::step][stems[side] :])

    @property
    def is_inferred(self) -> bool:
        return self.form != self.origin

    @property
    def is_at_mark(self) -> bool:
        return bool(self.cut) and self.cut[0] in MARKS

    def spelled_as(self, word: str) -> str:
        """In the capitals of `word`, which is `origin` as it was written."""
        if self.side:
            front = self.restored[::-1]
            rest = word[len(self.cut) :]
            is_capital = word[0].isupper() or rest[:1].isupper()
            rest = front + (rest[:1].lower() + rest[1:] if front else rest)
            return rest[:1].upper() + rest[1:] if is_capital else rest
        kept = word[: len(word) - len(self.cut)]
        return kept + (self.restored if kept or word.islower() else self.restored.capitalize())
