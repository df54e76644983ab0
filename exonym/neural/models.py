"""Fetching a model once, and keeping its converted form on disk."""

import hashlib
import re
import subprocess
import sys
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from filelock import FileLock

from exonym.errors import InputError
from exonym.neural.download_progress import progress_of
from exonym.store.home import cache_folder

CONVERSION_VERSION = 2
DESCRIPTION = "network.json"


@dataclass(frozen=True)
class Model:
    """One exact network. `layers` is how many an encoder keeps, and None for a tagger."""

    name: str
    revision: str
    layers: int | None
    device: str = "cpu"
    student: str = ""  # a digest, where our small copy of the network stands in for it

    def identity(self) -> object:
        """What a cache key knows of the model. Where a folder lies is no part of it."""
        own = [self.revision, self.layers, self.device, CONVERSION_VERSION]
        return [*own, self.student] if self.student else own


def find_model(name: str, revision: str | None, layers: int | None, device: str) -> Model:
    """Pin a name to a revision. A model converted before is found without the network."""
    if Path(name).is_dir():
        name, revision = str(Path(name).resolve()), folder_revision(Path(name))
    elif revision is None or not re.fullmatch("[0-9a-f]{40}", revision):
        pin = _folder_of(name) / f"{_slug(revision or 'main')}.revision"
        if not pin.exists():
            pin.write_text(download(name, revision).name)
        revision = pin.read_text()
    return Model(name, revision, layers, device)


def folder_revision(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        if path.is_file() and not any(p.startswith(".") for p in path.relative_to(folder).parts):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:40]


def download(name: str, revision: str | None) -> Path:
    """Fetch safetensors weights and tokeniser files: never a pickle, never code."""
    if Path(name).is_dir():
        return Path(name)
    try:
        return _snapshot(name, revision)
    except Exception as error:
        raise InputError(
            f"The model {name} could not be fetched ({type(error).__name__}). Check its name and "
            "the network, or give the path of a local model folder."
        ) from error


def _snapshot(name: str, revision: str | None) -> Path:
    """File by file, as some mirrors lack the tree listing that `snapshot_download` needs."""
    from huggingface_hub import hf_hub_download, model_info, snapshot_download
    from huggingface_hub.utils import logging

    logging.set_verbosity_error()
    allow, ignore = ["*.json", "*.txt", "*.model", "*.safetensors"], "*/*"
    try:
        listed = [file.rfilename for file in model_info(name, revision=revision).siblings or []]
    except Exception:
        # With no hub to ask, this finds an earlier download, or raises the cause.
        return Path(
            snapshot_download(name, revision=revision, allow_patterns=allow, ignore_patterns=ignore)
        )
    for file in listed:
        if any(fnmatch(file, pattern) for pattern in allow) and not fnmatch(file, ignore):
            hf_hub_download(name, file, revision=revision, tqdm_class=progress_of(name, file))
    return Path(hf_hub_download(name, "config.json", revision=revision)).parent


def converted(model: Model) -> Path:
    """The folder of the converted model, which is made on first use."""
    part = "tagger" if model.layers is None else f"layers{model.layers}"
    folder = _folder_of(model.name) / f"{model.revision}-{part}-{CONVERSION_VERSION}"
    with FileLock(f"{folder}.lock"):
        if not (folder / DESCRIPTION).exists():
            source = download(model.name, model.revision)
            # A process of its own gives back the memory that the weights take.
            command = [sys.executable, "-P", "-m", "exonym.neural.conversion", source, folder]
            command += [] if model.layers is None else [str(model.layers)]
            done = subprocess.run([str(a) for a in command], capture_output=True, text=True)
            if done.returncode:
                reason = (done.stderr.strip() or "the conversion was killed").split("\n")[-1]
                raise InputError(f"The model {model.name} could not be loaded: {reason}")
    return folder


def _slug(name: str) -> str:
    return re.sub(r"[^\w.-]+", "--", name)[-120:]


def _folder_of(name: str) -> Path:
    return cache_folder(f"models/{_slug(name)}")
