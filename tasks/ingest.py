"""Ingest: one corpus becomes shards of clean sentence pairs."""

from dataclasses import dataclass

import pyarrow as pa

from exonym.arrays import hash_texts
from exonym.corpus.cleaning import Cleaner
from exonym.corpus.readers import read_pairs
from exonym.corpus.sharding import cut_shards
from exonym.corpus.sources import Corpus
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.stage import Stage


@dataclass(frozen=True)
class RawShard:
    """Lines and hashes are kept apart from the text, whose key must survive a shift of lines."""

    corpus: str
    text: Blob
    index: Blob
    first_line: int
    last_line: int

    @property
    def where(self) -> str:
        return f"{self.corpus}, lines {self.first_line:,}-{self.last_line:,}"


def ingest(
    store: Store,
    corpus: Corpus,
    content: list[str],
    max_characters: int,
    shard_pairs: int,
    min_score: float | None,
    max_pairs: int | None,
) -> Artifact:
    """`content`, the hashes of the corpus's files, stands for their paths in the key."""
    cleaner = Cleaner(max_characters, min_score, max_pairs=max_pairs)
    pairs = cleaner.clean(read_pairs(corpus, cleaner.dropped))
    files, lines, kept = {}, [], 0
    for number, shard in enumerate(cut_shards(pairs, shard_pairs)):
        line, source, target, _ = zip(*shard, strict=True)
        index = {
            "line": line,
            "sentence": hash_texts(source),
            "pair": hash_texts(f"{pair.source}\t{pair.target}" for pair in shard),
        }
        files[f"text-{number}"] = store.put_table(pa.table({"source": source, "target": target}))
        files[f"index-{number}"] = store.put_table(pa.table(index))
        lines.append([line[0], line[-1]])
        kept += len(shard)
    facts = {"read": kept + cleaner.dropped.total(), "dropped": dict(cleaner.dropped)}
    return Artifact(files, facts | {"lines": lines, "tokenised": cleaner.was_tokenised})


def shards_of(corpus: Corpus, ingested: Artifact) -> list[RawShard]:
    return [
        RawShard(corpus.name, ingested[f"text-{number}"], ingested[f"index-{number}"], *lines)
        for number, lines in enumerate(ingested.facts["lines"])
    ]


INGEST = Stage("ingest", 2, ingest)
