"""The parent flow's body, and the subflow that it starts for each language."""

import contextvars
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress

from prefect import flow, tags

from exonym.flows.context import Run, current_run
from exonym.flows.display import ProgressBar, clear_artifacts, show_summary
from exonym.flows.intake import ingest, tag
from exonym.flows.language import mine_language
from exonym.flows.logs import LANGUAGE_FLOW, name_log_lines
from exonym.flows.states import errors_as_states
from exonym.lexicon.report import write_index
from exonym.results import MiningError
from exonym.tasks.prefect_runner import task_pool

_REFRESH_SECONDS = 2


def mine_languages(run: Run) -> None:
    name_log_lines()
    clear_artifacts()
    in_flight = run.plan.settings.resources.languages_in_flight
    with _tasks(run), ThreadPoolExecutor(in_flight) as subflows:
        try:
            bar = ProgressBar(run)
            ingest(run)
            tag(run)
            started = [
                subflows.submit(contextvars.copy_context().run, _run_subflow, run, code)
                for code in run.languages
            ]
            while wait(started, _REFRESH_SECONDS).not_done:
                bar.refresh()
            for future in started:
                future.result()
        finally:
            run.stopping.set()
    run.results = dict(sorted(run.results.items()))
    bar.refresh()
    with suppress(OSError):  # a store that has failed is reported below
        write_index(run.plan.store.out)
    show_summary(list(run.results.values()), "summary")
    if any(result.problems for result in run.results.values()):
        raise MiningError(run.results)


@contextmanager
def _tasks(run: Run) -> Iterator[None]:
    with task_pool(run.plan.settings.resources.shards_in_flight or 2 * run.workers):
        yield


def _run_subflow(run: Run, code: str) -> None:
    if not run.stopping.is_set():
        with run.failing_alone(code), tags(f"en-{code}"):
            language_flow(code)
        run.languages[code].runner.rest()


@flow(name=LANGUAGE_FLOW, flow_run_name="en-{code}", persist_result=False)
@errors_as_states
def language_flow(code: str) -> None:
    run = current_run.get()
    with _tasks(run):
        mine_language(run, code)
    show_summary([run.results[code]], f"summary-en-{code}")
