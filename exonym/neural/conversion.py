"""Convert a Hugging Face model folder: `python -m exonym.neural.conversion FROM TO [LAYERS]`.

A BERT-shaped network with the usual tokeniser files needs neither PyTorch nor transformers.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401 (it teaches NumPy bfloat16)
import numpy as np
from safetensors import safe_open
from tokenizers import BertWordPieceTokenizer, Tokenizer

from exonym.neural.extras import require
from exonym.neural.layers import int8_arrays, layout_of, positions_of
from exonym.neural.models import DESCRIPTION
from exonym.neural.torch_runtime import load_network
from exonym.text.arrays import Floats

_WORDS_AT_ONCE = 20_000
_OLD_NAMES = {"gamma": "weight", "beta": "bias"}


class Checkpoint:
    """A folder's weights, by their names without the family's prefix. None is read until used."""

    def __init__(self, folder: Path) -> None:
        self.tensors: dict[str, Any] = {}
        for path in sorted(folder.glob("model*.safetensors")):
            file = safe_open(path, "numpy")
            for name in file.keys():  # noqa: SIM118 (it is no mapping)
                front, _, last = re.sub(r"^(bert|roberta|distilbert)\.", "", name).rpartition(".")
                self.tensors[f"{front}.{_OLD_NAMES.get(last, last)}"] = file.get_slice(name)
        if not self.tensors:
            raise ValueError("it has no model.safetensors.")

    def __call__(self, name: str) -> Floats:
        if name not in self.tensors:
            raise ValueError(f"its weights lack {name}.")
        return np.asarray(self.tensors[name][:], np.float32)

    def save_words(self, path: Path) -> None:
        """The word table has a file of its own, so that all workers map one copy of it."""
        table = self.tensors["embeddings.word_embeddings.weight"]
        saved = np.lib.format.open_memmap(path, "w+", np.float16, tuple(table.get_shape()))
        for first in range(0, len(saved), _WORDS_AT_ONCE):
            last = min(first + _WORDS_AT_ONCE, len(saved))
            saved[first:last] = np.asarray(table[first:last], np.float32)
        saved.flush()


def convert(source: Path, folder: Path, kept_layers: int | None) -> None:
    """`kept_layers` is None for a tagger, and 0 for all of an encoder's."""
    folder.mkdir(exist_ok=True)
    config = _read_json(source / "config.json")
    if not config:
        raise ValueError("it has no config.json.")
    if kept_layers is None and "TokenClass" not in str(config.get("architectures")):
        raise ValueError("it is not a token classifier.")
    layers = config.get("num_hidden_layers") or config.get("n_layers", 0)
    if 0 < layers < (kept_layers or 0):
        raise ValueError(f"it has {layers} layers, not {kept_layers}.")
    if is_int8 := bool(layout_of(config)):
        weights = Checkpoint(source)
        arrays = int8_arrays(weights, config, kept_layers or layers, kept_layers is None)
        np.savez(folder / "int8.npz", **dict(arrays))
        np.save(folder / "positions.npy", positions_of(weights, config))
        weights.save_words(folder / "words.npy")
    else:
        load_network(source, kept_layers)
    _tokeniser(source, config).save(str(folder / "tokenizer.json"))
    labels = config.get("id2label", {0: "LABEL_0", 1: "LABEL_1"})  # as transformers assumes
    description = {
        "int8": is_int8,
        "source": str(source),
        # RoBERTa's first two positions are reserved.
        "max_length": min(config.get("max_position_embeddings", 512) - 2, 510),
        "labels": [labels[number] for number in sorted(labels, key=int)],
    }
    draft = folder / "draft.json"
    draft.write_text(json.dumps(description))
    draft.replace(folder / DESCRIPTION)


def _read_json(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes())) if path.exists() else {}


def _tokeniser(source: Path, config: dict[str, Any]) -> Any:
    options = _read_json(source / "tokenizer_config.json")
    if (source / "tokenizer.json").exists():
        return Tokenizer.from_file(str(source / "tokenizer.json"))
    kind = options.get("tokenizer_class") or config.get("model_type", "")
    if (source / "vocab.txt").exists() and re.fullmatch(r"(?i)(distil)?bert(tokenizer\w*)?", kind):
        return BertWordPieceTokenizer(
            str(source / "vocab.txt"),
            lowercase=options.get("do_lower_case", True),
            strip_accents=options.get("strip_accents"),
            handle_chinese_chars=options.get("tokenize_chinese_chars", True),
        )
    loaded = require("transformers").AutoTokenizer.from_pretrained(source, trust_remote_code=False)
    return loaded.backend_tokenizer


if __name__ == "__main__":
    try:
        convert(Path(sys.argv[1]), Path(sys.argv[2]), next(map(int, sys.argv[3:]), None))
    except Exception as error:
        sys.exit(" ".join(str(error).split()))
