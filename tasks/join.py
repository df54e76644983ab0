"""Join: a shard's pairs get their tokens and their English names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from exonym.corpus.bitext import Bitext, Names, Side
from exonym.corpus.sharding import sample_limit
from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tagging.tags import Tag, place_names
from exonym.tasks.ingest import Ingested
from exonym.tasks.language import Language
from exonym.tasks.tag import TAG
from exonym.text.arrays import hash_texts
from exonym.text.languages import ENGLISH


@dataclass(frozen=True)
class Shard:
    """A tokenised shard with its names."""

    pairs: Blob
    names: Blob

    def identity(self) -> object:
        return [self.pairs.name, self.names.name]

    def read(self, store: Store) -> tuple[Bitext, Names]:
        return Bitext.from_table(store.table(self.pairs)), Names.from_table(store.table(self.names))


@dataclass(frozen=True)
class Shards:
    """All of one language's."""

    shards: list[Shard]
    places: list[str]  # each one's file and lines
    pairs: int
    mentions: int

    def __getitem__(self, number: int) -> Shard:
        return self.shards[number]

    def sample_limit(self, language: Language) -> int:
        return sample_limit(language.settings.corpus.sample_pairs, self.pairs)


def _join(
    store: Store,
    language: str,
    text: Blob,
    kept: Blob,
    tagged_by: str,
    tags: list[Blob],
    types: dict[str, str],
) -> Artifact:
    """`tagged_by`, the tagger with its stage's version, stands for `tags` in the key.

    The batches themselves differ from run to run.
    """
    table = store.table(text).filter(store.table(kept)["kept"])
    source, target = table["source"].to_pylist(), table["target"].to_pylist()
    bitext = Bitext(Side.from_texts(source, ENGLISH), Side.from_texts(target, language))
    names = place_names(bitext.source, _tags_of(store, source, tags), types)
    return put_shard(store, bitext, names)


def put_shard(store: Store, bitext: Bitext, names: Names) -> Artifact:
    texts = zip(bitext.source.texts, bitext.target.texts, strict=True)
    hashes = pa.array(hash_texts("\t".join(pair) for pair in texts))
    files = {
        "pairs": store.put_table(bitext.to_table().append_column("hash", hashes)),
        "names": store.put_table(names.to_table()),
    }
    return Artifact(files, {"pairs": len(bitext), "mentions": len(names)})


def _tags_of(store: Store, sentences: Sequence[str], batches: list[Blob]) -> Iterator[list[Tag]]:
    hashes = hash_texts(sentences)
    found: dict[int, list[dict[str, Any]]] = {}
    for batch in batches:
        table = store.table(batch)
        table = table.filter(np.isin(table["sentence"].to_numpy(), hashes))
        found.update(zip(table["sentence"].to_pylist(), table["tags"].to_pylist(), strict=True))
    return ([Tag(**tag) for tag in found[sentence]] for sentence in hashes.tolist())


JOIN = Stage("join", 2, _join, unkeyed=("tags",))


def join(language: Language, corpus: Ingested, pooled: Artifact, tags: list[list[Job]]) -> Shards:
    runner, places = language.runner, [shard.where for shard in corpus.shards]
    runner.gather(dict.fromkeys(job for jobs in tags for job in jobs))
    jobs = language.each_shard(
        JOIN,
        places,
        lambda i: {
            "text": corpus.shards[i].text,
            "kept": pooled[f"kept-{i}"],
            "tags": [batch["tags"] for batch in runner.gather(tags[i])],
        },
        language=language.code,
        tagged_by=TAG.folder({"tagger": language.plan.models.tagger}),
        types=language.settings.tagger.types,
    )
    joined = runner.gather(jobs)
    mentions = sum(made.facts["mentions"] for made in joined)
    return Shards([Shard(**made.files) for made in joined], places, pooled.facts["pairs"], mentions)


def with_given(language: Language, shards: Shards, given: Sequence[tuple[Bitext, Names]]) -> Shards:
    """More shards, whose tokens and names are the user's own."""
    added = [Shard(**put_shard(language.plan.store, *shard).files) for shard in given]
    return Shards(
        shards.shards + added,
        shards.places + [""] * len(added),
        shards.pairs + sum(len(bitext) for bitext, _ in given),
        shards.mentions + sum(len(names) for _, names in given),
    )
