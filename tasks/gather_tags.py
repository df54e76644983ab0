"""Collect: each part of a language's English gets its tags, from whichever batches hold them."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa

from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.partitions import shuffle
from exonym.tagging.tags import Tag
from exonym.tasks.propose import Excerpts, sentences_in
from exonym.tasks.tag import NO_TAGS, batch_folder
from exonym.text.arrays import Ints, hash_texts, ranges


def _gather_tags(store: Store, parts: list[Blob], tagged_by: str, batches: list[Blob]) -> Artifact:
    """`tagged_by` stands for the batches in the key, since they depend on what ran before."""
    wanted = [sentences_in(store, index) for index in parts]
    sentences = np.concatenate(wanted)
    owners = np.repeat(np.arange(len(parts), dtype=np.int32), list(map(len, wanted)))
    order = np.argsort(sentences)
    sentences, owners = sentences[order], owners[order]

    def with_owners() -> Iterator[tuple[pa.Table, Ints]]:
        yield NO_TAGS, owners[:0]
        for table in map(store.table, batches):
            hashes = table["sentence"].to_numpy()
            firsts = np.searchsorted(sentences, hashes)
            counts = np.searchsorted(sentences, hashes, "right") - firsts
            rows = np.repeat(np.arange(len(table)), counts)
            yield table.take(rows).cast(NO_TAGS.schema), owners[ranges(firsts, counts)]

    tags = (table.sort_by("sentence") for table in shuffle(with_owners(), len(parts)))
    return Artifact.of_parts(map(store.put_table, tags))


GATHER_TAGS = Stage("gather-tags", 1, _gather_tags, unkeyed=("batches",))


def gather_tags(excerpts: Excerpts, tagging: list[Job]) -> list[Blob]:
    language = excerpts.corpus.language
    if not excerpts.parts or not (tagger := language.plan.models.tagger):
        return []
    return language.runner.run(
        GATHER_TAGS,
        parts=[part.index for part in excerpts.parts],
        tagged_by=batch_folder(tagger),
        batches=[made["tags"] for made in language.runner.gather(tagging)],
    ).parts


def read_tags(store: Store, tags: Blob, sentences: Sequence[str]) -> list[list[Tag]]:
    table = store.table(tags)
    rows = np.searchsorted(table["sentence"].to_numpy(), hash_texts(sentences))
    return [[Tag(**tag) for tag in own] for own in table["tags"].take(rows).to_pylist()]
