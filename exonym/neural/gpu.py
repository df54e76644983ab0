"""Whether the GPU can run our networks: `python -m exonym.neural.gpu` exits with the reason."""

import sys
from importlib.util import find_spec

from exonym.errors import describe
from exonym.neural.extras import INSTALL_TORCH

# An estimate: the default tagger and encoder take 1.1 GB in half precision, and a batch the rest.
_NEEDED_BYTES = 2e9


def gpu_problem() -> str | None:
    """PyTorch calls a GPU available even if it is full, or too old for its kernels: so use it."""
    if not (find_spec("torch") and find_spec("transformers")):
        return f"it needs PyTorch and transformers. In Exonym's folder, run: {INSTALL_TORCH}"
    import torch

    try:
        ones = torch.ones(8, 8, dtype=torch.float16, device="cuda")
        (ones @ ones).cpu()
        # What this process holds from an earlier run is ours to use again.
        free = torch.cuda.mem_get_info()[0] + torch.cuda.memory_reserved()
    except Exception as error:
        return f"PyTorch cannot compute on it ({describe(error)[:200]})."
    if free < _NEEDED_BYTES:
        return f"it has {free / 1e9:.1f} GB free, and the models need {_NEEDED_BYTES / 1e9:.0f}."
    return None


if __name__ == "__main__":
    sys.exit(gpu_problem())
