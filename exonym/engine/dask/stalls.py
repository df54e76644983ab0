"""Noticing that Dask's workers are all gone, or have all paused for memory.

Dask pauses a worker at 80% of its memory limit, and restarts it only at 95%. Loaded models are
never spilled, so a worker in between stays paused for ever.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from exonym.errors import InputError

LOOK_SECONDS = 5
WARN_SECONDS = 15  # longer than a pause that the garbage collector ends
GIVE_UP_SECONDS = 300  # time to add a worker
_PAUSED = (
    "All the cluster's {} have paused for lack of memory. "
    "Start them with a higher --memory-limit; allow 3 GB a worker."
)
_GONE = "The cluster has lost all its {}. Start them again; finished work is kept."
_log = logging.getLogger(__name__)

Worker = Mapping[str, Any]  # as the scheduler describes it


class StallWatch:
    """Shared by all tasks that wait for the same workers."""

    def __init__(self, kind: str, workers: Callable[[], Iterable[Worker]]) -> None:
        self._kind, self._workers = kind, workers
        self._lock = threading.Lock()
        self._looked = self._moved = time.monotonic()
        self._stalled: str | None = None
        self._warned = False

    def check(self) -> None:
        with self._lock:
            now = time.monotonic()
            if now >= self._looked + LOOK_SECONDS:
                # They may have worked unseen, while no task had to wait.
                if not self._stalled or now > self._looked + WARN_SECONDS:
                    self._moved, self._warned = now, False
                self._stalled = self._problem()
                self._looked = time.monotonic()
            seconds = now - self._moved if self._stalled else 0
            if seconds > GIVE_UP_SECONDS:
                raise InputError(self._stalled)
            if seconds > WARN_SECONDS and not self._warned:
                self._warned = True
                _log.warning("%s The run gives up after %d s.", self._stalled, GIVE_UP_SECONDS)

    def _problem(self) -> str | None:
        """A paused worker still finishes the task that it has begun."""
        try:
            workers = list(self._workers())
        except OSError:  # the waiting task itself reports a lost scheduler
            return None
        if not workers:
            return _GONE.format(self._kind)
        all_paused = all(
            worker["status"] == "paused" and not worker["metrics"]["task_counts"].get("executing")
            for worker in workers
        )
        return _PAUSED.format(self._kind) if all_paused else None
