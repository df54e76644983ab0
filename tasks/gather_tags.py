"""Gather-tags: each part of the English gets its tags, from whichever batches hold them."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from exonym.engine.runner import Runner
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.partitions import joined_with_owners, shuffle
from exonym.tagging.backends import TaggerChoice
from exonym.tagging.tags import Tag
from exonym.tasks.tag import NO_TAGS, Part, batch_folder, sentences_in
from exonym.text.arrays import hash_texts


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
    runner: Runner, tagger: TaggerChoice, parts: Sequence[Part], batches: list[Blob]
) -> list[Blob]:
    indexes, tagged_by = [part.index for part in parts], batch_folder(tagger)
    return runner.run(GATHER_TAGS, parts=indexes, tagged_by=tagged_by, batches=batches).parts


def read_tags(store: Store, tags: Blob, sentences: Sequence[str]) -> list[list[Tag]]:
    table = store.table(tags)
    rows = np.searchsorted(table["sentence"].to_numpy(), hash_texts(sentences))
    return [[Tag(**tag) for tag in own] for own in table["tags"].take(rows).to_pylist()]
