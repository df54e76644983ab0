"""Mentions: an English name with a span of its translation."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from exonym.corpus.bitext import Bitext, Names, is_person
from exonym.corpus.sharding import first_occurrences
from exonym.tagging import OTHER_TYPE, TYPES
from exonym.tagging.name_index import SURE_NAME
from exonym.tagging.source import Role
from exonym.text.arrays import hash_texts, places_in_runs
from exonym.text.case import fold_case

_MOST_MENTIONS = 1000  # of one name; a spelling that is not among them is too rare to list
_CONTEXT_WORDS, _CONTEXT_CHARACTERS = 3, 50
_WORD = re.compile(r"[^\W\d_]+")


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
    """A row for each name, with an empty target if it has no span."""
    placed = {span.name: span for span in spans}
    spans = [placed.get(i) or Span(i, 0, 0, 0, 0, 0, 0, 0) for i in range(len(names))]
    pairs = names.pairs(bitext)
    translations = [bitext.target.texts[pair] for pair in pairs]
    targets = [text[s.start : s.end] for text, s in zip(translations, spans, strict=True)]
    columns = {
        "pair": pa.array(pairs, pa.int32()),
        "source": pa.array(names.texts, pa.string()),
        "target": pa.array(targets, pa.string()),
        "type": pa.array(names.types, pa.string()),
        "label": pa.array(names.labels, pa.string()),
        "confidence": pa.array(names.confidence, pa.float32()),
        "is_listed": pa.array(names.listed, pa.bool_()),
        "is_within": pa.array(_within_sure_names(names), pa.bool_()),
        "source_start": pa.array(bitext.source.bounds[names.start, 0], pa.int32()),
        "source_end": pa.array(bitext.source.bounds[names.end - 1, 1], pa.int32()),
    }
    for index, (column, kind) in enumerate(Span.__annotations__.items()):
        values = [span[index] for span in spans]
        columns[column] = pa.array(values, pa.int32() if kind is int else pa.float32())
    return pa.table(columns)


def spans_in(mentions: pa.Table) -> list[Span]:
    """One for each name of a `mentions_table`."""
    return list(map(Span, *mentions.select(Span._fields).to_pydict().values()))


def _within_sure_names(names: Names) -> list[bool]:
    """Whether each mention lies in a longer name that is in no doubt, as York in New York."""
    edges = list(zip(names.start.tolist(), names.end.tolist(), strict=True))
    covering = defaultdict(list)
    for (start, end), chance in zip(edges, names.confidence, strict=True):
        for token in range(start, end) if chance >= SURE_NAME else ():
            covering[token].append((start, end))
    return [
        not is_listed and any(end <= b and (a, b) != (start, end) for a, b in covering[start])
        for (start, end), is_listed in zip(edges, names.listed, strict=True)
    ]


def with_sentences(mentions: pa.Table, pairs: pa.Table) -> pa.Table:
    """`key` gathers a name's mentions from all shards, and `lot` draws a sample of them."""
    own = pairs.take(mentions["pair"])
    added = {
        "key": hash_texts(map(fold_case, mentions["source"].to_pylist())),
        "lot": own["hash"],
        "source_text": own["source"],
        "target_text": own["target"],
    }
    return pa.table({name: mentions[name] for name in mentions.column_names} | added)


def sample_mentions(table: pa.Table) -> pa.Table:
    """A fair sample of each name's. `count` is how many mentions a row stands for.

    A template or a reprint repeats one use of a name, so a target is taken once for each context.
    The first row of each spelling and target takes the count of those left out. Rows stay in the
    order of the text, where a sentence's repeats compress well.
    """
    keys, size = table["key"].to_numpy(), len(table)
    source, target = (
        table[name].combine_chunks().dictionary_encode().indices.to_numpy().astype(np.int64)
        for name in ("source", "target")
    )
    kinds = np.unique(source * size + target, return_inverse=True)[1]
    order = np.lexsort([table["lot"].to_numpy(), keys])
    uses = hash_texts(_contexts(table)) ^ kinds.astype(np.uint64)
    order = order[first_occurrences(uses[order])]
    rows = np.sort(order[places_in_runs(keys[order]) < _MOST_MENTIONS])
    sampled, firsts, kept = np.unique(kinds[rows], return_index=True, return_counts=True)
    counts = np.ones(len(rows), np.int64)
    counts[firsts] += np.bincount(kinds)[sampled] - kept
    # Taking from the whole table would first copy all of its chunks into one.
    is_kept = np.zeros(size, bool)
    is_kept[rows] = True
    return table.filter(is_kept).append_column("count", [counts]).select(_COLUMNS)


def _contexts(mentions: pa.Table) -> Iterator[str]:
    """The words on either side of each name, without numbers and marks."""
    for batch in mentions.select(["source_text", "source_start", "source_end"]).to_batches(10_000):
        for text, start, end in zip(*batch.to_pydict().values(), strict=True):
            before = _WORD.findall(text, max(0, start - _CONTEXT_CHARACTERS), start)
            after = _WORD.findall(text, end, end + _CONTEXT_CHARACTERS)
            yield " ".join([*before[-_CONTEXT_WORDS:], "|", *after[:_CONTEXT_WORDS]])


@dataclass(slots=True)
class Mention:
    """One row of `sample_mentions`."""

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
    count: int = 1
    is_listed: bool = False
    is_within: bool = False  # it lies in a longer name
    # `target` as ordinary text would spell it, and whether its capitals had to be guessed.
    spelled: str = field(default="", init=False)
    is_recased: bool = field(default=False, init=False)
    role: Role = field(default=Role.OTHER, init=False)
    frame: str = field(default="", init=False)  # its preposition, or else a finer role
    is_stray: bool = field(default=False, init=False)  # its spelling is too rare to have a say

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


_COLUMNS = [own.name for own in fields(Mention) if own.init]


def mentions_by_name(table: pa.Table) -> Iterator[list[Mention]]:
    """The mentions of one English name at a time, whatever its capitals."""
    rows = (
        Mention(*row)
        for batch in table.sort_by("key").to_batches(10_000)
        for row in zip(*batch.to_pydict().values(), strict=True)
    )
    return (list(group) for _, group in groupby(rows, lambda mention: mention.key))
