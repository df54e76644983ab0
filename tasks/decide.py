"""Decide: one partition of the runs, from the tagger's reading to a list of names."""

from functools import partial

import pyarrow as pa

from exonym.engine.stage import Stage
from exonym.scoring.scorer import Scorer
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tagging.deciding import decide_names
from exonym.tagging.excerpts import CasingCounts
from exonym.tagging.name_index import index_table
from exonym.tasks.gather_tags import read_tags
from exonym.tasks.propose import Excerpts


def _decide(
    store: Store, excerpts: Blob, casing: Blob, tags: Blob, scorer: Scorer, types: dict[str, str]
) -> Artifact:
    table, known = store.table(excerpts), CasingCounts.from_table(store.table(casing))
    names = decide_names(table, partial(read_tags, store, tags), known, scorer, types)
    return Artifact({"names": store.put_table(index_table(list(names)))})


def _merge_names(store: Store, partitions: list[Blob]) -> Artifact:
    """One index, which a worker reads once for all of its shards."""
    table = pa.concat_tables(map(store.table, partitions)).sort_by("key")
    return Artifact({"names": store.put_table(table)})


DECIDE = Stage("decide", 5, _decide)
MERGE_NAMES = Stage("merge-names", 1, _merge_names)


def decide(excerpts: Excerpts, tags: list[Blob]) -> list[Blob]:
    """The index of the names, unless the tags are final or there are none."""
    language = excerpts.corpus.language
    if not excerpts.casing:
        return []
    jobs = language.each_shard(
        DECIDE,
        [part.where for part in excerpts.parts],
        lambda i: {"excerpts": excerpts.parts[i].text, "tags": tags[i]},
        casing=excerpts.casing,
        scorer=language.plan.models.bundle["names"],
        types=language.settings.tagger.types,
    )
    partitions = [made["names"] for made in language.runner.gather(jobs)]
    if len(partitions) == 1:
        return partitions
    return [language.runner.run(MERGE_NAMES, partitions=partitions)["names"]]
