"""Choosing the few mentions of each run that the tagger reads, and counting how words are written.

The choice goes by hash, so it does not depend on the corpus's order or on its shards, and added
text can only bring in its own sentences.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from exonym.tagging.headlines import is_shouted, is_title_case
from exonym.tagging.runs import CAPITAL, Runs
from exonym.text.arrays import hash_texts


def excerpts_table(runs: Runs) -> pa.Table:
    """A row for each mention of a run. `key` is the run's text, and `start` its first character."""
    side, starts = runs.side, runs.spans[:, 0]
    sentences = side.sentence_of[starts]
    is_heading = np.array([is_shouted(text) or is_title_case(text) for text in side.texts], bool)
    columns = {
        "key": hash_texts(side.cut(start, end) for start, end in runs.spans.tolist()),
        # Capitals say most in the middle of an ordinary sentence.
        "rank": (2 * is_heading[sentences] + runs.opens[starts]).astype(np.int8),
        "sentence": hash_texts(side.texts)[sentences],
        "start": side.bounds[starts, 0],
        "source": pa.array([side.texts[number] for number in sentences.tolist()], pa.string()),
    }
    return pa.table(columns)


def best_excerpts(table: pa.Table, most: int) -> pa.Table:
    """At most `most` rows for each run, each from another sentence."""
    table = table.sort_by([(name, "ascending") for name in ("key", "rank", "sentence", "start")])
    pairs = np.c_[table["key"].to_numpy(), table["sentence"].to_numpy()]
    table = table.take(np.sort(np.unique(pairs, axis=0, return_index=True)[1]))
    keys = table["key"].to_numpy()
    return table.filter(np.arange(len(keys)) - np.searchsorted(keys, keys) < most)


@dataclass
class Habits:
    """How a corpus writes each word, and which runs it holds."""

    lower: Counter[str]
    capitalised: Counter[str]  # where no opening explains it; the keys are in lower case
    runs: Counter[str]

    @classmethod
    def of(cls, runs: Runs) -> Self:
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
    def from_tables(cls, tables: Iterable[pa.Table]) -> Self:
        habits = cls(Counter(), Counter(), Counter())
        for table in tables:
            for kind, text, count in zip(*table.to_pydict().values(), strict=True):
                getattr(habits, kind)[text] += count
        return habits
