"""Mentions: an English name with a span of its translation."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from itertools import groupby
from typing import NamedTuple

import pyarrow as pa

from exonym.corpus.bitext import Bitext, Names, is_person
from exonym.tagging import OTHER_TYPE, TYPES
from exonym.text.arrays import hash_texts
from exonym.text.case import fold_case


class Span(NamedTuple):
    """Where one name may lie in its translation, by characters, with each signal's support."""

    name: int
    start: int
    end: int
    chance: float  # that this is the span
    overlap_chance: float  # that the name is here, whatever its edges
    lexical: float
    semantic: float
    phonetic: float
    cosine: float = 0
    recurrence: float = 0  # of its words in the name's other sentences
    parallel: float = 0  # that the two sentences are translations, from -1 to 1


def mentions_table(bitext: Bitext, names: Names, spans: list[Span]) -> pa.Table:
    """A row for each name, with an empty target if it has no span.

    `key` gathers a name's mentions from all shards in one partition.
    """
    placed = {span.name: span for span in spans}
    spans = [placed.get(i) or Span(i, 0, 0, 0, 0, 0, 0, 0) for i in range(len(names))]
    pairs = names.pairs(bitext)
    translations = [bitext.target.texts[pair] for pair in pairs]
    targets = [text[s.start : s.end] for text, s in zip(translations, spans, strict=True)]
    columns = {
        "key": pa.array(hash_texts(map(fold_case, names.texts))),
        "pair": pa.array(pairs, pa.int32()),
        "source": pa.array(names.texts, pa.string()),
        "target": pa.array(targets, pa.string()),
        "type": pa.array(names.types, pa.string()),
        "label": pa.array(names.labels, pa.string()),
        "confidence": pa.array(names.confidence, pa.float32()),
        "source_text": pa.array([bitext.source.texts[pair] for pair in pairs], pa.string()),
        "target_text": pa.array(translations, pa.string()),
        "source_start": pa.array(bitext.source.bounds[names.start, 0], pa.int32()),
        "source_end": pa.array(bitext.source.bounds[names.end - 1, 1], pa.int32()),
    }
    for index, (column, kind) in enumerate(Span.__annotations__.items()):
        values = [span[index] for span in spans]
        columns[column] = pa.array(values, pa.int32() if kind is int else pa.float32())
    return pa.table(columns)


@dataclass(slots=True)
class Mention:
    """One row of the table that `project` writes."""

    key: int
    source: str
    target: str
    type: str
    label: str
    confidence: float
    source_text: str
    target_text: str
    source_start: int
    source_end: int
    start: int
    end: int
    chance: float
    overlap_chance: float
    lexical: float
    semantic: float
    phonetic: float
    cosine: float = 0
    recurrence: float = 0
    parallel: float = 0
    # `target` as ordinary text would spell it, and whether its capitals had to be guessed.
    spelled: str = field(default="", init=False)
    is_recased: bool = field(default=False, init=False)

    @property
    def is_person(self) -> bool:
        return is_person(self.label)

    @property
    def kind(self) -> str:
        """Its type by the built-in map."""
        return TYPES.get(self.label, OTHER_TYPE)

    @property
    def is_quoted(self) -> bool:
        """Whether the target stands alone between quotes or title marks."""
        before, after = self.target_text[: self.start][-1:], self.target_text[self.end :][:1]
        return (
            bool(before and after)
            and before in "\"«»„“‘'《〈「『<"
            and after in "\"«»“”’'》〉」』>"
        )

    @property
    def english(self) -> str:
        """`source` as this sentence writes it."""
        return self.source_text[self.source_start : self.source_end]


def mentions_by_name(table: pa.Table) -> Iterator[list[Mention]]:
    """The mentions of one English name at a time, whatever its capitals."""
    table = table.select([own.name for own in fields(Mention) if own.init]).sort_by("key")
    rows = (
        Mention(*row)
        for batch in table.to_batches(10_000)
        for row in zip(*batch.to_pydict().values(), strict=True)
    )
    return (list(group) for _, group in groupby(rows, lambda mention: mention.key))
