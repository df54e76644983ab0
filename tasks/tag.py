"""Tag: names in the English that the store has no tags for yet."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from exonym.config.plan import Plan
from exonym.corpus.sharding import HashIndex
from exonym.engine.libraries import NETWORKS
from exonym.engine.run import Run
from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.catalogue import Catalogue
from exonym.tagging.backends import TaggerChoice
from exonym.tasks.propose import Excerpts, Part, sentences_in
from exonym.text.arrays import Hashes, hash_texts, joined, positions_in

_BATCH_SENTENCES = 2000
_LEAST_TO_SHARE = 100
_TAG = {"start": pa.int32(), "end": pa.int32(), "type": pa.string(), "confidence": pa.float32()}
NO_TAGS = pa.schema({"sentence": pa.uint64(), "tags": pa.list_(pa.struct(_TAG))}).empty_table()


def _tag(
    store: Store, tagger: TaggerChoice, sentences: Hashes, text: Blob, batch_tokens: int
) -> Artifact:
    english = store.table(text, ["source"])["source"].to_pylist()
    hashes, first = np.unique(hash_texts(english), return_index=True)
    wanted = [english[row] for row in first[positions_in(hashes, sentences)]]
    tags = pa.table([sentences, tagger.load(batch_tokens).tag(wanted)], schema=NO_TAGS.schema)
    return Artifact({"tags": store.put_table(tags)}, {"sentences": len(wanted)})


TAG = Stage(
    "tag",
    4,
    _tag,
    unkeyed=("text", "batch_tokens"),
    grouped_by="tagger",
    neural=True,
    libraries=NETWORKS,
)


def batch_folder(tagger: TaggerChoice) -> str:
    """It names the tagger with this stage's version."""
    return TAG.folder({"tagger": tagger})


def plan_batches(
    store: Store, tagger: TaggerChoice, parts: Sequence[Part], workers: int
) -> tuple[list[tuple[Hashes, Part | None]], list[set[int]], set[str]]:
    """Put every sentence in one batch. A stored batch needs no part to read its text from.

    Returns the batches, the numbers of each part's, and the keys of the catalogue.
    """
    batches: list[tuple[Hashes, Part | None]] = []
    known, new = HashIndex(), {}

    def add(sentences: Hashes, part: Part | None) -> None:
        known.add(sentences, len(batches))
        batches.append((sentences, part))

    catalogue = Catalogue(store, batch_folder(tagger), "tags", "sentence")
    # Languages that share their English often share their parts.
    wanted = {part.index.name: (part, sentences_in(store, part.index)) for part in parts}
    for stored in catalogue.holding(joined([own for _, own in wanted.values()], np.uint64)):
        add(stored, None)
    needs = {}
    for name, (part, sentences) in wanted.items():
        if len(untagged := sentences[known.get(sentences) < 0]):
            count = min(len(untagged) // _LEAST_TO_SHARE, workers) or 1
            count *= -(-len(untagged) // (count * _BATCH_SENTENCES))
            for some in np.array_split(untagged, count):
                add(some, part)
                new[TAG.key({"tagger": tagger, "sentences": some})] = some
        needs[name] = set(known.get(sentences).tolist())
    catalogue.add(new)
    return batches, [needs[part.index.name] for part in parts], catalogue.keys


def tag(run: Run[Plan], excerpts: Sequence[Excerpts]) -> list[list[Job]]:
    """Start the tagging. For each language, the batches that hold its English."""
    plan, runner = run.plan, run.runner("en")
    if not (tagger := plan.models.tagger):
        return [[] for _ in excerpts]
    parts = [part for own in excerpts for part in own.parts]
    batches, needs, keys = runner.with_retries(plan_batches, plan.store, tagger, parts, run.workers)
    needed = sorted(set().union(*needs))
    jobs = {}
    for position, number in enumerate(needed, 1):
        sentences, part = batches[number]
        jobs[number] = runner.submit(
            TAG,
            f"{position}/{len(needed)}",
            part.where if part else "",
            tagger=tagger,
            sentences=sentences,
            text=part and part.text,
            batch_tokens=plan.models.batch_tokens,
        )
    waiting, started = iter(needs), []
    for own in excerpts:
        own.corpus.language.runner.ledger.keys.update(keys)
        numbers = set[int]().union(*(next(waiting) for _ in own.parts))
        started.append([jobs[number] for number in sorted(numbers)])
    return started
