"""The layers of a BERT-shaped PyTorch network, as int8 arrays.

Weights use seven bits, since CPUs without VNNI overflow on eight.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

Arrays = Iterator[tuple[str, Any]]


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


def layers_of(base: Any) -> list[Layer] | None:
    """The layers of a network that the int8 runtime can run, or None."""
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


def int8_arrays(norm: Any, layers: list[Layer], classifier: Any) -> Arrays:
    """By the names that `Int8Runtime` reads."""
    yield from _norm("norm", norm)
    for number, layer in enumerate(layers):
        yield from _linear(f"{number}.parts", layer.query, layer.key, layer.value)
        for name in ("attended", "widen", "narrow"):
            yield from _linear(f"{number}.{name}", getattr(layer, name))
        for name in ("attended_norm", "output_norm"):
            yield from _norm(f"{number}.{name}", getattr(layer, name))
    if classifier is not None:
        yield "classifier.weight", classifier.weight.detach().numpy().T
        yield "classifier.bias", classifier.bias.detach().numpy()


def _norm(name: str, norm: Any) -> Arrays:
    yield f"{name}.gain", norm.weight.detach().numpy()
    yield f"{name}.shift", norm.bias.detach().numpy()
    yield f"{name}.epsilon", norm.eps


def _linear(name: str, *linears: Any) -> Arrays:
    """Side by side."""
    weight = np.concatenate([linear.weight.detach().numpy() for linear in linears]).T
    scales = np.maximum(np.abs(weight).max(axis=0), 1e-9) / 63
    yield f"{name}.weight", np.ascontiguousarray(np.round(weight / scales), np.int8)
    yield f"{name}.scales", scales
    yield f"{name}.bias", np.concatenate([linear.bias.detach().numpy() for linear in linears])
