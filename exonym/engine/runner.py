"""Submitting a stage's tasks, gathering their artifacts, and keeping count."""

import threading
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import Any, TypeVar

from exonym.alignment.lexical.program import is_abandoned
from exonym.engine.progress import Progress
from exonym.engine.stage import Stage, execute, is_transient
from exonym.errors import ExonymError, InputError, Stopped, describe
from exonym.store.artifacts import Artifact, Store

T = TypeVar("T")


class TasksFailed(ExonymError):
    def __init__(self, problems: list[str], bad_input: bool = False) -> None:
        super().__init__("\n".join(problems))
        self.problems, self.bad_input = problems, bad_input


class Job:
    """One task. It is not a dataclass, so that Prefect does not search its inputs for futures."""

    wait: Callable[[], Artifact | BaseException]

    def __init__(
        self, runner: "Runner", stage: Stage, label: str, where: str, inputs: Mapping[str, Any]
    ) -> None:
        self.runner, self.stage, self.inputs, self.where = runner, stage, inputs, where
        self.name = f"{stage.name} {runner.scope} {label}".strip()
        self.cached = False

    def run(self, compute: Callable[[], Artifact]) -> Artifact:
        """The cache logic: take the artifact from the store, or have it computed."""
        if self.runner.stopping.is_set():
            raise Stopped
        found = self.runner.store.find(self.stage.key(self.inputs))
        self.cached = found is not None
        artifact = found or compute()
        self.runner.progress.finished(self.runner.scope, self.stage.name, self.cached)
        return artifact


@dataclass
class Ledger:
    """What the tasks of one language did, for its run record."""

    stages: dict[str, dict[str, float]] = field(
        default_factory=lambda: defaultdict(lambda: {"seconds": 0, "computed": 0, "cached": 0})
    )
    keys: set[str] = field(default_factory=set)

    def enter(self, job: Job, artifact: Artifact) -> None:
        if artifact.key not in self.keys:
            self.keys.add(artifact.key)
            totals = self.stages[job.stage.name]
            totals["cached" if job.cached else "computed"] += 1
            totals["seconds"] = round(totals["seconds"] + artifact.seconds, 3)

    def to_record(self) -> dict[str, Any]:
        return {"stages": dict(self.stages), "artifacts": sorted(self.keys)}

    def add(self, record: Mapping[str, Any], was_earlier: bool) -> None:
        """Take over work that was done for several languages, in this run or an earlier one."""
        self.keys.update(record["artifacts"])
        for stage, done in record["stages"].items():
            cached = {"computed": 0, "cached": done["computed"] + done["cached"]}
            self.stages[stage] = done | (cached if was_earlier else {})


class Runner(ABC):
    """Runs the tasks of one scope: a language, or the English that all share."""

    def __init__(
        self,
        scope: str,
        store: Store,
        retry_seconds: Sequence[float],
        progress: Progress,
        stopping: threading.Event,
    ) -> None:
        self.scope, self.store, self.progress, self.stopping = scope, store, progress, stopping
        self.retry_seconds, self.ledger = retry_seconds, Ledger()

    @abstractmethod
    def start(self, job: Job) -> Callable[[], Artifact | BaseException]:
        """Start a job, and return the way to wait for it."""

    def submit(self, stage: Stage, label: str = "", where: str = "", /, **inputs: Any) -> Job:
        """`label` follows the stage in the task's name, and `where` names its text if it fails."""
        job = Job(self, stage, label, where, inputs)
        self.progress.submitted(self.scope, stage.name)
        job.wait = self.start(job)
        return job

    def release(self) -> None:  # noqa: B027 (most runners hold nothing)
        """Free what an idle runner need not hold."""

    def gather(self, jobs: Iterable[Job]) -> list[Artifact]:
        """Wait for all the jobs, and only then raise for those that failed."""
        artifacts, errors = [], {}
        for job in jobs:
            if isinstance(result := job.wait(), Artifact):
                self.ledger.enter(job, result)
                artifacts.append(result)
            else:
                errors[job] = result
        if self.stopping.is_set():
            raise Stopped
        if errors:
            raise _failure(errors) from next(iter(errors.values()))
        return artifacts

    def run(self, stage: Stage, /, **inputs: Any) -> Artifact:
        return self.gather([self.submit(stage, **inputs)])[0]

    def with_retries(self, function: Callable[..., T], *arguments: Any) -> T:
        """Retry what the driver itself asks of the store, as tasks are retried."""
        for seconds in self.retry_seconds:
            try:
                return function(*arguments)
            except Exception as error:
                if not is_transient(error):
                    raise
                if self.stopping.wait(seconds):
                    raise Stopped from error
        return function(*arguments)


class PoolRunner(Runner):
    """Runs tasks in a pool of this process's threads, for work too small to need a server."""

    def __init__(self, pool: Executor, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.pool = pool

    def start(self, job: Job) -> Callable[[], Artifact | BaseException]:
        def compute() -> Artifact:
            is_abandoned.set(self.stopping.is_set)
            return execute(job.stage, self.store, job.inputs)

        future = self.pool.submit(job.run, compute)
        return lambda: future.exception() or future.result()


def _failure(errors: Mapping[Job, BaseException]) -> TasksFailed:
    if all(isinstance(error, InputError) for error in errors.values()):
        return TasksFailed(list(dict.fromkeys(map(str, errors.values()))), bad_input=True)
    return TasksFailed(
        [
            f"{job.name}{f' ({job.where})' if job.where else ''} failed: {describe(error)}"
            for job, error in errors.items()
        ]
    )
