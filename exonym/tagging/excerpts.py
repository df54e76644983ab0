"""Choosing the few mentions of each run that the tagger reads, and counting how words are written.

The choice goes by hash, so it does not depend on the corpus's order or on its shards, and added
text can only bring in its own sentences.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from exonym.corpus.bitext import Side
from exonym.corpus.sharding import first_occurrences
from exonym.tagging.headlines import is_shouted, is_title_case
from exonym.tagging.runs import CAPITAL, CapitalisedSpans
from exonym.text.arrays import hash_texts, places_in_runs

FREQUENT, _FREQUENT_READ = 5, 3  # times the usual number of mentions: those it has, and those read
MOST_SEEN = 20  # more mentions of a run say no more of it


def excerpts_table(runs: CapitalisedSpans, context: int) -> pa.Table:
    """A row for each mention of a run, whose text is its `key`.

    The tagger reads `source`: the run with `context` tokens on each side, or for 0 its sentence.
    `before` and `after` are the rest of the sentence, in which the run has `start` and `end`.
    """
    side, starts = runs.side, runs.spans[:, 0]
    sentences = side.sentence_of[starts]
    is_heading = np.array(list(map(_is_heading, side.texts)), bool)[sentences]
    pieces = {name: list[str]() for name in ("before", "source", "after")}
    for (start, end), sentence, heads in zip(runs.spans, sentences, is_heading, strict=True):
        text = side.texts[sentence]
        first, last = (0, len(text)) if heads or not context else _window(side, start, end, context)
        pieces["before"].append(text[:first])
        pieces["source"].append(text[first:last])
        pieces["after"].append(text[last:])
    columns = {
        "key": hash_texts(side.cut(start, end) for start, end in runs.spans.tolist()),
        # Capitals say most in the middle of an ordinary sentence.
        "rank": (2 * is_heading + runs.opens[starts]).astype(np.int8),
        "sentence": hash_texts(pieces["source"]),
        "start": side.bounds[starts, 0],
        "end": side.bounds[runs.spans[:, 1] - 1, 1],
    }
    return pa.table(columns | {name: pa.array(own, pa.string()) for name, own in pieces.items()})


def _window(side: Side, start: int, end: int, context: int) -> tuple[int, int]:
    """The excerpt's edges. It grows while it looks like a heading, which would be recased."""
    sentence = side.sentence_of[start]
    text, tokens = side.texts[sentence], side.span(sentence)
    for width in range(context, tokens.stop - tokens.start + context):
        first = side.bounds[max(start - width, tokens.start), 0]
        last = side.bounds[min(end + width, tokens.stop) - 1, 1]
        if not _is_heading(text[first:last]):
            break
    return first, last


def _is_heading(text: str) -> bool:
    return is_shouted(text) or is_title_case(text)


def excerpts_to_read(table: pa.Table, usual: int) -> pa.Table:
    """A frequent name is met first and most, so the tagger reads more of its mentions.

    `table` must have up to `FREQUENT * usual` rows of each run. `seen` is how many it had.
    """
    table = best_excerpts(table, max(FREQUENT * usual, MOST_SEEN + 1))
    keys = table["key"].to_numpy()
    _, runs, counts = np.unique(keys, return_inverse=True, return_counts=True)
    most = np.where(counts >= FREQUENT * usual, _FREQUENT_READ * usual, usual)
    return table.append_column("seen", [counts[runs]]).filter(places_in_runs(keys) < most[runs])


def best_excerpts(table: pa.Table, most: int) -> pa.Table:
    """At most `most` rows for each run, each with another `source`."""
    by = ("key", "rank", "sentence", "start", "before", "after")
    rows = pc.sort_indices(table, [(name, "ascending") for name in by]).to_numpy()
    keys, sentences = (table[name].to_numpy() for name in ("key", "sentence"))
    rows = rows[first_occurrences((keys ^ sentences >> np.uint64(1))[rows])]
    return table.take(rows[places_in_runs(keys[rows]) < most])


@dataclass
class CasingCounts:
    """How often a corpus writes each word with a capital or without, and each run of capitals."""

    lower: Counter[str]
    capitalised: Counter[str]  # only in mid-sentence; the keys are in lower case
    runs: Counter[str]

    @classmethod
    def of(cls, runs: CapitalisedSpans) -> Self:
        words = zip(runs.tokens, runs.kinds, runs.opens.tolist(), strict=True)
        return cls(
            Counter(token for token in runs.tokens if token.islower()),
            Counter(word.lower() for word, kind, opens in words if kind == CAPITAL and not opens),
            Counter(runs.side.cut(start, end) for start, end in runs.spans.tolist()),
        )

    def lower_share(self, word: str) -> float:
        lower = self.lower[word.lower()]
        return lower / (lower + self.capitalised[word.lower()] + 1)

    def to_table(self) -> pa.Table:
        rows = [(kind, *item) for kind, counts in vars(self).items() for item in counts.items()]
        schema = pa.schema({"kind": pa.string(), "text": pa.string(), "count": pa.int32()})
        return pa.table(list(zip(*rows, strict=True)) or [()] * 3, schema=schema)

    @classmethod
    def from_table(cls, table: pa.Table) -> Self:
        casing = cls(Counter(), Counter(), Counter())
        for kind, text, count in zip(*table.to_pydict().values(), strict=True):
            getattr(casing, kind)[text] = count
        return casing
