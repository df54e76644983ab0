"""A possible dictionary form of one word."""

from typing import NamedTuple

MARKS = "'’-:"  # an ending may follow one of these


class Option(NamedTuple):
    """A possible base: `origin` with `cut` replaced by `restored`, at the end that `side` reads."""

    form: str
    origin: str
    side: int = 0
    cut: str = ""
    restored: str = ""
