"""Mine a bilingual lexicon of names from parallel text.

The names in `__all__` are the public interface. Each is imported when it is first used.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from exonym.errors import ExonymError, InputError

if TYPE_CHECKING:
    from exonym import names
    from exonym.evaluation.files import evaluate
    from exonym.lexicon.export import export
    from exonym.lexicon.lookup import lookup
    from exonym.mining import fetch, mine
    from exonym.previewing import preview
    from exonym.projecting import project
    from exonym.results import LanguageResult, MiningError
    from exonym.serving import serve
    from exonym.store.upkeep import clean, status

# ONNX Runtime writes a device id and starts an uploader as it loads, unless this is set. Every
# process that runs our code passes here first, a user's own Dask worker too.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = [
    "ExonymError",
    "InputError",
    "LanguageResult",
    "MiningError",
    "clean",
    "evaluate",
    "export",
    "fetch",
    "lookup",
    "mine",
    "names",
    "preview",
    "project",
    "serve",
    "status",
]

_MODULES = {
    "LanguageResult": "results",
    "MiningError": "results",
    "clean": "store.upkeep",
    "evaluate": "evaluation.files",
    "fetch": "mining",
    "mine": "mining",
    "preview": "previewing",
    "export": "lexicon.export",
    "lookup": "lexicon.lookup",
    "project": "projecting",
    "serve": "serving",
    "status": "store.upkeep",
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("exonym")
    if name == "names":
        return import_module("exonym.names")
    if name not in _MODULES:
        raise AttributeError(f"module 'exonym' has no attribute '{name}'")
    return getattr(import_module(f"exonym.{_MODULES[name]}"), name)
