"""What a stage declares, and how a worker carries one of its tasks out."""

import errno
import logging
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from exonym.engine.libraries import TEXT, library_versions
from exonym.errors import InputError, Stopped
from exonym.store.artifacts import Artifact, DamagedArtifact, Store
from exonym.store.keys import key_of

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stage:
    """Raise `version` when the function's result changes.

    The key covers the versions of `libraries`, and every input but the `unkeyed` ones. Artifacts
    that share the input `grouped_by` share a folder, so that they can be listed. `neural` tasks
    go to a GPU, and give way to the others, which are short and hold up more.
    """

    name: str
    version: int
    function: Callable[..., Artifact]
    unkeyed: tuple[str, ...] = ()
    grouped_by: str | None = None
    neural: bool = False
    libraries: tuple[str, ...] = TEXT

    def identity(self) -> object:
        return [self.name, self.version, library_versions(self.libraries)]

    def folder(self, inputs: Mapping[str, Any]) -> str:
        if self.grouped_by is None:
            return self.name
        return f"{self.name}/{key_of(self, inputs[self.grouped_by])}"

    def key(self, inputs: Mapping[str, Any]) -> str:
        keyed = {name: value for name, value in inputs.items() if name not in self.unkeyed}
        return f"{self.folder(inputs)}/{key_of(self, keyed)}"


def execute(stage: Stage, store: Store, inputs: Mapping[str, Any]) -> Artifact:
    key = stage.key(inputs)
    # Dask reruns a task whose worker died, and another run may have got here first.
    if found := store.find(key):
        return found
    start = time.perf_counter()
    made = stage.function(store, **inputs)
    seconds = round(time.perf_counter() - start, 3)
    size = sum(blob.size for blob in made.files.values())
    _log.info("%s wrote %s bytes in %.1f s.", stage.name, f"{size:,}", seconds)
    return store.commit(replace(made, key=key, seconds=seconds, made=time.time()))


def is_transient(error: BaseException) -> bool:
    """Whether trying again could help."""
    full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EROFS)
    return not (full or isinstance(error, InputError | Stopped | DamagedArtifact))
