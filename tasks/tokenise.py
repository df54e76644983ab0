"""Tokenise: a shard's pairs, without repeats, get their tokens. This needs no names."""

from dataclasses import dataclass
from functools import cached_property

import pyarrow as pa

from exonym.corpus.bitext import Bitext, Side
from exonym.corpus.sharding import sample_limit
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

    def sample_limit(self, language: LanguageRun) -> int:
        return sample_limit(language.settings.corpus.sample_pairs, self.pairs)


def _tokenise(
    store: Store, source: Language, target: Language, text: Blob, kept: Blob, is_crawled: bool
) -> Artifact:
    table = store.table(text).filter(store.table(kept)["kept"])
    side = Side.from_crawled if is_crawled else Side.from_texts
    english, other = table["source"].to_pylist(), table["target"].to_pylist()
    return put_pairs(store, Bitext(side(english, source), side(other, target)))


def put_pairs(store: Store, bitext: Bitext) -> Artifact:
    texts = zip(bitext.source.texts, bitext.target.texts, strict=True)
    hashes = pa.array(hash_texts("\t".join(pair) for pair in texts))
    return Artifact(
        {"pairs": store.put_table(bitext.to_table().append_column("hash", hashes))},
        {"pairs": len(bitext), **count_english(bitext.source.texts[:_CHECKED_SENTENCES])},
    )


TOKENISE = Stage("tokenise", 4, _tokenise)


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
