"""Join: a shard's pairs get their tokens and their English names."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pyarrow as pa

from exonym.corpus.bitext import Bitext, Names, Side
from exonym.corpus.sharding import sample_limit
from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tagging.english import count_english
from exonym.tagging.name_index import mentions_of
from exonym.tagging.placing import candidates, listed_and_decided, place_mentions
from exonym.tagging.runs import Runs
from exonym.tagging.tags import place_names
from exonym.tasks.ingest import Ingested
from exonym.tasks.language import Language
from exonym.tasks.tag import gather_tags, read_tags, tagged_by
from exonym.text.arrays import hash_texts
from exonym.text.languages import ENGLISH

_CHECKED_SENTENCES = 200  # of each shard, for whether they are English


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

    joined: list[Artifact]
    places: list[str]  # each one's file and lines

    @cached_property
    def shards(self) -> list[Shard]:
        return [Shard(made["pairs"], made["names"]) for made in self.joined]

    @cached_property
    def candidates(self) -> list[Shard]:
        """With what could be a name in place of the names."""
        return [Shard(made["pairs"], made["candidates"]) for made in self.joined]

    @property
    def pairs(self) -> int:
        return self.total("pairs")

    def total(self, fact: str) -> int:
        return sum(made.facts[fact] for made in self.joined)

    def __getitem__(self, number: int) -> Shard:
        return self.shards[number]

    def sample_limit(self, language: Language) -> int:
        return sample_limit(language.settings.corpus.sample_pairs, self.pairs)


def _join(
    store: Store,
    language: str,
    text: Blob,
    kept: Blob,
    listed: list[Blob],
    decided: list[Blob],
    tagged_by: str = "",
    tags: Sequence[Blob] = (),
    types: dict[str, str] | None = None,
) -> Artifact:
    """With `types`, each sentence's own tags are final."""
    table = store.table(text).filter(store.table(kept)["kept"])
    source, target = table["source"].to_pylist(), table["target"].to_pylist()
    side = Side.from_crawled if types is None else Side.from_texts
    english = side(source, ENGLISH)
    bitext, runs = Bitext(english, side(target, language)), Runs(english)
    own, others = listed_and_decided(runs, map(store.table, listed), map(store.table, decided))
    if types is None:
        names = place_mentions(bitext, runs, own + others)
        return put_shard(store, bitext, names, candidates(runs, own, bool(decided)))
    names = place_names(english, read_tags(store, tags, source), types)
    if own:
        taken = {mention[:2] for mention in own}
        others = [mention for mention in mentions_of(names) if mention[:2] not in taken]
        names = place_mentions(bitext, runs, own + others)
    return put_shard(store, bitext, names, names)


def put_shard(store: Store, bitext: Bitext, names: Names, candidates: Names) -> Artifact:
    texts = zip(bitext.source.texts, bitext.target.texts, strict=True)
    hashes = pa.array(hash_texts("\t".join(pair) for pair in texts))
    files = {
        "pairs": store.put_table(bitext.to_table().append_column("hash", hashes)),
        "names": store.put_table(names.to_table()),
        "candidates": store.put_table(candidates.to_table()),
    }
    checked, english = count_english(bitext.source.texts[:_CHECKED_SENTENCES])
    words = {"checked words": checked, "English words": english}
    return Artifact(files, {"pairs": len(bitext), "mentions": len(names)} | words)


JOIN = Stage("join", 5, _join, unkeyed=("tags",))


def join(
    corpus: Ingested,
    pooled: Artifact,
    tags: list[list[Job]],
    listed: list[Job],
    decided: list[Blob],
) -> Shards:
    language, places = corpus.language, [shard.where for shard in corpus.shards]
    inputs: list[dict[str, Any]] = [
        {"text": shard.text, "kept": pooled[f"kept-{number}"]}
        for number, shard in enumerate(corpus.shards)
    ]
    if language.plan.models.tags_are_final:
        final = {"tagged_by": tagged_by(language), "types": language.settings.tagger.types}
        for own, batches in zip(inputs, gather_tags(language, tags), strict=True):
            own.update(final, tags=batches)
    jobs = language.each_shard(
        JOIN,
        places,
        inputs.__getitem__,
        language=language.code,
        listed=[made["names"] for made in language.runner.gather(listed)],
        decided=decided,
    )
    return Shards(language.runner.gather(jobs), places)


def with_given(language: Language, shards: Shards, given: Sequence[tuple[Bitext, Names]]) -> Shards:
    """More shards, whose tokens and names are the user's own."""
    added = [put_shard(language.plan.store, bitext, names, names) for bitext, names in given]
    return Shards(shards.joined + added, shards.places + [""] * len(added))
