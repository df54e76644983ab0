"""Propose finds each shard's runs of capitals, and choose picks the mentions that are read."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from exonym.config.plan import Plan
from exonym.engine.run import Run
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.partitions import Partition, put_keyed, read_partition
from exonym.tagging.excerpts import Habits, best_excerpts, excerpts_table
from exonym.tagging.runs import Runs, english_side
from exonym.tasks.ingest import Ingested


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
    habits: list[Blob]  # of a sample of the shards


def _propose(store: Store, text: Blob, mentions: int) -> Artifact:
    runs = Runs(english_side(store.table(text, ["source"])["source"].unique().to_pylist()))
    excerpts = put_keyed(store, best_excerpts(excerpts_table(runs), mentions))
    return Artifact({"excerpts": excerpts, "habits": store.put_table(Habits.of(runs).to_table())})


def _choose(store: Store, excerpts: list[Blob], partition: Partition, mentions: int) -> Artifact:
    table = pa.concat_tables(read_partition(store, blob, partition) for blob in excerpts)
    chosen = best_excerpts(table, mentions)
    index = store.put_table(chosen.select(["sentence"]))
    return Artifact({"text": store.put_table(chosen), "index": index})


PROPOSE = Stage("propose", 1, _propose)
CHOOSE = Stage("choose", 1, _choose)


def propose(run: Run[Plan], corpora: Sequence[Ingested]) -> list[Excerpts]:
    """Every language side by side. One that fails is left out."""
    chosen = run.plan.settings.tagger
    if chosen.backend == "list":
        return [Excerpts(corpus, [], []) for corpus in corpora]
    if run.plan.models.tags_are_final:
        return [
            Excerpts(corpus, [Part(s.text, s.index, s.where) for s in corpus.shards], [])
            for corpus in corpora
        ]
    started = [
        corpus.language.each_shard(
            PROPOSE,
            [shard.where for shard in corpus.shards],
            [{"text": shard.text} for shard in corpus.shards].__getitem__,
            mentions=chosen.mentions,
        )
        for corpus in corpora
    ]
    done = []
    for corpus, jobs in zip(corpora, started, strict=True):
        with run.failing_alone(corpus.language.code):
            done.append(_chosen(corpus, corpus.language.runner.gather(jobs)))
        corpus.language.runner.release()
    return done


def _chosen(corpus: Ingested, proposed: list[Artifact]) -> Excerpts:
    language, sizes = corpus.language, corpus.language.settings.corpus
    if not proposed:
        return Excerpts(corpus, [], [])
    partitions = language.each_partition(
        CHOOSE,
        corpus.pairs,
        excerpts=[made["excerpts"] for made in proposed],
        mentions=language.settings.tagger.mentions,
    )
    parts = [Part(made["text"], made["index"], "") for made in partitions]
    habits = sorted((made["habits"] for made in proposed), key=lambda blob: blob.name)
    return Excerpts(corpus, parts, habits[: -(-sizes.sample_pairs // sizes.shard_pairs)])
