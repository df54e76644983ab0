"""Split-names gives each language its part of the names table, and keep-names pins that part.

A language keeps its names until its own text or the settings change. So adding, rerunning or
retrying another language never changes its result.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from exonym.engine.runner import Ledger, Runner
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.partitions import by_key, joined_with_owners, shuffle
from exonym.tasks.choose_excerpts import CHOOSE_EXCERPTS
from exonym.tasks.decide import DECIDE
from exonym.tasks.gather_tags import GATHER_TAGS
from exonym.tasks.propose import Proposed
from exonym.tasks.sample_excerpts import COUNT_CASING, SAMPLE_EXCERPTS
from exonym.tasks.tag import FIRST_PASS, TAG

# It waits for a language's index of names or, where tags are final, for each shard's tags.
OwnNames = Callable[[], list[Blob]]


class NamesTable(NamedTuple):
    parts: Mapping[str, list[Blob]]  # by language code
    ledger: Ledger  # the work that made them


def _split_names(store: Store, names: list[Blob], excerpts: list[list[Blob]]) -> Artifact:
    """Each language gets the names of the capitalised spans that its own `excerpts` hold."""

    def owned_spans() -> Iterator[pa.Table]:
        for language, own in enumerate(excerpts):
            for blob in own:
                keys = store.table(blob, ["key"])["key"].unique()
                yield pa.table({"key": keys, "owner": np.full(len(keys), language, np.int32)})

    distinct = (
        table.group_by(["key", "owner"], use_threads=False).aggregate([]).sort_by("key")
        for table in by_key(owned_spans(), len(names))
    )
    owned = (
        joined_with_owners(
            store.table(blob), "span", *(own[c].to_numpy() for c in ("key", "owner"))
        )
        for blob, own in zip(names, distinct, strict=True)
    )
    indexes = (table.drop_columns("span").sort_by("key") for table in shuffle(owned, len(excerpts)))
    return Artifact.of_parts(map(store.put_table, indexes))


def _keep_names(
    store: Store, made_from: object, parts: list[Blob], work: dict[str, Any]
) -> Artifact:
    """Only `made_from` is in the key, and it holds nothing of another language."""
    return Artifact(Artifact.of_parts(parts).files, work)


SPLIT_NAMES = Stage("split-names", 1, _split_names)
KEEP_NAMES = Stage("keep-names", 1, _keep_names, unkeyed=("parts", "work"))


def split_names(runner: Runner, names: list[Blob], proposed: Sequence[Proposed]) -> list[Blob]:
    return runner.run(SPLIT_NAMES, names=names, excerpts=[own.excerpts for own in proposed]).parts


def kept_names(own: Proposed) -> Artifact | None:
    """The names that an earlier run gave to this text."""
    runner = own.corpus.language.runner
    return runner.with_retries(runner.store.find, KEEP_NAMES.key({"made_from": _made_from(own)}))


def keep_names(own: Proposed, source: Artifact | Future[NamesTable]) -> list[Blob]:
    """The table's work goes into the language's ledger, so that `clean` keeps the tags."""
    language = own.corpus.language
    if isinstance(source, Artifact):
        parts, work = source.parts, source.facts
    else:
        table = source.result()
        parts, work = table.parts[language.code], table.ledger.to_record()
    job = language.runner.submit(KEEP_NAMES, made_from=_made_from(own), parts=parts, work=work)
    (kept,) = language.runner.gather([job])
    language.runner.ledger.add(kept.facts, job.cached)
    return kept.parts


def _made_from(own: Proposed) -> list[object]:
    plan = own.corpus.language.plan
    found: list[object] = [[shard.text for shard in own.corpus.shards], plan.models.tagger]
    found += [TAG, GATHER_TAGS]
    if own.excerpts:
        found += [own.excerpts, SAMPLE_EXCERPTS, COUNT_CASING, DECIDE, SPLIT_NAMES]
        found += [plan.models.first_pass, FIRST_PASS, CHOOSE_EXCERPTS, plan.settings.tagger.doubt]
        found += [plan.models.bundle["names"], plan.settings.tagger.types]
        found += [plan.settings.corpus.sample_pairs, plan.settings.corpus.partition_pairs]
    return found
