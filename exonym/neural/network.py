"""Running a network over texts: windows, batches and character offsets."""

import json
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np
from cachetools import LRUCache

from exonym.neural.models import DESCRIPTION, Model, converted
from exonym.text.arrays import Floats, Ints

Runtime = Callable[[Ints], Floats]
_REMEMBERED_BYTES = 120_000_000  # about one shard's English


@dataclass
class Pieces:
    """The word pieces of one text."""

    ids: Ints
    bounds: Ints  # start and end character of each piece
    words: Ints  # the tokeniser's word that each piece belongs to


@dataclass
class Reading:
    """A network's output for each word piece of one text."""

    bounds: Ints
    words: Ints
    outputs: Floats
    summary: Floats  # the output at the opening special token


class Network:
    def __init__(self, model: Model) -> None:
        from tokenizers import Tokenizer

        folder = converted(model)
        description = json.loads((folder / DESCRIPTION).read_text())
        self.labels: list[str] = description["labels"]
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True  # "[SEP]" in a corpus is text
        probe = self.tokenizer.encode("a")
        plain = [i for i, special in enumerate(probe.special_tokens_mask) if not special]
        self.opening, self.closing = probe.ids[: plain[0]], probe.ids[plain[-1] + 1 :]
        longest = description["max_length"]
        self._remembered = LRUCache[str, Reading](_REMEMBERED_BYTES, lambda r: r.outputs.nbytes)
        self._remembering = threading.Lock()
        self.runtime: Runtime
        if description["int8"] and model.device == "cpu":
            from exonym.neural.int8_runtime import Int8Runtime

            own = Int8Runtime.of_student() if model.student else Int8Runtime.of_folder(folder)
            self.runtime, longest = own, min(longest, len(own.positions))
        else:
            from exonym.neural.torch_runtime import TorchRuntime

            source = Path(description["source"])
            self.runtime = TorchRuntime(source, model.layers, model.device, model.device != "cpu")
        self.window: int = longest - len(self.opening) - len(self.closing)

    def read(self, texts: Sequence[str], batch_tokens: int) -> list[Reading]:
        return self.read_pieces(self.split(texts), batch_tokens)

    def read_once(self, texts: Sequence[str], batch_tokens: int) -> list[Reading]:
        """For the English, which other languages' shards may hold too. Outputs are float16."""
        with self._remembering:
            found = {text: self._remembered[text] for text in texts if text in self._remembered}
        new = [text for text in texts if text not in found]
        for text, reading in zip(new, self.read(new, batch_tokens), strict=True):
            found[text] = replace(reading, outputs=reading.outputs.astype(np.float16))
            with self._remembering:
                self._remembered[text] = found[text]
        return [found[text] for text in texts]

    def split(self, texts: Sequence[str]) -> list[Pieces]:
        return [
            Pieces(
                np.array(encoding.ids, np.int32),
                np.array(encoding.offsets, np.int32).reshape(-1, 2),
                np.array(encoding.word_ids, np.int32),
            )
            for encoding in self.tokenizer.encode_batch(list(texts), add_special_tokens=False)
        ]

    def read_pieces(self, texts: Sequence[Pieces], batch_tokens: int) -> list[Reading]:
        layouts = [list(windows(len(pieces.ids), self.window)) for pieces in texts]
        sequences = [
            (*self.opening, *pieces.ids[seen].tolist(), *self.closing)
            for pieces, layout in zip(texts, layouts, strict=True)
            for seen, _ in layout
        ]
        outputs = iter(self._run(sequences, batch_tokens))
        readings = []
        for pieces, layout in zip(texts, layouts, strict=True):
            parts = [(next(outputs), kept) for _, kept in layout]
            whole = np.concatenate([output[len(self.opening) :][kept] for output, kept in parts])
            readings.append(Reading(pieces.bounds, pieces.words, whole, parts[0][0][0].copy()))
        return readings

    def _run(self, sequences: list[tuple[int, ...]], batch_tokens: int) -> list[Floats]:
        """A batch holds distinct sequences of one length, so nothing is padded or repeated."""
        by_length = defaultdict(list)
        for sequence in dict.fromkeys(sequences):
            by_length[len(sequence)].append(sequence)
        outputs: dict[tuple[int, ...], Floats] = {}
        for length, group in sorted(by_length.items()):
            size = max(1, batch_tokens // length)
            for first in range(0, len(group), size):
                batch = group[first : first + size]
                outputs.update(zip(batch, self.runtime(np.array(batch)), strict=True))
        return [outputs[sequence] for sequence in sequences]


def windows(length: int, size: int) -> Iterator[tuple[slice, slice]]:
    """Overlapping windows over a sequence, each with the part of it whose output is kept."""
    margin = size // 8
    done = 0
    while True:
        start = max(0, done - margin)
        end = min(length, start + size)
        kept_end = end if end == length else end - margin
        yield slice(start, end), slice(done - start, kept_end - start)
        if end == length:
            return
        done = kept_end


_loading = threading.Lock()
_loaded = lru_cache(maxsize=3)(Network)


def load(model: Model) -> Network:
    """A worker keeps one tagger, its first pass and one encoder."""
    with _loading:
        return _loaded(model)
