"""The parent flow's own stages: ingest every file, and tag the English once."""

from exonym.errors import shown
from exonym.flows.context import Language, Run
from exonym.store.keys import fingerprint
from exonym.tasks.ingest import INGEST, shards_of
from exonym.tasks.runner import Job
from exonym.tasks.tag import TAG, plan_batches


def ingest(run: Run) -> None:
    plan = run.plan
    started: list[tuple[Language, list[Job]]] = []
    for code, corpora in plan.corpora.items():
        language, jobs = Language(code, run.runner(f"en-{code}")), []
        with run.failing_alone(code):
            for corpus in corpora:
                prints = [run.patiently(fingerprint, plan.store, url) for url in corpus.urls]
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
                    min_score=plan.settings.corpus.min_score,
                    max_pairs=plan.max_pairs,
                )
                jobs.append(job)
            started.append((language, jobs))
    for language, jobs in started:
        with run.failing_alone(language.code):
            language.ingested = language.runner.gather(jobs)
            language.runner.rest()
            for corpus, made in zip(plan.corpora[language.code], language.ingested, strict=True):
                language.shards += shards_of(corpus, made)
            run.languages[language.code] = language


def tag(run: Run) -> None:
    """Start the tagging. Each language waits only for the batches that hold its sentences."""
    plan, runner = run.plan, run.runner("en")
    shards = [shard for language in run.languages.values() for shard in language.shards]
    batches, needs = run.patiently(
        plan_batches, plan.store, plan.models.tagger, shards, run.workers
    )
    needed = sorted({number for need in needs for number in need})
    jobs = {}
    for position, number in enumerate(needed, 1):
        shard = batches[number].shard
        jobs[number] = runner.submit(
            TAG,
            f"{position}/{len(needed)}",
            shard.where if shard else "",
            tagger=plan.models.tagger,
            sentences=batches[number].sentences,
            text=shard and shard.text,
            batch_tokens=plan.models.batch_tokens,
        )
    waiting = iter(needs)
    for language in run.languages.values():
        language.tagging = [[jobs[number] for number in next(waiting)] for _ in language.shards]
