"""Servers as child processes that end with their parent, even if it is killed outright.

A child leads its own process group and watches its standard input. The pipe closes when the
parent ends, and the child then kills the whole group.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import psutil

from exonym.errors import ExonymError

_START_SECONDS = 180


class Child:
    def __init__(self, module: str, *arguments: object, environment: Mapping[str, str]) -> None:
        self.name = module.split(".")[-2].title()
        self.folder = Path(tempfile.mkdtemp(prefix="exonym-"))
        with (self.folder / "log").open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", module, str(self.folder), *map(str, arguments)],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                env={**environment, "TMPDIR": str(self.folder)},
                start_new_session=True,
            )

    def address(self) -> str:
        """Wait until the child says where it listens."""
        deadline = time.monotonic() + _START_SECONDS
        while not (self.folder / "address").exists():
            if self.process.poll() is not None or time.monotonic() > deadline:
                said = (self.folder / "log").read_text(errors="replace").strip().split("\n")[-1]
                raise ExonymError(f"{self.name} did not start: {said}")
            time.sleep(0.03)
        return (self.folder / "address").read_text()

    def stop(self) -> None:
        family = []
        with suppress(psutil.Error):
            family = psutil.Process(self.process.pid).children(recursive=True)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()
        deadline = time.monotonic() + 2
        while time.monotonic() < deadline and any(map(_is_alive, family)):
            time.sleep(0.01)
        shutil.rmtree(self.folder, ignore_errors=True)


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def follow_parent(folder: Path) -> None:
    """In a child: end the process group as soon as the parent is gone."""

    def watch() -> None:
        os.read(0, 1)
        shutil.rmtree(folder, ignore_errors=True)
        os.killpg(0, signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()


def announce(folder: Path, address: str) -> None:
    """In a child: tell the parent where it listens."""
    (folder / "draft").write_text(address)
    (folder / "draft").replace(folder / "address")
