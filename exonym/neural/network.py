"""Running a network over texts: windows, batches and character offsets."""

import json
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from exonym.arrays import Floats, Ints
from exonym.neural.models import DESCRIPTION, Model, converted

Runtime = Callable[[Ints], Floats]


@dataclass
class Reading:
    """A network's output for each word piece of one text."""

    bounds: Ints  # start and end character of each piece
    words: Ints  # the tokeniser's word that each piece belongs to
    outputs: Floats
    summary: Floats  # the output at the opening special token


class Int8Runtime:
    def __init__(self, folder: Path) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # Each worker has one core; more threads would spin against each other.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False
        options.log_severity_level = 3
        self.session = onnxruntime.InferenceSession(
            folder / "graph.onnx",
            options,
            providers=["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # its kernel is slower than the parts
        )
        self.words = np.load(folder / "words.npy", mmap_mode="r")
        self.positions = np.load(folder / "positions.npy")

    def __call__(self, batch: Ints) -> Floats:
        embedded = self.words[batch] + self.positions[: batch.shape[1]]
        output: Floats = self.session.run(None, {"input": embedded})[0]
        return output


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
        self.window: int = description["max_length"] - len(self.opening) - len(self.closing)
        self.runtime: Runtime
        if description["int8"] and model.device == "cpu":
            self.runtime = Int8Runtime(folder)
        else:
            from exonym.neural.torch_runtime import TorchRuntime

            source = Path(description["source"])
            self.runtime = TorchRuntime(source, model.layers, model.device, model.device != "cpu")

    def read(self, texts: Sequence[str], batch_tokens: int) -> list[Reading]:
        encodings = self.tokenizer.encode_batch(list(texts), add_special_tokens=False)
        layouts = [list(windows(len(encoding), self.window)) for encoding in encodings]
        sequences = [
            [*self.opening, *encoding.ids[seen], *self.closing]
            for encoding, layout in zip(encodings, layouts, strict=True)
            for seen, _ in layout
        ]
        outputs = iter(self._run(sequences, batch_tokens))
        readings = []
        for encoding, layout in zip(encodings, layouts, strict=True):
            parts = [(next(outputs), kept) for _, kept in layout]
            readings.append(
                Reading(
                    bounds=np.array(encoding.offsets, np.int32).reshape(-1, 2),
                    words=np.array(encoding.word_ids, np.int32),
                    outputs=np.concatenate([o[len(self.opening) :][kept] for o, kept in parts]),
                    summary=parts[0][0][0].copy(),
                )
            )
        return readings

    def _run(self, sequences: list[list[int]], batch_tokens: int) -> list[Floats]:
        """A batch holds sequences of one length, so nothing is padded."""
        by_length = defaultdict(list)
        for index, sequence in enumerate(sequences):
            by_length[len(sequence)].append(index)
        outputs: dict[int, Floats] = {}
        for length, indexes in sorted(by_length.items()):
            size = max(1, batch_tokens // length)
            for first in range(0, len(indexes), size):
                batch = indexes[first : first + size]
                result = self.runtime(np.array([sequences[i] for i in batch]))
                outputs.update(zip(batch, result, strict=True))
        return [outputs[index] for index in range(len(sequences))]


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
_loaded = lru_cache(maxsize=2)(Network)


def load(model: Model) -> Network:
    """A worker keeps one tagger and one encoder."""
    with _loading:
        return _loaded(model)
