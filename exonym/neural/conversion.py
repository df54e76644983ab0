"""Convert a Hugging Face model folder: `python -m exonym.neural.conversion FROM TO [LAYERS]`."""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoTokenizer

from exonym.neural.layers import int8_arrays, layers_of
from exonym.neural.models import DESCRIPTION
from exonym.neural.torch_runtime import load_network


def convert(source: Path, folder: Path, kept_layers: int | None) -> None:
    folder.mkdir(exist_ok=True)
    network = load_network(source, kept_layers)
    base, config = network.base_model, network.config
    tokenizer: Any = AutoTokenizer.from_pretrained(source, trust_remote_code=False)
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    layers = layers_of(base)
    if layers is not None:
        _save_embeddings(base.embeddings, folder)
        classifier = network.classifier if kept_layers is None else None
        arrays = dict(int8_arrays(base.embeddings.LayerNorm, layers, classifier))
        np.savez(
            folder / "int8.npz", layers=len(layers), heads=config.num_attention_heads, **arrays
        )
    description = {
        "int8": layers is not None,
        "source": str(source),
        # RoBERTa's first two positions are reserved.
        "max_length": min(getattr(config, "max_position_embeddings", 512) - 2, 510),
        "labels": [config.id2label[i] for i in range(config.num_labels)],
    }
    draft = folder / "draft.json"
    draft.write_text(json.dumps(description))
    draft.replace(folder / DESCRIPTION)


def _save_embeddings(embeddings: Any, folder: Path) -> None:
    """The word table has a file of its own, so that all workers map one copy of it."""
    np.save(folder / "words.npy", embeddings.word_embeddings.weight.half().numpy())
    positions = embeddings.position_embeddings.weight
    if embeddings.position_embeddings.padding_idx is not None:
        positions = positions[embeddings.position_embeddings.padding_idx + 1 :]
    if hasattr(embeddings, "token_type_embeddings"):
        positions = positions + embeddings.token_type_embeddings.weight[0]
    np.save(folder / "positions.npy", positions.detach().numpy())


if __name__ == "__main__":
    try:
        with torch.no_grad():
            convert(Path(sys.argv[1]), Path(sys.argv[2]), next(map(int, sys.argv[3:]), None))
    except Exception as error:
        sys.exit(" ".join(str(error).split()))
