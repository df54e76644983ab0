"""An int8 ONNX graph for BERT-shaped networks.

Activations are scaled token by token, so a sentence's result does not depend on its batch.
Weights use seven bits, since CPUs without VNNI overflow on eight.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

FUSED = "com.microsoft"


@dataclass
class Layer:
    """The PyTorch modules of one transformer layer."""

    query: Any
    key: Any
    value: Any
    attended: Any
    attended_norm: Any
    widen: Any
    narrow: Any
    output_norm: Any


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, value: Any) -> str:
        array = value.detach().numpy() if hasattr(value, "detach") else np.asarray(value)
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def apply(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        names = [x if isinstance(x, str) else self.constant(x) for x in inputs]
        output = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def products(self, states: str, *linears: Any) -> list[str]:
        """`states @ weight` for each linear module, without its bias. A row is a token."""
        lowest = self.apply("ReduceMin", states, axes=[1])
        peak = self.apply(
            "Max", self.apply("ReduceMax", states, axes=[1]), self.apply("Neg", lowest)
        )
        step = self.apply("Mul", self.apply("Max", peak, np.float32(1e-6)), np.float32(1 / 127))
        one, zero = np.float32(1), np.uint8(128)
        steps = self.apply("Reshape", step, [-1])
        zeros = self.apply("Expand", zero, self.apply("Shape", steps))
        small = self.apply("QuantizeLinear", states, steps, zeros, axis=0)
        outputs = []
        for linear in linears:
            weight = linear.weight.detach().numpy().T
            scale = np.maximum(np.abs(weight).max(axis=0), 1e-9) / 63
            rounded = np.round(weight / scale).astype(np.int8)
            product = self.apply(
                "MatMulIntegerToFloat", small, rounded, one, scale, zero, domain=FUSED
            )
            outputs.append(self.apply("Mul", product, step))
        return outputs

    def add_and_norm(self, states: str, skipped: str, linear: Any, norm: Any) -> str:
        (product,) = self.products(states, linear)
        return self.norm(self.apply("Add", self.apply("Add", product, linear.bias), skipped), norm)

    def norm(self, states: str, norm: Any) -> str:
        return self.apply("LayerNormalization", states, norm.weight, norm.bias, epsilon=norm.eps)

    def as_rows(self, states: str) -> str:
        return self.apply("Flatten", states, axis=2)

    def as_batch(self, rows: str) -> str:
        sizes = self.apply("Concat", self.apply("Shape", "input", end=2), [-1], axis=0)
        return self.apply("Reshape", rows, sizes)

    def layer(self, states: str, layer: Layer, heads: int) -> str:
        parts = (layer.query, layer.key, layer.value)
        bias = np.concatenate([part.bias.detach().numpy() for part in parts])
        inputs = [self.as_batch(product) for product in self.products(states, *parts)]
        attended = self.as_rows(
            self.apply("MultiHeadAttention", *inputs, bias, num_heads=heads, domain=FUSED)
        )
        states = self.add_and_norm(attended, states, layer.attended, layer.attended_norm)
        (wide,) = self.products(states, layer.widen)
        wide = self.apply("BiasGelu", wide, layer.widen.bias, domain=FUSED)
        return self.add_and_norm(wide, states, layer.narrow, layer.output_norm)


def layers_of(base: Any) -> list[Layer] | None:
    """The layers of a network that the graph can express, or None."""
    config = base.config
    if config.model_type == "distilbert" and config.activation == "gelu":
        return [
            Layer(
                *(block.attention.q_lin, block.attention.k_lin, block.attention.v_lin),
                block.attention.out_lin,
                *(block.sa_layer_norm, block.ffn.lin1, block.ffn.lin2, block.output_layer_norm),
            )
            for block in base.transformer.layer
        ]
    if config.model_type in ("bert", "roberta", "xlm-roberta") and config.hidden_act == "gelu":
        return [
            Layer(
                *(block.attention.self.query, block.attention.self.key, block.attention.self.value),
                *(block.attention.output.dense, block.attention.output.LayerNorm),
                *(block.intermediate.dense, block.output.dense, block.output.LayerNorm),
            )
            for block in base.encoder.layer
        ]
    return None


def build_graph(norm: Any, layers: list[Layer], heads: int, classifier: Any) -> onnx.ModelProto:
    """Summed embeddings in; hidden states, or a classifier's logits, out. There is no padding."""
    graph = Graph()
    states = graph.norm(graph.as_rows("input"), norm)
    for layer in layers:
        states = graph.layer(states, layer, heads)
    if classifier is not None:
        states = graph.apply("MatMul", states, classifier.weight.T)
        states = graph.apply("Add", states, classifier.bias)
    states = graph.as_batch(states)
    shape: list[str | int] = ["batch", "length", len(norm.weight)]
    body = helper.make_graph(
        graph.nodes,
        "network",
        [helper.make_tensor_value_info("input", TensorProto.FLOAT, shape)],
        [helper.make_tensor_value_info(states, TensorProto.FLOAT, None)],
        graph.constants,
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
    return helper.make_model(body, opset_imports=opsets, ir_version=9)
