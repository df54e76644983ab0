"""Propose: each shard's capitalised spans, with the excerpts in which a tagger could read them."""

from collections.abc import Sequence
from dataclasses import dataclass

from exonym.config.plan import Plan
from exonym.engine.run import Run
from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tagging.excerpts import FREQUENT, best_excerpts, excerpts_table
from exonym.tagging.runs import CapitalisedSpans, english_side
from exonym.tasks.ingest import Ingested


@dataclass(frozen=True)
class Proposed:
    """One language's excerpts, by shard. There are none if names are not decided for the corpus."""

    corpus: Ingested
    excerpts: list[Blob]


def _propose(store: Store, text: Blob, mentions: int, context: int) -> Artifact:
    side = english_side(store.table(text, ["source"])["source"].unique().to_pylist())
    excerpts = best_excerpts(excerpts_table(CapitalisedSpans(side), context), FREQUENT * mentions)
    return Artifact({"excerpts": store.put_table(excerpts)})


PROPOSE = Stage("propose", 6, _propose)


def propose(run: Run[Plan], corpora: Sequence[Ingested]) -> list[Proposed]:
    """All languages run side by side, and one that fails is left out."""
    if not run.plan.models.tagger or run.plan.models.tags_are_final:
        return [Proposed(corpus, []) for corpus in corpora]
    done = []
    for corpus, jobs in [(corpus, _start(corpus)) for corpus in corpora]:
        with run.failing_alone(corpus.language.code):
            proposed = corpus.language.runner.gather(jobs)
            corpus.language.runner.release()
            done.append(Proposed(corpus, [made["excerpts"] for made in proposed]))
    return done


def _start(corpus: Ingested) -> list[Job]:
    chosen = corpus.language.settings.tagger
    return corpus.language.each_shard(
        PROPOSE,
        [shard.where for shard in corpus.shards],
        lambda i: {"text": corpus.shards[i].text},
        mentions=chosen.mentions,
        # Other libraries are slow to start on each text, and are made for whole sentences.
        context=chosen.context if chosen.backend == "huggingface" else 0,
    )
