"""Consolidate: one partition of the English names, from mentions to entries."""

from collections.abc import Iterator

import pyarrow as pa

from exonym.fitted import Scorer
from exonym.lexicon.consolidation import (
    choose_base_forms,
    draft_entries,
    learn_morphology,
    merge_equal,
    score_entries,
)
from exonym.lexicon.counting import count_pairs
from exonym.lexicon.entries import Mention, entries_table, mentions_by_name
from exonym.names.storage import unpack
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.partitions import Partition, read_partition
from exonym.tasks.stage import Stage

_ROW_GROUP = 500  # publishing holds one group of every partition at a time


def read_mentions(
    store: Store, mentions: list[Blob], partition: Partition
) -> Iterator[list[Mention]]:
    return mentions_by_name(pa.concat_tables(read_partition(store, b, partition) for b in mentions))


def consolidate(
    store: Store,
    mentions: list[Blob],
    partition: Partition,
    method: str,
    model: Blob | None,
    scorers: dict[str, Scorer],
) -> Artifact:
    """A partition is a fair sample of the names, so it can learn the endings by itself."""
    names = read_mentions(store, mentions, partition)
    if method == "counts":
        entries = (entry for group in names for entry in count_pairs(group))
    else:
        drafts = draft_entries(names, base_forms=method == "base-forms")
        hmm = unpack(store.read(model), model.name)[0] if model else None
        choose_base_forms(drafts, learn_morphology(drafts, hmm), scorers["forms"])
        entries = (entry for entry in score_entries(merge_equal(drafts), scorers["entries"]))
    return Artifact({"entries": store.put_table(entries_table(entries), _ROW_GROUP)})


CONSOLIDATE = Stage("consolidate", 8, consolidate)
