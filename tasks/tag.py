"""Tag: names in the English that the store has no tags for yet."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from exonym.config.plan import Plan
from exonym.corpus.sharding import HashIndex
from exonym.engine.libraries import NETWORKS
from exonym.engine.run import Run
from exonym.engine.runner import Runner
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.catalogue import Catalogue
from exonym.tagging.backends import TaggerChoice
from exonym.text.arrays import Hashes, hash_texts, joined, positions_in

_BATCH_SENTENCES = 2000
_LEAST_TO_SHARE = 100
_TAG = {"start": pa.int32(), "end": pa.int32(), "type": pa.string(), "confidence": pa.float32()}
NO_TAGS = pa.schema({"sentence": pa.uint64(), "tags": pa.list_(pa.struct(_TAG))}).empty_table()


@dataclass(frozen=True)
class Part:
    """English for the tagger: `text` has the column `source`, and `index` has its hashes."""

    text: Blob
    index: Blob
    where: str


def sentences_in(store: Store, index: Blob) -> Hashes:
    return np.unique(store.table(index, ["sentence"])["sentence"].to_numpy())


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
    """The folder's name depends on the tagger and on this stage's version."""
    return TAG.folder({"tagger": tagger})


def plan_batches(
    store: Store, tagger: TaggerChoice, parts: Sequence[Part], workers: int
) -> tuple[list[tuple[Hashes, Part | None]], set[str]]:
    """The batches that together hold every sentence, and the keys of the catalogue.

    A new batch comes with the part that holds its text. A stored batch needs none.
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
    needed = set()
    for part, sentences in wanted.values():
        if len(untagged := sentences[known.get(sentences) < 0]):
            count = min(len(untagged) // _LEAST_TO_SHARE, workers) or 1
            count *= -(-len(untagged) // (count * _BATCH_SENTENCES))
            for some in np.array_split(untagged, count):
                add(some, part)
                new[TAG.key({"tagger": tagger, "sentences": some})] = some
        needed.update(np.unique(known.get(sentences)).tolist())
    catalogue.add(new)
    return [batches[number] for number in sorted(needed)], catalogue.keys


def tag(run: Run[Plan], runner: Runner, tagger: TaggerChoice, parts: Sequence[Part]) -> list[Blob]:
    """The batches that hold the tags of these parts."""
    batches, keys = runner.with_retries(plan_batches, runner.store, tagger, parts, run.workers)
    runner.ledger.keys.update(keys)
    jobs = [
        runner.submit(
            TAG,
            f"{number}/{len(batches)}",
            part.where if part else "",
            tagger=tagger,
            sentences=sentences,
            text=part and part.text,
            batch_tokens=run.plan.models.batch_tokens,
        )
        for number, (sentences, part) in enumerate(batches, 1)
    ]
    return [made["tags"] for made in runner.gather(jobs)]
