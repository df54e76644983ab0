"""The folder for what is kept between runs on one machine."""

import os
from pathlib import Path


def cache_folder(name: str) -> Path:
    base = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = Path(os.environ.get("EXONYM_CACHE") or base / "exonym") / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder
