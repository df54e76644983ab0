"""The lexical, semantic and phonetic signals, and θ."""

from typing import Literal

Signal = Literal["lexical", "semantic", "phonetic"]
SIGNALS: tuple[Signal, ...] = ("lexical", "semantic", "phonetic")
