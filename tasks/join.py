"""Join: a shard's pairs get their tokens and their English names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from exonym.arrays import hash_texts
from exonym.corpus.bitext import Bitext, Names, Side
from exonym.corpus.languages import ENGLISH
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tagging.backends import TaggerChoice
from exonym.tagging.tags import Tag, place_names
from exonym.tasks.stage import Stage


@dataclass(frozen=True)
class Shard:
    """A tokenised shard with its names."""

    pairs: Blob
    names: Blob

    def identity(self) -> object:
        return [self.pairs.name, self.names.name]

    def read(self, store: Store) -> tuple[Bitext, Names]:
        return Bitext.from_table(store.table(self.pairs)), Names.from_table(store.table(self.names))


def join(
    store: Store,
    language: str,
    text: Blob,
    kept: Blob,
    tagger: TaggerChoice,
    tags: list[Blob],
    types: dict[str, str],
) -> Artifact:
    """`tagger` stands for `tags` in the key, since the batches differ from run to run."""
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


JOIN = Stage("join", 2, join, unkeyed=("tags",))
