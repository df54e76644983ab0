"""The processes of the flow runs that `serve` starts, which must not outlive it.

`python -m exonym.engine.prefect.run_processes FOLDER MARK` kills them once its parent is gone.
"""

import os
import shutil
import sys
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import psutil

from exonym.engine.children import Child

_RUN_ID = "PREFECT__FLOW_RUN_ID"
_MARK = "EXONYM_SERVE_ID"
_GRACE_SECONDS = 4  # for a run to report its own end


def runs_started_here() -> set[str]:
    """The ids of the flow runs that this process has started, and that are alive."""
    return {run for _, run in _having(_RUN_ID, psutil.Process().children())}


def kill_run(run_id: str) -> None:
    for process, run in _having(_RUN_ID, psutil.Process().children()):
        if run == run_id:
            with suppress(psutil.Error):
                process.kill()


def runs_on_this_machine() -> set[str]:
    return {run for _, run in _having(_RUN_ID, psutil.process_iter())}


@contextmanager
def runs_end_with_us() -> Iterator[None]:
    """End the flow runs started inside this block when it is left, or this process is killed."""
    mark = uuid.uuid4().hex
    guard = Child(__name__, mark, environment=os.environ)
    os.environ[_MARK] = mark  # Prefect's runner hands its runs this process's environment
    try:
        yield
    finally:
        del os.environ[_MARK]
        runs = _marked(mark, psutil.Process().children())
        for run in runs:
            with suppress(psutil.Error):
                run.terminate()
        psutil.wait_procs(runs, timeout=_GRACE_SECONDS)
        _kill(mark)
        guard.stop()


def _having(
    variable: str, processes: Iterable[psutil.Process]
) -> Iterator[tuple[psutil.Process, str]]:
    for process in processes:
        with suppress(psutil.Error):
            if value := process.environ().get(variable):
                yield process, value


def _marked(mark: str, processes: Iterable[psutil.Process]) -> list[psutil.Process]:
    runs = (process for process, _ in _having(_RUN_ID, processes))
    return [process for process, value in _having(_MARK, runs) if value == mark]


def _kill(mark: str) -> None:
    for process in _marked(mark, psutil.process_iter()):
        with suppress(psutil.Error):
            process.kill()


if __name__ == "__main__":
    os.read(0, 1)
    _kill(sys.argv[2])
    shutil.rmtree(sys.argv[1], ignore_errors=True)
