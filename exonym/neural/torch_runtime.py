"""Running a network in PyTorch: on a GPU, or when the int8 runtime does not know its shape."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from transformers import AutoConfig, AutoModel, AutoModelForTokenClassification

from exonym.text.arrays import Floats, Ints


def load_network(source: Path, layers: int | None) -> Any:
    """A token classifier, or an encoder's lowest `layers` layers (0 keeps all)."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    config = AutoConfig.from_pretrained(source, trust_remote_code=False)
    if layers is None and not any("TokenClass" in name for name in config.architectures or []):
        raise ValueError("it is not a token classifier.")
    if layers and layers > config.num_hidden_layers:
        raise ValueError(f"it has {config.num_hidden_layers} layers, not {layers}.")
    if layers:
        config.num_hidden_layers = layers
    kind = AutoModelForTokenClassification if layers is None else AutoModel
    return kind.from_pretrained(
        source, config=config, use_safetensors=True, trust_remote_code=False, dtype=torch.float32
    ).eval()


class TorchRuntime:
    def __init__(self, source: Path, layers: int | None, device: str, half: bool) -> None:
        self.device = device
        precision = torch.float16 if half else torch.float32
        self.network = load_network(source, layers).to(device, precision)

    def __call__(self, batch: Ints) -> Floats:
        with torch.inference_mode():
            output = self.network(input_ids=torch.as_tensor(batch, device=self.device))[0]
        return np.asarray(output.float().cpu().numpy())
