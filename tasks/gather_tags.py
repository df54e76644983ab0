"""Gather-tags: each part of the English gets its tags, from whichever batches hold them."""

from collections.abc import Sequence
from itertools import chain, islice

import numpy as np
import pyarrow as pa

from exonym.engine.runner import Runner
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.partitions import joined_with_owners, shuffle
from exonym.tagging.tags import Tag
from exonym.tasks.batches import Part, sentences_in
from exonym.text.arrays import hash_texts, positions_in

_TAG = {"start": pa.int32(), "end": pa.int32(), "type": pa.string(), "confidence": pa.float32()}
NO_TAGS = pa.schema({"sentence": pa.uint64(), "tags": pa.list_(pa.struct(_TAG))}).empty_table()


def _gather_tags(store: Store, parts: list[Blob], tagged_by: str, batches: list[Blob]) -> Artifact:
    """`tagged_by` stands for the batches in the key, since they depend on what ran before."""
    wanted = [sentences_in(store, index) for index in parts]
    sentences = np.concatenate(wanted)
    owners = np.repeat(np.arange(len(parts), dtype=np.int32), list(map(len, wanted)))
    order = np.argsort(sentences)
    sentences, owners = sentences[order], owners[order]

    tables = chain([NO_TAGS], (store.table(batch).cast(NO_TAGS.schema) for batch in batches))
    owned = (joined_with_owners(table, "sentence", sentences, owners) for table in tables)
    tags = (table.sort_by("sentence") for table in shuffle(owned, len(parts)))
    return Artifact.of_parts(map(store.put_table, tags))


GATHER_TAGS = Stage("gather-tags", 1, _gather_tags, unkeyed=("batches",))


def gather_tags(
    runner: Runner, tagged_by: str, parts: Sequence[Part], batches: list[Blob]
) -> list[Blob]:
    indexes = [part.index for part in parts]
    return runner.run(GATHER_TAGS, parts=indexes, tagged_by=tagged_by, batches=batches).parts


def read_tags(store: Store, tags: Sequence[Blob], sentences: Sequence[str]) -> list[list[Tag]]:
    """From the last of `tags` that holds each sentence."""
    found: list[list[Tag]] = [[] for _ in sentences]
    hashes = hash_texts(sentences)
    for table in map(store.table, tags):
        rows = positions_in(table["sentence"].to_numpy(), hashes)
        held = table["tags"].take(rows[rows >= 0]).combine_chunks()
        flat = map(Tag, *(column.to_pylist() for column in held.flatten().flatten()))
        sizes = held.value_lengths().to_pylist()
        for number, size in zip(np.flatnonzero(rows >= 0).tolist(), sizes, strict=True):
            found[number] = list(islice(flat, size))
    return found
