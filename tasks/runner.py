"""The Prefect task behind every stage: look in the store, or have Dask compute."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from prefect import Task, get_run_logger, task
from prefect.cache_policies import NO_CACHE
from prefect.client.schemas.objects import State, TaskRun
from prefect.context import TaskRunContext
from prefect.futures import PrefectFuture
from prefect.states import Completed

from exonym.errors import ExonymError, InputError, Stopped, describe
from exonym.progress import Progress
from exonym.services.cluster import Cluster
from exonym.settings import Resources
from exonym.store.artifacts import Artifact, Store
from exonym.tasks.stage import Stage, execute, is_passing


class TasksFailed(ExonymError):
    def __init__(self, problems: list[str], bad_input: bool = False) -> None:
        super().__init__("\n".join(problems))
        self.problems, self.bad_input = problems, bad_input


@dataclass
class Ledger:
    """What the tasks of one language did, for its run record."""

    stages: dict[str, dict[str, float]] = field(
        default_factory=lambda: defaultdict(lambda: {"seconds": 0, "computed": 0, "cached": 0})
    )
    keys: set[str] = field(default_factory=set)

    def enter(self, job: "Job", artifact: Artifact) -> None:
        if artifact.key not in self.keys:
            self.keys.add(artifact.key)
            totals = self.stages[job.stage.name]
            totals["cached" if job.cached else "computed"] += 1
            totals["seconds"] = round(totals["seconds"] + artifact.seconds, 3)


class Job:
    """One task. It is no dataclass, so that Prefect does not search its inputs for futures."""

    future: PrefectFuture[Any]

    def __init__(
        self, runner: "Runner", stage: Stage, label: str, where: str, inputs: Mapping[str, Any]
    ) -> None:
        self.runner, self.stage, self.inputs = runner, stage, inputs
        self.name = f"{stage.name} {runner.scope} {label}".strip()
        self.where = where
        self.cached = False


@dataclass
class Runner:
    """Submits the tasks of one scope: a language, or the English that all share."""

    scope: str
    store: Store
    cluster: Cluster
    resources: Resources
    progress: Progress
    stopping: threading.Event
    ledger: Ledger = field(default_factory=Ledger)

    def submit(self, stage: Stage, label: str = "", where: str = "", /, **inputs: Any) -> Job:
        """`label` follows the stage in the task's name, and `where` names its text if it fails."""
        job = Job(self, stage, label, where, inputs)
        self.progress.submitted(self.scope, stage.name)
        job.future = _run_job.with_options(
            name=stage.name,
            task_run_name=job.name,
            tags=[self.scope],
            retries=len(self.resources.retry_seconds),
        ).submit(job)
        return job

    def gather(self, jobs: Iterable[Job]) -> list[Artifact]:
        """Wait for all the jobs, and only then raise for those that failed."""
        artifacts, errors = [], {}
        for job in jobs:
            result = job.future.result(raise_on_failure=False)
            if isinstance(result, Artifact):
                self.ledger.enter(job, result)
                artifacts.append(result)
            else:
                errors[job] = result
        if self.stopping.is_set():
            raise Stopped
        if errors:
            raise _failure(errors)
        return artifacts

    def run(self, stage: Stage, /, **inputs: Any) -> Artifact:
        return self.gather([self.submit(stage, **inputs)])[0]


def _failure(errors: Mapping[Job, BaseException]) -> TasksFailed:
    if all(isinstance(error, InputError) for error in errors.values()):
        return TasksFailed(list(dict.fromkeys(map(str, errors.values()))), bad_input=True)
    return TasksFailed(
        [
            f"{job.name}{f' ({job.where})' if job.where else ''} failed: {describe(error)}"
            for job, error in errors.items()
        ]
    )


def _wait_to_retry(_: Task[..., Any], task_run: TaskRun, state: State[Any]) -> bool:
    """Back off here, since Prefect's own delay would sleep through a Ctrl-C."""
    context, error = TaskRunContext.get(), state.data
    if context is None or not isinstance(error, Exception) or not is_passing(error):
        return False
    runner: Runner = context.parameters["job"].runner
    waits = runner.resources.retry_seconds[task_run.run_count - 1 :]
    return bool(waits) and not runner.stopping.wait(waits[0])


@task(cache_policy=NO_CACHE, persist_result=False, retry_condition_fn=_wait_to_retry)
def _run_job(job: Job) -> Artifact | State[Artifact]:
    # Prefect's own cache cannot tell that an artifact is gone, and it unpickles its records.
    runner = job.runner
    if runner.stopping.is_set():
        raise Stopped
    found = runner.store.find(job.stage.key(job.inputs))
    job.cached = found is not None
    artifact = found or _compute(job)
    runner.progress.finished(runner.scope, job.stage.name, job.cached)
    return Completed(name="Cached", data=artifact) if job.cached else artifact


def _compute(job: Job) -> Artifact:
    runner, log = job.runner, get_run_logger()
    outcome = runner.cluster.compute(
        job.name, runner.stopping, execute, job.stage, runner.store, job.inputs
    )
    for level, message in outcome.messages:
        log.log(level, "%s: %s", outcome.worker, message)
    if outcome.error:
        raise outcome.error
    artifact: Artifact = outcome.result
    log.info("Computed on %s in %.1f s.", outcome.worker, artifact.seconds)
    return artifact
