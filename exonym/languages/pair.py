"""A pair of languages, which names a result's folder, a deployment and a run's tasks."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

ENGLISH = "en"
_CODE = r"[a-z]{2,3}(?:-[A-Z][a-z]{3})?"
_NAME = re.compile(rf"({ENGLISH})-(.+)|({_CODE})-({_CODE})")


@dataclass(frozen=True, order=True)
class LanguagePair:
    """Names are found in the `source`, and translated into the `target`. Both are codes."""

    source: str
    target: str

    def __str__(self) -> str:
        return f"{self.source}-{self.target}"

    @classmethod
    def of(cls, record: Mapping[str, Any]) -> Self:
        """That of a run's record. One that names no source is from English."""
        return cls(record.get("source", ENGLISH), record["language"])

    @classmethod
    def named(cls, name: str) -> Self | None:
        """The pair that a folder or a deployment is named for, if any."""
        return cls(*filter(None, found.groups())) if (found := _NAME.fullmatch(name)) else None
