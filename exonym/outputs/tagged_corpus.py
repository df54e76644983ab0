"""The mined corpus itself, as CoNLL for both sides, or as word links."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TextIO

import numpy as np

from exonym.alignment.links import Links
from exonym.corpus.bitext import Bitext
from exonym.corpus.formats.conll import Entity, conll_text
from exonym.projection.labels import labelled, without_overlaps
from exonym.store.artifacts import Blob, Store

Shards = Iterable[Mapping[str, str]]  # the names of each shard's files, as `run.json` lists them
Filter = Callable[[Mapping[str, Any]], bool]


def write_conll(
    store: Store, shards: Shards, is_name: Filter, is_placed: Filter, files: list[TextIO]
) -> Counter[str]:
    """`files` get the translation and the English, sentence for sentence."""
    counts: Counter[str] = Counter()
    for shard in shards:
        bitext = Bitext.from_table(store.table(Blob(shard["pairs"])))
        source, target = (defaultdict[int, list[Entity]](list) for _ in range(2))
        rows = filter(is_name, store.table(Blob(shard["mentions"])).to_pylist())
        for row in sorted(rows, key=lambda row: (row["source_start"], -row["source_end"])):
            if source[row["pair"]] and row["source_start"] < source[row["pair"]][-1].end:
                counts["names that overlap another"] += 1
                continue
            source[row["pair"]].append(Entity(row["source_start"], row["source_end"], row["type"]))
            if is_placed(row):
                target[row["pair"]].append(Entity(row["start"], row["end"], row["type"]))
            else:
                counts["names with no sure span in the translation"] += 1
        for file, side, spans in zip(
            files, (bitext.target, bitext.source), (target, source), strict=True
        ):
            for pair in range(len(bitext)):
                file.write(conll_text(labelled(side, pair, without_overlaps(spans[pair]))))
        counts["written"] += len(bitext)
    return counts


def write_pharaoh(store: Store, shards: Shards, files: list[TextIO]) -> Counter[str]:
    """`files` get the `i-j` links, and the tokens that they count, as `english ||| other`."""
    counts: Counter[str] = Counter()
    for shard in shards:
        bitext = Bitext.from_table(store.table(Blob(shard["pairs"])))
        links = Links.from_table(store.table(Blob(shard["links"])))
        sides = bitext.source, bitext.target
        tokens = [side.tokens() for side in sides]
        firsts = np.searchsorted(links.source, bitext.source.offsets)
        for pair in range(len(bitext)):
            own = slice(firsts[pair], firsts[pair + 1])
            left, right = links.source[own], links.target[own]
            positions = zip(
                left - sides[0].offsets[pair], right - sides[1].offsets[pair], strict=True
            )
            print(*(f"{i}-{j}" for i, j in positions), file=files[0])
            print(
                *tokens[0][sides[0].span(pair)],
                "|||",
                *tokens[1][sides[1].span(pair)],
                file=files[1],
            )
        counts["written"] += len(bitext)
    return counts
