"""The Dask cluster that computes a run: the user's, or a local one."""

import heapq
import itertools
import logging
import os
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from exonym.engine.children import Child
from exonym.engine.dask.process import CREDENTIALS
from exonym.engine.dask.stalls import StallWatch, Worker
from exonym.engine.dask.worker import ONE_THREAD, Outcome, run_on_worker
from exonym.errors import InputError, Stopped

GPU = "GPU"
_POLL_SECONDS = 0.25
_RECOUNT_SECONDS = 5
_WORKER_BYTES = 3_000_000_000  # a worker with both models reaches 2.4 GB, and Dask pauses it at 80%
_LOCAL = {
    "DASK_LOGGING__DISTRIBUTED": "warning",
    "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
    "DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL": "500ms",
    "DASK_DISTRIBUTED__WORKER__DAEMON": "False",
    # Dask's status pages show logs and task names, and ask for no credentials.
    "DASK_DISTRIBUTED__SCHEDULER__HTTP__ROUTES": "[]",
    "DASK_DISTRIBUTED__WORKER__HTTP__ROUTES": "[]",
}


def usable_cores() -> int:
    """The cores that the CPU affinity and a container's quota allow."""
    from dask.system import cpu_count

    return cpu_count()


def default_workers() -> int:
    """One worker for each core, or fewer if there is too little memory for them."""
    from distributed.system import memory_limit

    return max(1, min(usable_cores(), memory_limit() // _WORKER_BYTES))


class Slots:
    """Dask gets a task only when a worker is free, since it cannot know how long each will take.

    Waiting tasks go by rank, and then by arrival.
    """

    def __init__(self, capacity: Callable[[], int]) -> None:
        self._capacity = capacity
        self._change = threading.Condition()
        self._waiting: list[tuple[int, int]] = []
        self._arrivals = itertools.count()
        self._running = 0

    @contextmanager
    def take(self, rank: int, stopping: threading.Event) -> Iterator[None]:
        with self._change:
            ticket = rank, next(self._arrivals)
            heapq.heappush(self._waiting, ticket)
            try:
                while self._waiting[0] != ticket or self._running >= self._capacity():
                    if stopping.is_set():
                        raise Stopped
                    self._change.wait(_POLL_SECONDS)
            finally:
                self._waiting.remove(ticket)
                heapq.heapify(self._waiting)
                self._change.notify_all()
            self._running += 1
        try:
            yield
        finally:
            with self._change:
                self._running -= 1
                self._change.notify_all()


class Cluster:
    """A local cluster starts when it is first needed, so a cached run never pays for one."""

    def __init__(self, workers: int | None = None, address: str | None = None) -> None:
        if workers is not None and (workers < 1 or address):
            raise InputError("Give either a cluster's address or a number of workers from 1 up.")
        self.address = address
        self._workers = workers
        self.gpus = 0
        self._child: Child | None = None
        self._client: Any = None
        self._lock = threading.RLock()
        self._counted = 0.0
        self._slots = Slots(self.capacity)
        self._gpu_slots = Slots(lambda: self.gpus + 1)
        self._stalls = StallWatch("workers", lambda: self.described_workers().values())
        self._gpu_stalls = StallWatch("GPU workers", lambda: self.gpu_workers().values())

    @property
    def workers(self) -> int:
        """It is counted late, so that Dask is imported while the Prefect server starts."""
        self._workers = self._workers or default_workers()
        return self._workers

    def start(self) -> None:
        with self._lock:
            if self._child is None and self.address is None:
                environment = {**os.environ, **ONE_THREAD, **_LOCAL}
                module = "exonym.engine.dask.process"
                self._child = Child(module, self.workers, self.gpus, environment=environment)

    def client(self) -> Any:
        with self._lock:
            if self._client is None or self._client.status == "closed":
                self.start()
                from distributed import Client

                logging.getLogger("distributed").setLevel(logging.CRITICAL)
                address = self._child.address() if self._child else self.address
                security = _security_of(self._child) if self._child else None
                self._client = Client(address, security=security, set_as_default=False, timeout=15)
            return self._client

    def described_workers(self) -> dict[str, Worker]:
        return dict(self.client().scheduler_info(n_workers=-1).get("workers", {}))

    def gpu_workers(self) -> dict[str, Worker]:
        workers = self.described_workers().items()
        return {address: worker for address, worker in workers if worker["resources"].get(GPU)}

    def cpu_workers(self) -> dict[str, Worker]:
        """While GPUs are in use, their workers are kept free for them, if there are any others."""
        workers = self.described_workers()
        others = {address: own for address, own in workers.items() if not own["resources"].get(GPU)}
        return others if self.gpus and others else workers

    def capacity(self) -> int:
        """The user's cluster may grow or shrink during a run."""
        if self.address and time.monotonic() > self._counted + _RECOUNT_SECONDS:
            self._counted = time.monotonic()
            with suppress(Exception):
                self._workers = max(1, sum(own["nthreads"] for own in self.cpu_workers().values()))
        return self.workers

    def compute(
        self, name: str, call: Callable[[], Any], neural: bool, stopping: threading.Event
    ) -> Outcome:
        """A neural task waits for a GPU, if there is one, while the other workers go on."""
        on_gpu = neural and self.gpus > 0
        with (self._gpu_slots if on_gpu else self._slots).take(int(neural), stopping):
            place: dict[str, Any] = {"resources": {GPU: 1}} if on_gpu else {}
            if self.gpus and not on_gpu:  # another worker takes the task only if all these are lost
                place = {"workers": list(self.cpu_workers()), "allow_other_workers": True}
            # One opaque function, so that Dask does not walk through the inputs.
            future = self.client().submit(
                partial(run_on_worker, call),
                key=f"{name}-{uuid.uuid4().hex}",
                **place,
            )
            done = threading.Event()
            future.add_done_callback(lambda _: done.set())
            try:
                while not done.wait(_POLL_SECONDS):
                    if stopping.is_set():
                        future.cancel()
                        raise Stopped
                    (self._gpu_stalls if on_gpu else self._stalls).check()
                if future.cancelled():
                    raise ConnectionError("the connection to the Dask scheduler was lost")
                outcome: Outcome = future.result()
                return outcome
            finally:
                future.release()

    def close(self) -> None:
        if self._client is not None:
            with suppress(Exception):
                self._client.close(timeout=2)
        if self._child is not None:
            self._child.stop()


def _security_of(child: Child) -> Any:
    from distributed import Security

    pem = str(child.folder / CREDENTIALS)
    return Security(
        require_encryption=True, tls_ca_file=pem, tls_client_cert=pem, tls_client_key=pem
    )
