"""The layers of a BERT-shaped network, from its weights by name to int8 arrays.

Weights use seven bits, since CPUs without VNNI overflow on eight.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from exonym.text.arrays import Floats

Arrays = Iterator[tuple[str, Any]]
Weights = Callable[[str], Floats]


class Layout(NamedTuple):
    """What one family of networks calls the parts of a layer."""

    layer: str
    parts: tuple[str, str, str]  # query, key and value
    attended: str
    attended_norm: str
    widen: str
    narrow: str
    output_norm: str


_BERT = Layout(
    "encoder.layer",
    ("attention.self.query", "attention.self.key", "attention.self.value"),
    *("attention.output.dense", "attention.output.LayerNorm"),
    *("intermediate.dense", "output.dense", "output.LayerNorm"),
)
_DISTILBERT = Layout(
    "transformer.layer",
    ("attention.q_lin", "attention.k_lin", "attention.v_lin"),
    *("attention.out_lin", "sa_layer_norm", "ffn.lin1", "ffn.lin2", "output_layer_norm"),
)
_LAYOUTS = {"bert": _BERT, "roberta": _BERT, "xlm-roberta": _BERT, "distilbert": _DISTILBERT}
_USUAL_EPSILON = 1e-12


def layout_of(config: Mapping[str, Any]) -> Layout | None:
    """None for a network that the int8 runtime cannot run."""
    is_gelu = config.get("hidden_act", config.get("activation", "gelu")) == "gelu"
    return _LAYOUTS.get(config.get("model_type", "")) if is_gelu else None


def int8_arrays(
    weights: Weights, config: Mapping[str, Any], layers: int, is_tagger: bool
) -> Arrays:
    """By the names that `Int8Runtime` reads."""
    layout = _LAYOUTS[config["model_type"]]
    epsilon = config.get("layer_norm_eps", _USUAL_EPSILON)

    def norm(name: str, source: str) -> Arrays:
        yield f"{name}.gain", weights(f"{source}.weight")
        yield f"{name}.shift", weights(f"{source}.bias")
        yield f"{name}.epsilon", epsilon

    yield "layers", layers
    yield "heads", config.get("num_attention_heads") or config["n_heads"]
    yield from norm("norm", "embeddings.LayerNorm")
    for number in range(layers):
        layer = f"{layout.layer}.{number}"
        yield from _linear(f"{number}.parts", weights, *(f"{layer}.{p}" for p in layout.parts))
        for name in ("attended", "widen", "narrow"):
            yield from _linear(f"{number}.{name}", weights, f"{layer}.{getattr(layout, name)}")
        for name in ("attended_norm", "output_norm"):
            yield from norm(f"{number}.{name}", f"{layer}.{getattr(layout, name)}")
    if is_tagger:
        yield "classifier.weight", weights("classifier.weight").T
        yield "classifier.bias", weights("classifier.bias")


def positions_of(weights: Weights, config: Mapping[str, Any]) -> Floats:
    """What is added to the word at each position."""
    positions = weights("embeddings.position_embeddings.weight")
    if "roberta" in config["model_type"]:
        positions = positions[config.get("pad_token_id", 1) + 1 :]
    if config["model_type"] == "distilbert":
        return positions
    return np.asarray(positions + weights("embeddings.token_type_embeddings.weight")[0])


def _linear(name: str, weights: Weights, *sources: str) -> Arrays:
    """Side by side."""
    weight = np.concatenate([weights(f"{source}.weight") for source in sources]).T
    scales = np.maximum(np.abs(weight).max(axis=0), 1e-9) / 63
    yield f"{name}.weight", np.ascontiguousarray(np.round(weight / scales), np.int8)
    yield f"{name}.scales", scales
    yield f"{name}.bias", np.concatenate([weights(f"{source}.bias") for source in sources])
