"""The Dask cluster that computes a run: the user's, or a local one."""

import logging
import os
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from exonym.errors import Stopped
from exonym.services.children import Child
from exonym.services.worker import ONE_THREAD, Outcome, run_on_worker

_POLL_SECONDS = 0.25
_LOCAL = {
    "DASK_LOGGING__DISTRIBUTED": "warning",
    "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
    "DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL": "500ms",
    "DASK_DISTRIBUTED__WORKER__DAEMON": "False",
}


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Cluster:
    """A local cluster starts when it is first needed, so a cached run never pays for one."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._child: Child | None = None
        self._client: Any = None
        self._lock = threading.RLock()
        self._room = threading.Condition()
        self._running = 0

    def start(self) -> None:
        with self._lock:
            if self._child is None:
                environment = {**os.environ, **ONE_THREAD, **_LOCAL}
                self._child = Child(
                    "exonym.services.dask_process", self.workers, 0, environment=environment
                )

    def client(self) -> Any:
        with self._lock:
            if self._client is None:
                self.start()
                assert self._child
                from distributed import Client

                logging.getLogger("distributed").setLevel(logging.CRITICAL)
                self._client = Client(self._child.address(), set_as_default=False)
            return self._client

    def compute(
        self, name: str, stopping: threading.Event, function: Callable[..., Any], *arguments: Any
    ) -> Outcome:
        client = self.client()
        with self._slot(stopping):
            key = f"{name}-{uuid.uuid4().hex}"
            # One opaque argument, so that Dask does not walk through the inputs.
            future = client.submit(partial(run_on_worker, function, *arguments), key=key)
            try:
                while not stopping.is_set():
                    with suppress(TimeoutError):
                        outcome: Outcome = future.result(timeout=_POLL_SECONDS)
                        return outcome
                raise Stopped
            finally:
                future.release()

    @contextmanager
    def _slot(self, stopping: threading.Event) -> Iterator[None]:
        """Dask gets a task only when a worker is free: it cannot know how long each will take."""
        with self._room:
            while self._running >= self.workers and not stopping.is_set():
                self._room.wait(_POLL_SECONDS)
            self._running += 1
        try:
            yield
        finally:
            with self._room:
                self._running -= 1
                self._room.notify()

    def stop(self) -> None:
        if self._client is not None:
            with suppress(Exception):
                self._client.close(timeout=2)
        if self._child is not None:
            self._child.stop()
