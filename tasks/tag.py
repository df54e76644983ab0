"""Tag: names in the English sentences that the store has no tags for yet."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from exonym.arrays import Hashes, hash_texts, positions_in
from exonym.corpus.sharding import HashIndex
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tagging.backends import TaggerChoice
from exonym.tasks.ingest import RawShard
from exonym.tasks.stage import Stage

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


def tag(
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


TAG = Stage("tag", 1, tag, unkeyed=("text", "batch_tokens"), grouped_by="tagger", neural=True)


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
