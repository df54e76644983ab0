"""Deduplicate: a language's corpora become one, in which a sentence pair counts once."""

import numpy as np
import pyarrow as pa

from exonym.corpus.sharding import first_occurrences
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.ingest import Ingested
from exonym.tasks.language import LanguageRun
from exonym.text.arrays import joined, offsets_of


def _deduplicate(store: Store, indexes: list[Blob], max_pairs: int | None) -> Artifact:
    """For each shard, which of its pairs are kept."""
    hashes = [store.table(index, ["pair"])["pair"].to_numpy() for index in indexes]
    offsets = offsets_of([len(part) for part in hashes])
    kept = first_occurrences(joined(hashes, np.uint64))
    distinct = int(kept.sum())
    if max_pairs is not None:
        kept[np.flatnonzero(kept)[max_pairs:]] = False
    files = {
        f"kept-{number}": store.put_table(pa.table({"kept": part}))
        for number, part in enumerate(np.split(kept, offsets[1:-1]) if indexes else [])
    }
    pairs = int(kept.sum())
    dropped = {"duplicate": len(kept) - distinct, "past max-pairs": distinct - pairs}
    return Artifact(files, {"pairs": pairs, "dropped": dropped})


DEDUPLICATE = Stage("deduplicate", 1, _deduplicate)


def deduplicate(language: LanguageRun, corpus: Ingested) -> Artifact:
    indexes = [shard.index for shard in corpus.shards]
    return language.runner.run(DEDUPLICATE, indexes=indexes, max_pairs=language.plan.max_pairs)
