"""The parent flow's body, and the subflow that it starts for each language."""

import contextvars
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from prefect import flow, tags
from prefect.task_runners import ThreadPoolTaskRunner

from exonym.flows.context import Run, current_run
from exonym.flows.intake import ingest, tag
from exonym.flows.language import mine_language
from exonym.results import MiningError


def mine_languages(run: Run) -> None:
    subflows = ThreadPoolExecutor(run.plan.settings.resources.languages_in_flight)
    try:
        ingest(run)
        tag(run)
        started = [
            subflows.submit(contextvars.copy_context().run, run_subflow, run, code)
            for code in run.languages
        ]
        for future in started:
            future.result()
    finally:
        run.stopping.set()
        subflows.shutdown(cancel_futures=True)
    run.results = dict(sorted(run.results.items()))
    if any(result.problems for result in run.results.values()):
        raise MiningError(run.results)


def task_runner(run: Run) -> Any:
    """Each task in flight holds a thread, so the pool is bounded."""
    return ThreadPoolTaskRunner(run.plan.settings.resources.shards_in_flight or 2 * run.workers)


def run_subflow(run: Run, code: str) -> None:
    with run.failing_alone(code), tags(f"en-{code}"):
        language_flow.with_options(task_runner=task_runner(run))(code)


@flow(name="mine-language", flow_run_name="en-{code}", persist_result=False)
def language_flow(code: str) -> None:
    mine_language(current_run.get(), code)
