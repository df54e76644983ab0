"""What the flows of one run share. It cannot travel as parameters, which Prefect stores."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from exonym.errors import InputError, Stopped, describe, shown
from exonym.plan import Plan
from exonym.progress import Progress
from exonym.results import LanguageResult
from exonym.store.artifacts import Artifact
from exonym.store.results import record_failure, result_folder
from exonym.tasks.ingest import RawShard
from exonym.tasks.runner import Job, Runner, TasksFailed
from exonym.tasks.stage import is_passing

T = TypeVar("T")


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
    make_runner: Callable[..., Runner]
    workers: int
    progress: Progress = field(default_factory=Progress)
    stopping: threading.Event = field(default_factory=threading.Event)
    languages: dict[str, Language] = field(default_factory=dict)
    results: dict[str, LanguageResult] = field(default_factory=dict)

    def runner(self, scope: str) -> Runner:
        return self.make_runner(scope, self.plan.store, self.progress, self.stopping)

    def folder(self, code: str) -> str:
        return shown(result_folder(self.plan.store.out, code))

    def patiently(self, function: Callable[..., T], *arguments: Any) -> T:
        """Retry what the driver itself asks of the store, as tasks are retried."""
        for seconds in self.plan.settings.resources.retry_seconds:
            try:
                return function(*arguments)
            except Exception as error:
                if not is_passing(error):
                    raise
                if self.stopping.wait(seconds):
                    raise Stopped from error
        return function(*arguments)

    @contextmanager
    def failing_alone(self, code: str) -> Iterator[None]:
        """Note a language's failure, and let the others go on."""
        try:
            yield
        except Stopped:
            raise
        except Exception as error:
            problems = error.problems if isinstance(error, TasksFailed) else [describe(error)]
            bad_input = isinstance(error, InputError) or getattr(error, "bad_input", False)
            self.results[code] = LanguageResult(
                code, self.folder(code), {}, (*problems,), bad_input
            )
            with suppress(Exception):  # the store itself may be what failed
                record_failure(self.plan.store.out, code, problems)


current_run: ContextVar[Run] = ContextVar("current_run")
