"""What the flows of one run share. It cannot travel as parameters, which Prefect stores."""

import threading
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from prefect.task_runners import ThreadPoolTaskRunner

from exonym.plan import Plan
from exonym.progress import Progress
from exonym.results import LanguageResult
from exonym.services.cluster import Cluster
from exonym.store.artifacts import Artifact
from exonym.tasks.ingest import RawShard
from exonym.tasks.runner import Job, Runner


@dataclass
class Language:
    """One language's part of a run, as the parent flow hands it to the subflow."""

    code: str
    runner: Runner
    inputs: list[dict[str, Any]] = field(default_factory=list)
    ingested: list[Artifact] = field(default_factory=list)
    shards: list[RawShard] = field(default_factory=list)
    tagging: list[list[Job]] = field(default_factory=list)  # for each shard


@dataclass
class Run:
    plan: Plan
    cluster: Cluster
    progress: Progress
    stopping: threading.Event = field(default_factory=threading.Event)
    languages: dict[str, Language] = field(default_factory=dict)
    results: dict[str, LanguageResult] = field(default_factory=dict)

    def runner(self, scope: str) -> Runner:
        resources = self.plan.settings.resources
        return Runner(scope, self.plan.store, self.cluster, resources, self.progress, self.stopping)

    def task_runner(self) -> Any:
        """Each task in flight holds a thread, so the pool is bounded."""
        limit = self.plan.settings.resources.shards_in_flight or 2 * self.cluster.workers
        return ThreadPoolTaskRunner(max_workers=limit)


current_run: ContextVar[Run] = ContextVar("current_run")
