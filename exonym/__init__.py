"""Mine a bilingual lexicon of names from parallel text.

The names in `__all__` are the public interface. Each is imported when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from exonym.errors import ExonymError, InputError

if TYPE_CHECKING:
    from exonym.evaluation.files import evaluate
    from exonym.mining import mine
    from exonym.projecting import project
    from exonym.results import LanguageResult, MiningError

__all__ = [
    "ExonymError",
    "InputError",
    "LanguageResult",
    "MiningError",
    "evaluate",
    "mine",
    "project",
]

_MODULES = {
    "LanguageResult": "results",
    "MiningError": "results",
    "evaluate": "evaluation.files",
    "mine": "mining",
    "project": "projecting",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'exonym' has no attribute '{name}'")
    return getattr(import_module(f"exonym.{_MODULES[name]}"), name)
