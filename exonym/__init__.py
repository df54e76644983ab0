"""Mine a bilingual lexicon of names from parallel text.

The names in `__all__` are the public interface. Each is imported when it is first used.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from exonym.errors import ExonymError, InputError

if TYPE_CHECKING:
    from exonym import names
    from exonym.api.check import check
    from exonym.api.clean import clean
    from exonym.api.compare import compare
    from exonym.api.diff import diff
    from exonym.api.evaluate import evaluate
    from exonym.api.export import export
    from exonym.api.fetch import fetch
    from exonym.api.lookup import lookup
    from exonym.api.mine import mine
    from exonym.api.preview import preview
    from exonym.api.project import project
    from exonym.api.read_lexicon import read_lexicon
    from exonym.api.review import review
    from exonym.api.score import score
    from exonym.api.serve import serve
    from exonym.api.status import status
    from exonym.engine.results import LanguageResult, MiningError

# ONNX Runtime writes a device id and starts an uploader as it loads, unless this is set. Every
# process that runs our code passes here first, a user's own Dask worker too.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = [
    "ExonymError",
    "InputError",
    "LanguageResult",
    "MiningError",
    "check",
    "clean",
    "compare",
    "diff",
    "evaluate",
    "export",
    "fetch",
    "lookup",
    "mine",
    "names",
    "preview",
    "project",
    "read_lexicon",
    "review",
    "score",
    "serve",
    "status",
]


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("exonym")
    if name == "names":
        return import_module("exonym.names")
    if name in ("LanguageResult", "MiningError"):
        return getattr(import_module("exonym.engine.results"), name)
    if name not in __all__:
        raise AttributeError(f"module 'exonym' has no attribute '{name}'")
    return getattr(import_module(f"exonym.api.{name}"), name)
