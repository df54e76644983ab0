"""Cache keys: hashes of content and of the settings that change a result."""

import hashlib
import json

import numpy as np
from pydantic import BaseModel

from exonym.errors import without_password
from exonym.store.artifacts import Artifact, Store
from exonym.store.files import locate, open_raw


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


def fingerprint_key(url: str) -> str | None:
    """A key for a file as its file system describes it, if that would show a change."""
    filesystem, path = locate(url.split("::")[-1])
    try:
        info = filesystem.info(path)
    except FileNotFoundError:  # its message is the whole URL; opening the file says why
        return None
    marks = [info.get(mark) for mark in ("ETag", "mtime", "created", "Last-Modified", "ino")]
    key = key_of(without_password(url), info["size"], list(map(str, marks)))
    return f"fingerprint/{key}" if any(marks) else None


def fingerprint(store: Store, url: str) -> Artifact:
    """The hash of a file's bytes. An unchanged file is not read again."""
    key = fingerprint_key(url)
    if key and (known := store.find(key)):
        return known
    digest = hashlib.sha256()
    with open_raw(url) as file:
        while block := file.read(1 << 20):
            digest.update(block)
    found = Artifact({}, {"sha256": digest.hexdigest()}, key or "")
    return store.commit(found) if key else found
