"""Tag: names in the English sentences that the store has no tags for yet."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from exonym.config.plan import Plan
from exonym.corpus.sharding import HashIndex
from exonym.engine.run import Run
from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tagging.backends import TaggerChoice
from exonym.tasks.ingest import Ingested, RawShard
from exonym.text.arrays import Hashes, hash_texts, positions_in

_BATCH_SENTENCES = 1000
_LEAST_TO_SHARE = 100
_TAGS = pa.list_(
    pa.struct(
        {"start": pa.int32(), "end": pa.int32(), "type": pa.string(), "confidence": pa.float32()}
    )
)


@dataclass(frozen=True)
class TagBatch:
    """Sentences by their sorted hashes. A batch that is already tagged needs no `shard`."""

    sentences: Hashes
    shard: RawShard | None


def _tag(
    store: Store, tagger: TaggerChoice, sentences: Hashes, text: Blob, batch_tokens: int
) -> Artifact:
    english = store.table(text, ["source"])["source"].to_pylist()
    hashes, first = np.unique(hash_texts(english), return_index=True)
    wanted = [english[row] for row in first[positions_in(hashes, sentences)]]
    tags = pa.array(tagger.load(batch_tokens).tag(wanted), _TAGS)
    files = {
        "sentences": store.put_table(pa.table({"sentence": sentences})),
        "tags": store.put_table(pa.table({"sentence": sentences, "tags": tags})),
    }
    return Artifact(files, {"sentences": len(wanted)})


TAG = Stage("tag", 1, _tag, unkeyed=("text", "batch_tokens"), grouped_by="tagger", neural=True)


def plan_batches(
    store: Store, tagger: TaggerChoice, shards: Sequence[RawShard], workers: int
) -> tuple[list[TagBatch], list[list[int]]]:
    """Put every sentence in one batch, stored or new, and list the batches of each shard."""
    batches: list[TagBatch] = []
    known = HashIndex()

    def add(batch: TagBatch) -> None:
        known.add(batch.sentences, len(batches))
        batches.append(batch)

    def sentences_in(blob: Blob) -> Hashes:
        return np.unique(store.table(blob, ["sentence"])["sentence"].to_numpy())

    for key in store.list_keys(TAG.folder({"tagger": tagger})):
        if stored := store.find(key):
            add(TagBatch(sentences_in(stored["sentences"]), None))
    needs = []
    for shard in shards:
        sentences = sentences_in(shard.index)
        if len(new := sentences[known.get(sentences) < 0]):
            parts = min(len(new) // _LEAST_TO_SHARE, workers) or 1
            parts *= -(-len(new) // (parts * _BATCH_SENTENCES))
            for part in np.array_split(new, parts):
                add(TagBatch(part, shard))
        needs.append(np.unique(known.get(sentences)).tolist())
    return batches, needs


def tag(run: Run[Plan], corpora: Sequence[Ingested]) -> list[list[list[Job]]]:
    """Start the tagging. For each shard of each language, the batches that hold its sentences."""
    plan, runner = run.plan, run.runner("en")
    shards = [shard for corpus in corpora for shard in corpus.shards]
    batches, needs = runner.with_retries(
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
    return [[[jobs[n] for n in next(waiting)] for _ in corpus.shards] for corpus in corpora]
