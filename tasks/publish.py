"""Publish: the partitions become the files that users open."""

import heapq
import tempfile
from collections.abc import Iterator
from pathlib import Path

from exonym.lexicon.entries import Entry, entry_order
from exonym.lexicon.files import write_lexicon
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.stage import Stage


def final_entries(store: Store, entries: list[Blob], threshold: float) -> Iterator[Entry]:
    """All partitions in order. The threshold is applied this late so that changing it is cheap."""
    for entry in heapq.merge(*map(store.rows, entries), key=entry_order):
        yield entry | {"kept": entry["score"] >= threshold}


def publish(store: Store, entries: list[Blob], threshold: float) -> Artifact:
    with tempfile.TemporaryDirectory(prefix="exonym-") as folder:
        paths = [Path(folder, name) for name in ("lexicon.tsv", "lexicon.parquet")]
        counts = write_lexicon(final_entries(store, entries, threshold), *paths)
        return Artifact({path.name: store.put_file(path) for path in paths}, counts)


PUBLISH = Stage("publish", 2, publish)
