"""What surrounds a task on a Dask worker."""

import asyncio
import ctypes
import gc
import logging
import os
import threading
import traceback
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from exonym.alignment.lexical.program import is_abandoned
from exonym.errors import ExonymError, describe, redact
from exonym.neural.gpu import gpu_problem

ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
    "HF_HUB_DISABLE_TELEMETRY": "1",
}
# Stages make millions of small objects and few cycles. Python's usual 700 scans them over and over.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
# glibc's M_TRIM_THRESHOLD, M_TOP_PAD and M_MMAP_THRESHOLD, in bytes.
_MALLOC_OPTIONS = {-1: 64 << 20, -2: 64 << 20, -3: 32 << 20}


class Outcome(NamedTuple):
    result: Any
    error: Exception | None
    worker: str
    messages: list[tuple[int, str]]


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.messages: list[tuple[int, str]] = []
        self.thread = threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self.thread:
            self.messages.append((record.levelno, record.getMessage()))


def run_on_worker(function: Callable[[], Any]) -> Outcome:
    """Call `function`, and send what it logs back with its result."""
    from distributed import get_worker

    _pin_threads()
    _reuse_memory()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    worker = get_worker()
    key = worker.get_current_task()
    is_abandoned.set(lambda: getattr(worker.state.tasks.get(key), "state", "") == "cancelled")
    log, collector = logging.getLogger("exonym"), _Collector()
    log.setLevel(logging.INFO)
    log.addHandler(collector)
    try:
        return Outcome(function(), None, str(worker.name), collector.messages)
    except Exception as error:
        collector.messages.append((logging.ERROR, redact(traceback.format_exc())))
        return Outcome(None, _portable(error), str(worker.name), collector.messages)
    finally:
        log.removeHandler(collector)


def _portable(error: Exception) -> Exception:
    """Libraries' errors may not survive the journey, and may quote a URL's secrets."""
    if isinstance(error, OSError) and error.errno:
        return OSError(error.errno, redact(str(error.strerror)))
    return error if isinstance(error, ExonymError) else ExonymError(describe(error))


def unseen(urls: list[str]) -> list[str]:
    """Those of `urls` that this worker cannot open."""
    from exonym.store.files import locate

    def exists(url: str) -> bool:
        try:
            filesystem, path = locate(url)
            return bool(filesystem.exists(path))
        except Exception:
            return False

    return [url for url in urls if not exists(url)]


async def try_gpu() -> str | None:
    """On a thread, so that the worker goes on answering while PyTorch loads."""
    return await asyncio.to_thread(gpu_problem)


@cache
def _pin_threads() -> None:
    """A task has one core. Libraries' own pools would spin against the other workers."""
    import pyarrow
    from threadpoolctl import threadpool_limits

    os.environ.update(ONE_THREAD)
    threadpool_limits(1)
    pyarrow.set_cpu_count(1)


@cache
def _reuse_memory() -> None:
    """Dask has malloc hand back every freed array, and new pages cost the networks a third."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        for option, value in _MALLOC_OPTIONS.items():
            mallopt(option, value)
