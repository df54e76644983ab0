"""The mined corpus itself: with its names on both sides, or with its word links."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from exonym.alignment.links import Links
from exonym.corpus.bitext import Bitext
from exonym.corpus.formats.conll import Entity, conll_text
from exonym.languages.pair import ENGLISH
from exonym.lexicon.entries import Entry
from exonym.lexicon.tagged_names import COLUMNS, NameTagger, TaggedName
from exonym.outputs.current import Lexicon
from exonym.outputs.glossaries import open_text
from exonym.outputs.selection import Filters
from exonym.projection.labels import labelled
from exonym.store.artifacts import Blob, Store

_ARROW_TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64()}
_NAME = pa.struct({key: _ARROW_TYPES[kind] for key, kind in TaggedName.__annotations__.items()})
_SENTENCES = pa.schema({"source": pa.string(), "target": pa.string(), "names": pa.list_(_NAME)})
_ROW_GROUP = 10_000


class TaggedPair(NamedTuple):
    bitext: Bitext
    number: int
    names: list[TaggedName]


def tagged_pairs(
    results: Sequence[Lexicon],
    filters: Filters,
    top: Collection[str] | None,
    keep_unsure: bool,
    counts: Counter[str],
) -> Iterator[TaggedPair]:
    """`counts` gets the pairs `written`, and the others by their fault."""
    for lexicon in results:
        store, tagger = Store(lexicon.out), _tagger_of(lexicon, filters, top)
        for shard in lexicon.record["shards"]:
            bitext = Bitext.from_table(store.table(Blob(shard["pairs"])))
            mentions = store.table(Blob(shard["mentions"])).to_pylist()
            for number, (names, fault) in enumerate(tagger.tag(bitext, mentions)):
                counts[fault if fault and not keep_unsure else "written"] += 1
                if keep_unsure or not fault:
                    yield TaggedPair(bitext, number, names)


def _tagger_of(lexicon: Lexicon, filters: Filters, top: Collection[str] | None) -> NameTagger:
    passing = None
    if filters.choose_rows or top is not None:
        allowed = filter(filters.allows, filters.entries(lexicon))
        passing = {(e["source"], e["target"]) for e in allowed if top is None or e["source"] in top}
    is_by_sentence = lexicon.record["settings"]["tagger"].get("method") == "sentence"
    return NameTagger(
        lexicon.entries(*COLUMNS),
        partial(_is_among, passing),
        filters.types or lexicon.types,
        is_by_sentence or lexicon.pair.source != ENGLISH,
    )


def _is_among(pairs: Collection[tuple[str, str]] | None, entry: Entry) -> bool:
    return pairs is None or (entry["source"], entry["target"]) in pairs


def write_conll(pairs: Iterable[TaggedPair], target_path: Path, source_path: Path) -> None:
    with open_text(target_path) as translation, open_text(source_path) as original:
        for bitext, number, names in pairs:
            targets = [Entity(name.target_start, name.target_end, name.type) for name in names]
            sources = [Entity(name.source_start, name.source_end, name.type) for name in names]
            translation.write(conll_text(labelled(bitext.target, number, targets)))
            original.write(conll_text(labelled(bitext.source, number, sources)))


def write_json_lines(pairs: Iterable[TaggedPair], path: Path) -> None:
    with open_text(path) as file:
        for record in map(_record, pairs):
            print(json.dumps(record, ensure_ascii=False), file=file)


def write_parquet(pairs: Iterable[TaggedPair], path: Path) -> None:
    records = map(_record, pairs)
    with path.open("wb") as file, pq.ParquetWriter(file, _SENTENCES) as writer:
        while batch := list(islice(records, _ROW_GROUP)):
            writer.write_table(pa.Table.from_pylist(batch, _SENTENCES))


def _record(pair: TaggedPair) -> dict[str, Any]:
    return {
        "source": pair.bitext.source.texts[pair.number],
        "target": pair.bitext.target.texts[pair.number],
        "names": [name._asdict() for name in pair.names],
    }


def write_pharaoh(results: Sequence[Lexicon], links_path: Path, tokens_path: Path) -> Counter[str]:
    """The `i-j` links, and the tokens that they count, as `english ||| other`."""
    counts: Counter[str] = Counter()
    shards = ((Store(own.out), shard) for own in results for shard in own.record["shards"])
    with open_text(links_path) as links_file, open_text(tokens_path) as tokens_file:
        for store, shard in shards:
            bitext = Bitext.from_table(store.table(Blob(shard["pairs"])))
            links = Links.from_table(store.table(Blob(shard["links"])))
            source, target = bitext.source, bitext.target
            left, right = source.tokens(), target.tokens()
            firsts = np.searchsorted(links.source, source.offsets)
            for pair in range(len(bitext)):
                own = slice(firsts[pair], firsts[pair + 1])
                positions = zip(
                    links.source[own] - source.offsets[pair],
                    links.target[own] - target.offsets[pair],
                    strict=True,
                )
                print(*(f"{i}-{j}" for i, j in positions), file=links_file)
                print(*left[source.span(pair)], "|||", *right[target.span(pair)], file=tokens_file)
            counts["written"] += len(bitext)
    return counts
