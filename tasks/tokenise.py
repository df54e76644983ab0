"""Tokenise: a shard's pairs, without repeats, get their tokens. This needs no names."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from exonym.corpus.bitext import Bitext, Side
from exonym.corpus.sharding import sample_limit, settled_shards
from exonym.engine.stage import Stage
from exonym.languages.language import Language
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tagging.english import count_english
from exonym.tasks.ingest import Ingested
from exonym.tasks.language import LanguageRun
from exonym.text.arrays import hash_texts

_CHECKED_SENTENCES = 200  # of each shard, for whether they are English


@dataclass(frozen=True)
class Tokenised:
    """All of one language's shards."""

    artifacts: list[Artifact]
    places: list[str]  # each one's file and lines

    @cached_property
    def shards(self) -> list[Blob]:
        return [made["pairs"] for made in self.artifacts]

    @property
    def pairs(self) -> int:
        return self.total("pairs")

    def total(self, fact: str) -> int:
        return sum(made.facts[fact] for made in self.artifacts)

    @property
    def settled(self) -> "Tokenised":
        """Without the last few shards, so that a little appended text leaves it as it was."""
        count = settled_shards(len(self.artifacts))
        return Tokenised(self.artifacts[:count], self.places[:count])

    def sample_limit(self, language: LanguageRun) -> int:
        return sample_limit(language.settings.corpus.sample_pairs, self.pairs)


def _tokenise(
    store: Store, source: Language, target: Language, text: Blob, kept: Blob, is_crawled: bool
) -> Artifact:
    table = store.table(text).filter(store.table(kept)["kept"])
    side = Side.from_crawled if is_crawled else Side.from_texts
    english, other = table["source"].to_pylist(), table["target"].to_pylist()
    return put_pairs(store, Bitext(side(english, source), side(other, target)), source)


def put_pairs(store: Store, bitext: Bitext, source: Language) -> Artifact:
    """A pair's hash covers its tokens too, so what is stored under it fits wherever it recurs."""

    def described(side: Side) -> Iterator[str]:
        bounds = np.split(side.bounds.astype("<i4"), side.offsets[1:-1])
        return (text + own.tobytes().hex() for text, own in zip(side.texts, bounds, strict=False))

    sides = zip(described(bitext.source), described(bitext.target), strict=True)
    hashes = pa.array(hash_texts(map("\t".join, sides)))
    return Artifact(
        {"pairs": store.put_table(bitext.to_table().append_column("hash", hashes))},
        {"pairs": len(bitext), **count_english(source, bitext.source.texts[:_CHECKED_SENTENCES])},
    )


TOKENISE = Stage("tokenise", 5, _tokenise)


def tokenise(corpus: Ingested, distinct_pairs: Artifact) -> Tokenised:
    language, places = corpus.language, [shard.where for shard in corpus.shards]
    jobs = language.each_shard(
        TOKENISE,
        places,
        lambda i: {"text": corpus.shards[i].text, "kept": distinct_pairs[f"kept-{i}"]},
        source=language.source,
        target=language.target,
        is_crawled=not language.plan.models.tags_are_final,
    )
    return Tokenised(language.runner.gather(jobs), places)
