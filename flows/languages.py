"""The parent flow's DAG: what all languages share, and then a subflow for each."""

import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, suppress
from functools import partial

from prefect import flow, tags

from exonym.config.plan import Plan
from exonym.engine.prefect.display import ProgressBar, clear_artifacts, show_summary
from exonym.engine.prefect.logs import LANGUAGE_FLOW, name_log_lines
from exonym.engine.prefect.runner import task_pool
from exonym.engine.prefect.states import errors_as_states
from exonym.engine.results import MiningError
from exonym.engine.run import Run, current_run
from exonym.flows.english import read_english
from exonym.flows.methods import mine_language
from exonym.outputs.index_page import write_index
from exonym.store.records import Record
from exonym.tasks.language import LanguageRun

_REFRESH_SECONDS = 2
# A subflow's inputs cannot be its parameters, which Prefect would store.
_subflow_body: contextvars.ContextVar[Callable[[], Record]] = contextvars.ContextVar("body")


def mine_languages(run: Run[Plan]) -> None:
    name_log_lines()
    clear_artifacts()
    in_flight = run.plan.settings.resources.languages_in_flight
    with _tasks(run), ThreadPoolExecutor(in_flight) as subflows:
        try:
            bar = ProgressBar(run)
            started, shards = [], []
            for corpus, names, listed in read_english(run):
                body = partial(mine_language, corpus, names, listed)
                call = partial(_run_subflow, run, corpus.language, body)
                shards.append(len(corpus.shards))
                started.append(subflows.submit(contextvars.copy_context().run, call))
            while wait(started, _REFRESH_SECONDS).not_done:
                bar.refresh(shards)
            for future in started:
                future.result()
        finally:
            run.stopping.set()
    run.results = dict(sorted(run.results.items()))
    bar.refresh(shards)
    with suppress(OSError):  # a store that has failed is reported below
        write_index(run.plan.store.out)
    show_summary(list(run.results.values()), "summary", run.plan.warnings)
    if any(result.problems for result in run.results.values()):
        raise MiningError(run.results)


def _tasks(run: Run[Plan]) -> AbstractContextManager[None]:
    return task_pool(run.plan.settings.resources.shards_in_flight or 2 * run.workers)


def _run_subflow(run: Run[Plan], language: LanguageRun, body: Callable[[], Record]) -> None:
    if not run.stopping.is_set():
        _subflow_body.set(body)
        with run.failing_alone(language.code), tags(language.runner.scope):
            language_flow(str(language.pair), language.code)
        language.runner.release()


@flow(name=LANGUAGE_FLOW, flow_run_name="{pair}", persist_result=False)
@errors_as_states
def language_flow(pair: str, code: str) -> None:
    run = current_run.get()
    with _tasks(run):
        run.succeeded(code, _subflow_body.get()())
    show_summary([run.results[code]], f"summary-{pair}", run.plan.warnings)
