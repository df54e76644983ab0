"""The models that a run's settings choose, and where they run."""

import shutil
from dataclasses import dataclass
from functools import cached_property

from exonym.errors import InputError
from exonym.neural.models import Model, converted, find_model
from exonym.settings import Settings
from exonym.tagging.backends import TaggerChoice


@dataclass
class Models:
    settings: Settings
    cluster_gpus: int | None = None  # None where the workers run on this machine

    @cached_property
    def device(self) -> str:
        wanted = self.settings.device
        if wanted != "cpu" and (_has_gpu() if self.cluster_gpus is None else self.cluster_gpus):
            return "cuda"
        if wanted == "cuda":
            raise InputError(
                "device = 'cuda', but there is no GPU that PyTorch can use here, or no Dask "
                "worker started with --resources GPU=1."
            )
        return "cpu"

    @cached_property
    def tagger(self) -> TaggerChoice:
        chosen = self.settings.tagger
        return TaggerChoice(find_model(chosen.model, chosen.revision, None, self.device))

    @cached_property
    def encoder(self) -> Model | None:
        chosen = self.settings.semantic
        if "semantic" not in self.settings.signals:
            return None
        return find_model(chosen.model, chosen.revision, chosen.layers, self.device)

    @property
    def batch_tokens(self) -> int:
        resources = self.settings.resources
        return resources.batch_tokens if self.device == "cpu" else resources.gpu_batch_tokens

    def fetch(self, with_tagger: bool = True) -> list[str]:
        models = [m for m in (self.tagger.model if with_tagger else None, self.encoder) if m]
        for model in models:
            converted(model)
        return [model.name for model in models]


def _has_gpu() -> bool:
    # Asking PyTorch takes seconds, so it is asked only where a driver is installed.
    if not shutil.which("nvidia-smi"):
        return False
    import torch

    return torch.cuda.is_available()
