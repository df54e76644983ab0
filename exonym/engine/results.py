"""What `exonym.mine` returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from exonym.errors import ExonymError
from exonym.languages.pair import ENGLISH, LanguagePair


@dataclass(frozen=True)
class LanguageResult:
    """`record` is the content of `run.json`. A language that failed has `problems` instead."""

    language: str
    folder: str
    record: Mapping[str, Any] = field(default_factory=dict)
    problems: tuple[str, ...] = ()
    bad_input: bool = False
    source: str = ENGLISH

    @property
    def pair(self) -> LanguagePair:
        return LanguagePair(self.source, self.language)


class MiningError(ExonymError):
    """Some languages failed. `results` has every language, the published ones too."""

    def __init__(self, results: Mapping[str, LanguageResult]) -> None:
        super().__init__(results)
        self.results = results

    def __repr__(self) -> str:
        return f"MiningError({str(self)!r})"

    def __str__(self) -> str:
        return "\n".join(
            f"{result.pair}: {problem}"
            for result in self.results.values()
            for problem in result.problems
        )
