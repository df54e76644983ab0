"""Decide: which names stand in one partition of the capitalised spans."""

from collections.abc import Sequence
from functools import partial

import pyarrow as pa

from exonym.config.plan import Plan
from exonym.engine.runner import Job, Runner
from exonym.engine.stage import Stage
from exonym.scoring.scorer import Scorer
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tagging.deciding import decide_names
from exonym.tagging.excerpts import CasingCounts
from exonym.tagging.name_index import index_table
from exonym.tasks.batches import Part
from exonym.tasks.gather_tags import read_tags


def _decide(
    store: Store,
    excerpts: Blob,
    casing: Blob,
    tags: list[Blob],
    scorer: Scorer,
    types: dict[str, str],
) -> Artifact:
    """The column `span` is the key of the capitalised span in which a name was found."""
    table, known = store.table(excerpts), CasingCounts.from_table(store.table(casing))
    found = list(decide_names(table, partial(read_tags, store, tags), known, scorer, types))
    spans = pa.array([span for span, _ in found], pa.uint64())
    index = index_table([name for _, name in found], span=spans)
    return Artifact({"names": store.put_table(index)})


DECIDE = Stage("decide", 13, _decide)


def decide(
    runner: Runner, plan: Plan, parts: Sequence[Part], tags: list[list[Blob]], casing: Job
) -> list[Blob]:
    """The run's names table, in partitions."""
    (counted,) = runner.gather([casing])
    jobs = [
        runner.submit(
            DECIDE,
            f"{number}/{len(parts)}",
            excerpts=part.text,
            tags=own,
            casing=counted["casing"],
            scorer=plan.models.bundle["names"],
            types=plan.settings.tagger.types,
        )
        for number, (part, own) in enumerate(zip(parts, tags, strict=True), 1)
    ]
    return [made["names"] for made in runner.gather(jobs)]
