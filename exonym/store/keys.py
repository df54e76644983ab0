"""Cache keys: hashes of content and of the settings that change a result."""

import hashlib
import json

import numpy as np
from pydantic import BaseModel


def key_of(*parts: object) -> str:
    text = json.dumps(parts, sort_keys=True, default=_identity)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _identity(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    if isinstance(value, np.ndarray):
        return hashlib.sha256(value.tobytes()).hexdigest()
    if hasattr(value, "identity"):
        return value.identity()
    raise TypeError(f"A {type(value).__name__} cannot be part of a key.")
