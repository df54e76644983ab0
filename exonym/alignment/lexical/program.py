"""Running a helper program so that it never outlives its task."""

import ctypes
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextvars import ContextVar

from exonym.errors import ExonymError

is_abandoned: ContextVar[Callable[[], bool]] = ContextVar("is_abandoned", default=lambda: False)
_PR_SET_PDEATHSIG = 1


def run_program(name: str, command: Sequence[object]) -> None:
    libc = ctypes.CDLL(None) if sys.platform == "linux" else None
    die_with_parent = (lambda: libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)) if libc else None
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            [str(part) for part in command],
            stdout=log,
            stderr=log,
            env=os.environ | {"OMP_NUM_THREADS": "1"},
            preexec_fn=die_with_parent,
        )
        try:
            while process.returncode is None and not is_abandoned.get()():
                try:
                    process.wait(0.5)
                except subprocess.TimeoutExpired:
                    continue
        finally:
            process.kill()
            process.wait()
        if process.returncode:
            log.seek(0)
            said = log.read().decode(errors="replace").strip()[-300:]
            raise ExonymError(f"{name} ended with status {process.returncode}. {said}".strip())
