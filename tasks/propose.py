"""Propose finds each shard's runs of capitals, and choose picks the mentions that are read."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from exonym.config.plan import Plan
from exonym.engine.run import Run
from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.partitions import by_key
from exonym.tagging.excerpts import CasingCounts, best_excerpts, excerpts_table
from exonym.tagging.runs import CapitalisedSpans, english_side
from exonym.tasks.ingest import Ingested
from exonym.text.arrays import Hashes


@dataclass(frozen=True)
class Part:
    """English for the tagger: `text` has the column `source`, and `index` its hashes."""

    text: Blob
    index: Blob
    where: str


@dataclass(frozen=True)
class Excerpts:
    """What the tagger reads of one language's English."""

    corpus: Ingested
    parts: list[Part]
    casing: Blob | None = None  # of a sample of the shards, if names are decided for the corpus


def sentences_in(store: Store, index: Blob) -> Hashes:
    return np.unique(store.table(index, ["sentence"])["sentence"].to_numpy())


def _propose(store: Store, text: Blob, mentions: int, context: int) -> Artifact:
    runs = CapitalisedSpans(
        english_side(store.table(text, ["source"])["source"].unique().to_pylist())
    )
    excerpts = store.put_table(best_excerpts(excerpts_table(runs, context), mentions))
    return Artifact(
        {"excerpts": excerpts, "casing": store.put_table(CasingCounts.of(runs).to_table())}
    )


def _sample_excerpts(
    store: Store, excerpts: list[Blob], casing: list[Blob], partitions: int, mentions: int
) -> Artifact:
    files = {"casing": store.put_table(CasingCounts.summed(map(store.table, casing)))}
    for number, table in enumerate(by_key(map(store.table, excerpts), partitions)):
        chosen = best_excerpts(table, mentions)
        files[f"text-{number}"] = store.put_table(chosen)
        files[f"index-{number}"] = store.put_table(chosen.select(["sentence"]))
    return Artifact(files)


PROPOSE = Stage("propose", 3, _propose)
SAMPLE_EXCERPTS = Stage("sample-excerpts", 2, _sample_excerpts)


def propose(run: Run[Plan], corpora: Sequence[Ingested]) -> list[Excerpts]:
    """Every language side by side. One that fails is left out."""
    chosen = run.plan.settings.tagger
    if chosen.backend == "list":
        return [Excerpts(corpus, []) for corpus in corpora]
    if run.plan.models.tags_are_final:
        return [
            Excerpts(corpus, [Part(s.text, s.index, s.where) for s in corpus.shards])
            for corpus in corpora
        ]
    started = [
        corpus.language.each_shard(
            PROPOSE,
            [shard.where for shard in corpus.shards],
            [{"text": shard.text} for shard in corpus.shards].__getitem__,
            mentions=chosen.mentions,
            # Other libraries are slow to start on each text, and are made for whole sentences.
            context=chosen.context if chosen.backend == "huggingface" else 0,
        )
        for corpus in corpora
    ]
    # Two passes, since a runner that waits behind the other languages' tasks holds a thread.
    choosing, done = [], []
    for corpus, jobs in zip(corpora, started, strict=True):
        with run.failing_alone(corpus.language.code):
            choosing.append((corpus, _start_choosing(corpus, jobs)))
    for corpus, jobs in choosing:
        with run.failing_alone(corpus.language.code):
            done.append(_chosen(corpus, jobs))
    return done


def _start_choosing(corpus: Ingested, proposing: list[Job]) -> list[Job]:
    language, sizes = corpus.language, corpus.language.settings.corpus
    proposed = language.runner.gather(proposing)
    language.runner.release()
    if not proposed:
        return []
    casing = sorted((made["casing"] for made in proposed), key=lambda blob: blob.name)
    job = language.runner.submit(
        SAMPLE_EXCERPTS,
        excerpts=[made["excerpts"] for made in proposed],
        casing=casing[: -(-sizes.sample_pairs // sizes.shard_pairs)],
        partitions=language.partitions(corpus.pairs),
        mentions=language.settings.tagger.mentions,
    )
    return [job]


def _chosen(corpus: Ingested, choosing: list[Job]) -> Excerpts:
    if not choosing:
        return Excerpts(corpus, [])
    [made] = corpus.language.runner.gather(choosing)
    corpus.language.runner.release()
    partitions = range(corpus.language.partitions(corpus.pairs))
    parts = [Part(made[f"text-{i}"], made[f"index-{i}"], "") for i in partitions]
    return Excerpts(corpus, parts, made["casing"])
