"""Running a network in PyTorch: on a GPU, or when the int8 runtime does not know its shape."""

from pathlib import Path
from typing import Any

import numpy as np

from exonym.neural.extras import require
from exonym.text.arrays import Floats, Ints


def load_network(source: Path, layers: int | None) -> Any:
    """A token classifier, or an encoder's lowest `layers` layers (0 keeps all)."""
    torch, library = require("torch"), require("transformers")
    library.logging.set_verbosity_error()
    library.logging.disable_progress_bar()
    config = library.AutoConfig.from_pretrained(source, trust_remote_code=False)
    if layers:
        config.num_hidden_layers = layers
    kind = library.AutoModelForTokenClassification if layers is None else library.AutoModel
    return kind.from_pretrained(
        source, config=config, use_safetensors=True, trust_remote_code=False, dtype=torch.float32
    ).eval()


class TorchRuntime:
    def __init__(self, source: Path, layers: int | None, device: str, half: bool) -> None:
        self.torch, self.device = require("torch"), device
        precision = self.torch.float16 if half else self.torch.float32
        self.network = load_network(source, layers).to(device, precision)

    def __call__(self, batch: Ints) -> Floats:
        with self.torch.inference_mode():
            output = self.network(input_ids=self.torch.as_tensor(batch, device=self.device))[0]
        return np.asarray(output.float().cpu().numpy())
