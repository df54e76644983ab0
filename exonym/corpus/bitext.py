"""Tokenised sentence pairs and their English names, as flat arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np
import pyarrow as pa

from exonym.languages.language import Language
from exonym.languages.tokens import tokenise, tokenise_crawled
from exonym.text.arrays import Flags, Hashes, Ints, hash_slices, hash_texts, offsets_of
from exonym.text.case import fold_case


@dataclass
class Side:
    """One language's sentences. Tokens are numbered through all the sentences."""

    texts: list[str]
    offsets: Ints  # each sentence's first token, and the number of tokens at the end
    bounds: Ints  # each token's start and end within its sentence
    _hashes: dict[int, Hashes] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def from_bounds(cls, texts: Sequence[str], bounds: Sequence[Sequence[int]]) -> Self:
        flat = np.fromiter(chain.from_iterable(bounds), np.int32).reshape(-1, 2)
        return cls(list(texts), offsets_of([len(b) // 2 for b in bounds]), flat)

    @classmethod
    def from_texts(cls, texts: Sequence[str], language: Language) -> Self:
        return cls.from_bounds(texts, [tokenise(text, language) for text in texts])

    @classmethod
    def from_crawled(cls, texts: Sequence[str], language: Language) -> Self:
        return cls.from_bounds(texts, [tokenise_crawled(text, language) for text in texts])

    def tokens(self) -> list[str]:
        spellings, ids = self.spellings
        return list(map(spellings.__getitem__, ids.tolist()))

    @cached_property
    def spellings(self) -> tuple[list[str], Ints]:
        """The distinct tokens as they are written, and each token's index among them."""
        whole = "".join(self.texts)
        starts, ends = self.bounds.T + offsets_of(list(map(len, self.texts)))[self.sentence_of]
        ids = pa.array(hash_slices(whole, starts, ends)).dictionary_encode().indices.to_numpy()
        firsts = np.flatnonzero(np.diff(np.maximum.accumulate(ids), prepend=-1))
        edges = zip(starts[firsts].tolist(), ends[firsts].tolist(), strict=True)
        return [whole[start:end] for start, end in edges], ids

    @cached_property
    def words(self) -> tuple[list[str], Ints]:
        """The same, whatever their case."""
        spellings, ids = self.spellings
        words, numbers = _numbered(list(map(fold_case, spellings)))
        return words, numbers[ids]

    def word_hashes(self, stem: int = 0) -> Hashes:
        """Each token's word, or its first `stem` letters, under a number that all shards share."""
        if stem not in self._hashes:
            types, ids = self.words
            self._hashes[stem] = hash_texts(word[: stem or None] for word in types)[ids]
        return self._hashes[stem]

    @cached_property
    def is_word(self) -> Flags:
        """False for punctuation and symbols."""
        types, ids = self.words
        return np.array([any(map(str.isalnum, word)) for word in types], bool)[ids]

    @cached_property
    def lengths(self) -> Ints:
        return np.diff(self.offsets)

    @cached_property
    def sentence_of(self) -> Ints:
        return np.repeat(np.arange(len(self.texts), dtype=np.int32), self.lengths)

    def span(self, sentence: int) -> slice:
        return slice(self.offsets[sentence], self.offsets[sentence + 1])

    def cut(self, start: int, end: int) -> str:
        """The real text of tokens `start` up to `end`."""
        text: str = self.texts[self.sentence_of[start]]
        return text[self.bounds[start, 0] : self.bounds[end - 1, 1]]


def _numbered(texts: list[str]) -> tuple[list[str], Ints]:
    index = {text: number for number, text in enumerate(dict.fromkeys(texts))}
    return list(index), np.fromiter(map(index.__getitem__, texts), np.int32, len(texts))


def is_person(label: str) -> bool:
    return label.upper() in ("PER", "PERS", "PERSON")


@dataclass
class Bitext:
    source: Side
    target: Side

    def __len__(self) -> int:
        return len(self.source.texts)

    def to_table(self) -> pa.Table:
        columns = {}
        for name, side in (("source", self.source), ("target", self.target)):
            columns[name] = pa.array(side.texts, pa.string())
            columns[f"{name}_tokens"] = pa.ListArray.from_arrays(
                (2 * side.offsets).astype(np.int32), side.bounds.ravel().astype(np.int32)
            )
        return pa.table(columns)

    @classmethod
    def from_table(cls, table: pa.Table) -> Self:
        def side(name: str) -> Side:
            tokens = table[f"{name}_tokens"].combine_chunks()
            offsets = offsets_of(tokens.value_lengths().to_numpy() // 2)
            bounds = np.array(tokens.flatten().to_numpy()).reshape(-1, 2)
            return Side(table[name].to_pylist(), offsets, bounds)

        return cls(side("source"), side("target"))


@dataclass
class Names:
    """English names in text order, as runs of source tokens."""

    start: Ints
    end: Ints
    texts: list[str]
    types: list[str]  # as the user calls them
    confidence: list[float]
    labels: list[str]  # as the tagger does, so that renaming a type changes nothing else
    listed: list[bool]  # whether the name is from the user's own list

    def __len__(self) -> int:
        return len(self.texts)

    def pairs(self, bitext: Bitext) -> Ints:
        """The sentence pair of each name."""
        return bitext.source.sentence_of[self.start]

    def to_table(self) -> pa.Table:
        return pa.table(
            {
                "start": pa.array(self.start, pa.int32()),
                "end": pa.array(self.end, pa.int32()),
                "text": pa.array(self.texts, pa.string()),
                "type": pa.array(self.types, pa.string()),
                "confidence": pa.array(self.confidence, pa.float32()),
                "label": pa.array(self.labels, pa.string()),
                "listed": pa.array(self.listed, pa.bool_()),
            }
        )

    @classmethod
    def from_table(cls, table: pa.Table) -> Self:
        start, end = (table[name].to_numpy().astype(np.int64) for name in ("start", "end"))
        columns = ("text", "type", "confidence", "label", "listed")
        return cls(start, end, *(table[column].to_pylist() for column in columns))
