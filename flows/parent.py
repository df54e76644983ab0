"""The parent flow: ingest, tag the English once, then one subflow for each language."""

import contextvars
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from prefect import tags

from exonym.errors import InputError, Stopped, describe, shown
from exonym.flows.context import Language, Run
from exonym.flows.language import mine_language
from exonym.results import LanguageResult, MiningError
from exonym.store.keys import fingerprint
from exonym.store.results import record_failure, result_folder
from exonym.tasks.ingest import INGEST, shards_of
from exonym.tasks.runner import Job, TasksFailed
from exonym.tasks.tag import TAG, plan_batches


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


def ingest(run: Run) -> None:
    plan = run.plan
    started: list[tuple[Language, list[Job]]] = []
    for code, corpora in plan.corpora.items():
        language, jobs = Language(code, run.runner(f"en-{code}")), []
        with failing_alone(run, code):
            for corpus in corpora:
                prints = [fingerprint(plan.store, url) for url in corpus.urls]
                content = [found.facts["sha256"] for found in prints]
                language.runner.ledger.keys.update(found.key for found in prints if found.key)
                language.inputs += [
                    {"file": shown(url), "sha256": digest}
                    for url, digest in zip(corpus.urls, content, strict=True)
                ]
                job = language.runner.submit(
                    INGEST,
                    corpus.name,
                    corpus=corpus,
                    content=content,
                    max_characters=plan.settings.corpus.max_characters,
                    shard_pairs=plan.settings.corpus.shard_pairs,
                    max_pairs=plan.max_pairs,
                )
                jobs.append(job)
            started.append((language, jobs))
    for language, jobs in started:
        with failing_alone(run, language.code):
            language.ingested = language.runner.gather(jobs)
            for corpus, made in zip(plan.corpora[language.code], language.ingested, strict=True):
                language.shards += shards_of(corpus, made)
            run.languages[language.code] = language


def tag(run: Run) -> None:
    """Start the tagging. Each language waits only for the batches that hold its sentences."""
    plan, runner = run.plan, run.runner("en")
    shards = [shard for language in run.languages.values() for shard in language.shards]
    batches, needs = plan_batches(plan.store, plan.tagger, shards, run.cluster.workers)
    needed = sorted({number for need in needs for number in need})
    jobs = {}
    for position, number in enumerate(needed, 1):
        shard = batches[number].shard
        jobs[number] = runner.submit(
            TAG,
            f"{position}/{len(needed)}",
            shard.where if shard else "",
            tagger=plan.tagger,
            sentences=batches[number].sentences,
            text=shard and shard.text,
            batch_tokens=plan.batch_tokens,
        )
    waiting = iter(needs)
    for language in run.languages.values():
        language.tagging = [[jobs[number] for number in next(waiting)] for _ in language.shards]


def run_subflow(run: Run, code: str) -> None:
    subflow = mine_language.with_options(task_runner=run.task_runner())
    with failing_alone(run, code), tags(f"en-{code}"):
        subflow(code)


@contextmanager
def failing_alone(run: Run, code: str) -> Iterator[None]:
    """Note a language's failure, and let the others go on."""
    try:
        yield
    except Stopped:
        raise
    except Exception as error:
        problems = error.problems if isinstance(error, TasksFailed) else [describe(error)]
        bad_input = isinstance(error, InputError) or getattr(error, "bad_input", False)
        folder = shown(result_folder(run.plan.store.out, code))
        run.results[code] = LanguageResult(code, folder, {}, tuple(problems), bad_input)
        with suppress(Exception):  # the store itself may be what failed
            record_failure(run.plan.store.out, code, problems)
