"""One language's part of a run, and the ways to spread a stage over its text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from exonym.config.plan import Plan
from exonym.config.settings import Settings
from exonym.engine.runner import Job, Runner
from exonym.engine.stage import Stage


@dataclass(frozen=True)
class Language:
    code: str
    plan: Plan
    runner: Runner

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
        return max(1, -(-pairs // self.settings.corpus.partition_pairs))
