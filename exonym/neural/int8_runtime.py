"""Running a BERT-shaped network on a CPU: int8 products in ONNX Runtime, and kernels between."""

import itertools
import mmap
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from exonym.neural.kernels import ZERO, Bytes, Norm, Products, add_to, attend, gelu, normalise
from exonym.neural.student import STUDENT, word_table
from exonym.text.arrays import Floats, Ints

_BATCHES_MAPPED = 32


class Linear:
    def __init__(self, arrays: Mapping[str, Any], name: str) -> None:
        self.scales, self.bias = arrays[f"{name}.scales"], arrays[f"{name}.bias"]
        graph = helper.make_graph(
            [helper.make_node("MatMulInteger", ["bytes", "weight", "zero"], ["sums"])],
            name,
            [helper.make_tensor_value_info("bytes", TensorProto.UINT8, None)],
            [helper.make_tensor_value_info("sums", TensorProto.INT32, None)],
            [
                numpy_helper.from_array(arrays[f"{name}.weight"], "weight"),
                numpy_helper.from_array(np.array(ZERO, np.uint8), "zero"),
            ],
        )
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9)
        options = onnxruntime.SessionOptions()
        # Each worker has one core; more threads would spin against each other.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # With an arena for each product, their outputs would never share the processor's cache.
        options.enable_mem_pattern = options.enable_cpu_mem_arena = False
        options.log_severity_level = 3
        self.session = onnxruntime.InferenceSession(
            model.SerializeToString(), options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, small: Bytes) -> Products:
        (sums,) = self.session.run(None, {"bytes": small.values})
        return Products(sums, small.steps, self.scales, self.bias)


def _norm(arrays: Mapping[str, Any], name: str) -> Norm:
    return Norm(arrays[f"{name}.gain"], arrays[f"{name}.shift"], float(arrays[f"{name}.epsilon"]))


class Layer:
    def __init__(self, arrays: Mapping[str, Any], number: int) -> None:
        self.heads = int(arrays["heads"])
        self.parts, self.attended, self.widen, self.narrow = (
            Linear(arrays, f"{number}.{name}") for name in ("parts", "attended", "widen", "narrow")
        )
        self.attended_norm = _norm(arrays, f"{number}.attended_norm")
        self.output_norm = _norm(arrays, f"{number}.output_norm")

    def __call__(self, states: Floats, small: Bytes, length: int) -> Bytes:
        """Changes `states`, of which `small` and the result are the bytes."""
        add_to(states, self.attended(attend(self.parts(small), length, self.heads)))
        add_to(states, self.narrow(gelu(self.widen(normalise(states, self.attended_norm)))))
        return normalise(states, self.output_norm)


class Int8Runtime:
    """Gives hidden states, or a classifier's logits. There is no padding."""

    def __init__(self, arrays: Mapping[str, Any], words: Floats, positions: Floats) -> None:
        onnxruntime.disable_telemetry_events()
        self.norm = _norm(arrays, "norm")
        self.layers = [Layer(arrays, number) for number in range(arrays["layers"])]
        self.classifier = [arrays[name] for name in arrays if name.startswith("classifier.")]
        self.words, self.positions = words, positions
        self._batches = itertools.count(1)

    @classmethod
    def of_folder(cls, folder: Path) -> Self:
        words = np.load(folder / "words.npy", mmap_mode="r")
        with np.load(folder / "int8.npz") as arrays:
            return cls(arrays, words, np.load(folder / "positions.npy"))

    @classmethod
    def of_student(cls) -> Self:
        with np.load(STUDENT) as arrays:
            return cls(arrays, word_table(arrays), arrays["positions"])

    def __call__(self, batch: Ints) -> Floats:
        length = batch.shape[1]
        states: Floats = (self.words[batch] + self.positions[:length]).reshape(batch.size, -1)
        if next(self._batches) % _BATCHES_MAPPED == 0 and isinstance(self.words.base, mmap.mmap):
            # The table stays in the page cache. Mapped, it counts against Dask's memory limit.
            self.words.base.madvise(mmap.MADV_DONTNEED)
        small = normalise(states, self.norm)
        for layer in self.layers:
            small = layer(states, small, length)
        if self.classifier:
            weight, bias = self.classifier
            states = states @ weight + bias
        return states.reshape(*batch.shape, -1)
