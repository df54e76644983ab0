"""One language's part of a run, and the ways to spread a stage over its text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from exonym.config.plan import Plan
from exonym.config.settings import Settings
from exonym.engine.run import Run
from exonym.engine.runner import Job, Runner
from exonym.engine.stage import Stage
from exonym.languages.language import Language, load_language
from exonym.languages.pair import LanguagePair


@dataclass(frozen=True)
class LanguageRun:
    pair: LanguagePair
    plan: Plan
    runner: Runner
    workers: int

    @classmethod
    def of(cls, run: Run[Plan], code: str) -> Self:
        pair = LanguagePair(run.plan.source, code)
        return cls(pair, run.plan, run.runner(str(pair)), run.workers)

    @property
    def code(self) -> str:
        return self.pair.target

    @property
    def source(self) -> Language:
        return load_language(self.pair.source)

    @property
    def target(self) -> Language:
        return load_language(self.pair.target)

    @property
    def settings(self) -> Settings:
        return self.plan.settings

    def each_shard(
        self,
        stage: Stage,
        places: Sequence[str],
        own: Callable[[int], dict[str, Any]],
        /,
        **shared: Any,
    ) -> list[Job]:
        """Start a task for each shard. `places` name their files and lines."""
        return [
            self.runner.submit(stage, f"{i + 1}/{len(places)}", place, **own(i), **shared)
            for i, place in enumerate(places)
        ]

    def partitions(self, pairs: int) -> int:
        return self.settings.corpus.partitions(pairs)
