"""Word vectors from LASER, as in the paper."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from exonym.errors import InputError
from exonym.languages.codes import laser_code
from exonym.neural.extras import require
from exonym.neural.models import Model, folder_revision
from exonym.text.arrays import Floats

_FILES = ("*.fcodes", "*.fvocab", "*.pt")


def find_laser(name: str, device: str) -> Model:
    """`name` is a folder, or `default` for the place where `laserembeddings` keeps its model."""
    library = require("laserembeddings")
    folder = Path(library.Laser.DATA_DIR if name == "default" else name)
    if any(len(list(folder.glob(pattern))) != 1 for pattern in _FILES):
        raise InputError(
            f"{folder} must hold one each of {', '.join(_FILES)}. Get LASER's model with "
            "`python -m laserembeddings download-models`, or set semantic.model to its folder."
        )
    return Model(str(folder.resolve()), folder_revision(folder), 0, device)


@lru_cache(maxsize=1)
def _laser(model: Model) -> Any:
    paths = (str(next(Path(model.name).glob(pattern))) for pattern in _FILES)
    options = {"cpu": model.device == "cpu", "stable": True}
    return require("laserembeddings").Laser(*paths, embedding_options=options)


class LaserEncoder:
    def __init__(self, model: Model) -> None:
        self.laser = _laser(model)

    def encode(self, words: Sequence[str]) -> Floats:
        vectors: Floats = self.laser.embed_sentences(list(words), list(map(laser_code, words)))
        return vectors
