"""The Prefect task behind every stage: look in the store, or have Dask compute."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import cache, partial
from typing import Any

from prefect import Task, get_run_logger, tags, task
from prefect.cache_policies import NO_CACHE
from prefect.client.schemas.objects import State, TaskRun
from prefect.concurrency.services import ConcurrencySlotAcquisitionWithLeaseService
from prefect.context import TaskRunContext
from prefect.states import Cancelled, Completed, Failed

from exonym.engine.dask.cluster import Cluster
from exonym.engine.prefect.form import in_form_words
from exonym.engine.runner import Job, Runner
from exonym.engine.stage import execute, is_transient
from exonym.errors import InputError, Stopped, describe
from exonym.store.artifacts import Artifact

_pool: ContextVar[Executor] = ContextVar("pool")


@contextmanager
def task_pool(threads: int) -> Iterator[None]:
    """Each task in flight holds a thread, so a flow's tasks share a bounded pool.

    Prefect's own pool, as it closes, would mark a task that is between attempts Crashed.
    """
    pool = ThreadPoolExecutor(threads)
    token = _pool.set(pool)
    try:
        yield
    finally:
        _pool.reset(token)
        pool.shutdown(cancel_futures=True)


class PrefectRunner(Runner):
    def __init__(self, cluster: Cluster, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.cluster = cluster

    def start(self, job: Job) -> Callable[[], Artifact | BaseException]:
        with tags(self.scope):
            # With no retries at all, Prefect logs a traceback without asking `_wait_to_retry`.
            runnable = _task_for(job.stage.name, max(1, len(self.retry_seconds)))
            call = partial(runnable, job, self, return_state=True)
            future = _pool.get().submit(copy_context().run, call)
        return cache(lambda: future.result().result(raise_on_failure=False))

    def release(self) -> None:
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
            # A worker logs the traceback of any error, but bad input needs only its sentence.
            if level < logging.ERROR or not isinstance(outcome.error, InputError):
                log.log(level, "%s: %s", outcome.worker, message)
        if outcome.error:
            raise outcome.error
        artifact: Artifact = outcome.result
        return artifact


def run_job(job: Job, runner: PrefectRunner) -> Artifact | State[Artifact]:
    try:
        artifact = job.run(partial(runner.compute, job))
    except InputError as error:
        return Failed(message=in_form_words(describe(error)), data=error)
    except Exception:
        if not runner.stopping.is_set():
            raise
        return Cancelled(message=str(Stopped()), data=Stopped())
    return Completed(name="Cached", data=artifact) if job.cached else artifact


@cache
def _task_for(stage: str, retries: int) -> Callable[..., Any]:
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
    if context is None or not isinstance(error, Exception) or not is_transient(error):
        return False
    runner: PrefectRunner = context.parameters["runner"]
    waits = runner.retry_seconds[task_run.run_count - 1 :]
    if waits:
        runner.stopping.wait(waits[0])  # if the run has stopped, the next attempt is Cancelled
    return bool(waits)
