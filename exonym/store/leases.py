"""Leases keep `clean` and runs apart. Each side writes its own, and then looks for the other's.

A run that does not finish leaves its lease behind, ended, so that `clean` spares its work.
"""

import os
import socket
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from exonym.store.artifacts import Store
from exonym.store.records import Record, read_record, write_record

_HEARTBEAT_SECONDS = 30
_EXPIRY_SECONDS = 900  # long enough for an outage of the store, and for clocks that disagree


def leases(store: Store, kind: str) -> dict[str, Record]:
    """By path in the store's file system."""
    paths = [p for p in store.filesystem.find(f"{store.root}/leases/{kind}") if p.endswith(".json")]
    found = {path: read_record(store.url + path.removeprefix(store.root)) for path in paths}
    return {path: lease for path, lease in found.items() if lease}


def is_live(lease: Record) -> bool:
    if lease["ended"]:
        return False
    if lease["host"] == _host():
        try:
            process = psutil.Process(lease["process"])
            return process.create_time() < lease["started"] + 5 and process.status() != "zombie"
        except psutil.Error:
            return False
    return bool(time.time() < lease["beat"] + _EXPIRY_SECONDS)


@contextmanager
def holding(store: Store, kind: str, **facts: object) -> Iterator[None]:
    name = f"leases/{kind}/{uuid.uuid4().hex}.json"
    lease = {"host": _host(), "process": os.getpid(), "started": time.time()}
    over = threading.Event()

    def write(ended: bool) -> None:
        state = {"languages": [], **facts, "beat": time.time(), "ended": ended}
        write_record(f"{store.url}/{name}", lease | state)

    def beat() -> None:
        while not over.wait(_HEARTBEAT_SECONDS):
            with suppress(Exception):
                write(ended=False)

    write(ended=False)
    heart = threading.Thread(target=beat, daemon=True)
    heart.start()
    is_finished = False
    try:
        while kind == "run" and any(map(is_live, leases(store, "clean").values())):
            time.sleep(1)
        yield
        is_finished = True
    finally:
        over.set()
        heart.join(1)
        with suppress(Exception):
            store.remove(f"{store.root}/{name}") if is_finished else write(ended=True)


def _host() -> str:
    """Process numbers mean something only on one machine, and within one container."""
    with suppress(OSError):
        return f"{socket.gethostname()} {os.stat('/proc/self/ns/pid').st_ino}"  # noqa: PTH116
    return socket.gethostname()
