"""The Prefect task behind every stage: look in the store, or have Dask compute."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from typing import Any

from prefect import Task, get_run_logger, tags, task
from prefect.cache_policies import NO_CACHE
from prefect.client.schemas.objects import State, TaskRun
from prefect.concurrency.services import ConcurrencySlotAcquisitionWithLeaseService
from prefect.context import TaskRunContext
from prefect.states import Completed
from prefect.task_runners import ThreadPoolTaskRunner

from exonym.services.cluster import Cluster
from exonym.store.artifacts import Artifact
from exonym.tasks.runner import Job, Runner
from exonym.tasks.stage import execute, is_passing

_pool: ContextVar[ThreadPoolTaskRunner[Any]] = ContextVar("pool")


@contextmanager
def task_pool(threads: int) -> Iterator[None]:
    """Each task in flight holds a thread, so a flow's tasks share a bounded pool."""
    with ThreadPoolTaskRunner[Any](threads) as pool:
        token = _pool.set(pool)
        try:
            yield
        finally:
            _pool.reset(token)


class PrefectRunner(Runner):
    def __init__(self, cluster: Cluster, retry_seconds: Sequence[float], *arguments: Any) -> None:
        super().__init__(*arguments)
        self.cluster, self.retry_seconds = cluster, retry_seconds

    def start(self, job: Job) -> Callable[[], Artifact | BaseException]:
        with tags(self.scope):
            runnable = _task_for(job.stage.name, len(self.retry_seconds))
            future = _pool.get().submit(runnable, {"job": job, "runner": self})
        return cache(partial(future.result, raise_on_failure=False))

    def rest(self) -> None:
        """Prefect keeps a thread for each set of tags, and so for each language, until told."""
        ConcurrencySlotAcquisitionWithLeaseService.instance(
            frozenset([f"tag:{self.scope}"])
        ).drain()

    def compute(self, job: Job) -> Artifact:
        log, neural = get_run_logger(), job.stage.neural
        log.info("Computing%s.", job.where and f" {job.where}")
        call = partial(execute, job.stage, self.store, job.inputs)
        outcome = self.cluster.compute(job.name, call, neural, self.stopping)
        for level, message in outcome.messages:
            log.log(level, "%s: %s", outcome.worker, message)
        if outcome.error:
            raise outcome.error
        artifact: Artifact = outcome.result
        return artifact


def run_job(job: Job, runner: PrefectRunner) -> Artifact | State[Artifact]:
    artifact = job.run(partial(runner.compute, job))
    return Completed(name="Cached", data=artifact) if job.cached else artifact


@cache
def _task_for(stage: str, retries: int) -> Task[..., Any]:
    # Prefect's own cache cannot tell that an artifact is gone, and it unpickles its records.
    return task(
        name=stage,
        task_run_name="{job.name}",
        cache_policy=NO_CACHE,
        persist_result=False,
        retries=retries,
        retry_condition_fn=_wait_to_retry,
    )(run_job)


def _wait_to_retry(task: Task[..., Any], task_run: TaskRun, state: State[Any]) -> bool:
    """Back off here, since Prefect's own delay would sleep through a Ctrl-C."""
    context, error = TaskRunContext.get(), state.data
    if context is None or not isinstance(error, Exception) or not is_passing(error):
        return False
    runner: PrefectRunner = context.parameters["runner"]
    waits = runner.retry_seconds[task_run.run_count - 1 :]
    return bool(waits) and not runner.stopping.wait(waits[0])
