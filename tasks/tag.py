"""Tag: names in the English sentences that the store has no tags for yet."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from exonym.config.plan import Plan
from exonym.corpus.sharding import HashIndex
from exonym.engine.run import Run
from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tagging.backends import TaggerChoice
from exonym.tagging.tags import Tag
from exonym.tasks.language import Language
from exonym.tasks.propose import Excerpts, Part
from exonym.text.arrays import Hashes, hash_texts, positions_in

_BATCH_SENTENCES = 1000
_LEAST_TO_SHARE = 100
_TAGS = pa.list_(
    pa.struct(
        {"start": pa.int32(), "end": pa.int32(), "type": pa.string(), "confidence": pa.float32()}
    )
)


@dataclass(frozen=True)
class TagBatch:
    """Sentences by their sorted hashes. A batch that is already tagged needs no `part`."""

    sentences: Hashes
    part: Part | None


def _tag(
    store: Store, tagger: TaggerChoice, sentences: Hashes, text: Blob, batch_tokens: int
) -> Artifact:
    english = store.table(text, ["source"])["source"].to_pylist()
    hashes, first = np.unique(hash_texts(english), return_index=True)
    wanted = [english[row] for row in first[positions_in(hashes, sentences)]]
    tags = pa.array(tagger.load(batch_tokens).tag(wanted), _TAGS)
    files = {
        "sentences": store.put_table(pa.table({"sentence": sentences})),
        "tags": store.put_table(pa.table({"sentence": sentences, "tags": tags})),
    }
    return Artifact(files, {"sentences": len(wanted)})


TAG = Stage("tag", 2, _tag, unkeyed=("text", "batch_tokens"), grouped_by="tagger", neural=True)


def plan_batches(
    store: Store, tagger: TaggerChoice, parts: Sequence[Part], workers: int
) -> tuple[list[TagBatch], list[list[int]]]:
    """Put every sentence in one batch, stored or new, and list the batches of each part."""
    batches: list[TagBatch] = []
    known = HashIndex()

    def add(batch: TagBatch) -> None:
        known.add(batch.sentences, len(batches))
        batches.append(batch)

    def sentences_in(blob: Blob) -> Hashes:
        return np.unique(store.table(blob, ["sentence"])["sentence"].to_numpy())

    for key in store.list_keys(TAG.folder({"tagger": tagger})):
        if stored := store.find(key):
            add(TagBatch(sentences_in(stored["sentences"]), None))
    needs = []
    for part in parts:
        sentences = sentences_in(part.index)
        if len(new := sentences[known.get(sentences) < 0]):
            count = min(len(new) // _LEAST_TO_SHARE, workers) or 1
            count *= -(-len(new) // (count * _BATCH_SENTENCES))
            for some in np.array_split(new, count):
                add(TagBatch(some, part))
        needs.append(np.unique(known.get(sentences)).tolist())
    return batches, needs


def tag(run: Run[Plan], excerpts: Sequence[Excerpts]) -> list[list[list[Job]]]:
    """Start the tagging. For each part of each language, the batches that hold its sentences."""
    plan, runner = run.plan, run.runner("en")
    if not (tagger := plan.models.tagger):
        return [[] for _ in excerpts]
    parts = [part for own in excerpts for part in own.parts]
    batches, needs = runner.with_retries(plan_batches, plan.store, tagger, parts, run.workers)
    needed = sorted({number for need in needs for number in need})
    jobs = {}
    for position, number in enumerate(needed, 1):
        part = batches[number].part
        jobs[number] = runner.submit(
            TAG,
            f"{position}/{len(needed)}",
            part.where if part else "",
            tagger=tagger,
            sentences=batches[number].sentences,
            text=part and part.text,
            batch_tokens=plan.models.batch_tokens,
        )
    waiting = iter(needs)
    return [[[jobs[n] for n in next(waiting)] for _ in own.parts] for own in excerpts]


def gather_tags(language: Language, tags: list[list[Job]]) -> list[list[Blob]]:
    language.runner.gather(dict.fromkeys(job for jobs in tags for job in jobs))
    return [[batch["tags"] for batch in language.runner.gather(jobs)] for jobs in tags]


def tagged_by(language: Language) -> str:
    """The tagger with this stage's version. In a key it stands for the batches, which vary."""
    return TAG.folder({"tagger": language.plan.models.tagger})


def read_tags(store: Store, batches: Sequence[Blob], sentences: Sequence[str]) -> list[list[Tag]]:
    hashes = hash_texts(sentences)
    found: dict[int, list[dict[str, Any]]] = {}
    for batch in batches:
        table = store.table(batch)
        table = table.filter(np.isin(table["sentence"].to_numpy(), hashes))
        found.update(zip(table["sentence"].to_pylist(), table["tags"].to_pylist(), strict=True))
    return [[Tag(**tag) for tag in found[sentence]] for sentence in hashes.tolist()]
