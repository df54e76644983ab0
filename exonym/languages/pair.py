"""A pair of languages, which names a result's folder, a deployment and a run's tasks."""

from dataclasses import dataclass
from typing import Self

ENGLISH = "en"


@dataclass(frozen=True, order=True)
class LanguagePair:
    """Names are found in the `source`, and translated into the `target`. Both are codes."""

    source: str
    target: str

    def __str__(self) -> str:
        return f"{self.source}-{self.target}"

    @classmethod
    def into(cls, target: str) -> Self:
        """From English, which is the only source so far."""
        return cls(ENGLISH, target)

    @classmethod
    def named(cls, name: str) -> Self | None:
        """The pair that a folder or a deployment is named for, if any."""
        source, _, target = name.partition("-")
        return cls(source, target) if source == ENGLISH and target else None
