"""Mentions: an English name with a span of its translation."""

from typing import NamedTuple

import pyarrow as pa

from exonym.arrays import hash_texts
from exonym.corpus.bitext import Bitext, Names, fold_case


class Span(NamedTuple):
    """Where one name may lie in its translation, by characters, with each signal's support."""

    name: int
    start: int
    end: int
    chance: float
    lexical: float
    semantic: float
    phonetic: float


def mentions_table(bitext: Bitext, names: Names, spans: list[Span]) -> pa.Table:
    """A row for each span. `key` gathers a name's mentions from all shards in one partition."""
    name = [span.name for span in spans]
    pairs = names.pairs(bitext)[name]
    sources = [names.texts[i] for i in name]
    translations = [bitext.target.texts[pair] for pair in pairs]
    targets = [text[s.start : s.end] for text, s in zip(translations, spans, strict=True)]
    columns = {
        "key": pa.array(hash_texts(map(fold_case, sources))),
        "pair": pa.array(pairs, pa.int32()),
        "source": pa.array(sources, pa.string()),
        "target": pa.array(targets, pa.string()),
        "type": pa.array([names.types[i] for i in name], pa.string()),
        "source_text": pa.array([bitext.source.texts[pair] for pair in pairs], pa.string()),
        "target_text": pa.array(translations, pa.string()),
        "source_start": pa.array(bitext.source.bounds[names.start[name], 0], pa.int32()),
        "source_end": pa.array(bitext.source.bounds[names.end[name] - 1, 1], pa.int32()),
    }
    for index, (field, kind) in enumerate(Span.__annotations__.items()):
        values = [span[index] for span in spans]
        columns[field] = pa.array(values, pa.int32() if kind is int else pa.float32())
    return pa.table(columns)
