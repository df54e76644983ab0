"""Libraries that only some back ends need."""

from importlib import import_module
from typing import Any

from exonym.errors import InputError

INSTALL_TORCH = "pip install '.[torch]'"
_INSTALL = {
    "torch": INSTALL_TORCH,
    "transformers": INSTALL_TORCH,
    "spacy": "pip install '.[spacy]'",
    "stanza": "pip install '.[stanza]'",
    "systran_align": "pip install '.[fast-align]' (only on x86-64 Linux with Python 3.11)",
    # Its pins on torch and numpy are too old to name in an extra, and it runs without them.
    "laserembeddings": "pip install '.[laser]' && pip install --no-deps laserembeddings==1.1.2",
}


def require(module: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise InputError(
            f"This profile needs {module}. In Exonym's folder, run: {_INSTALL[module]}"
        ) from None
