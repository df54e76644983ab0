"""The same stages on threads of this process, with no server: for `project` and the benchmarks."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

from threadpoolctl import threadpool_limits

from exonym.engine.run import R, Run
from exonym.engine.runner import PoolRunner
from exonym.engine.warnings import collecting_warnings


@contextmanager
def local_run(plan: R, workers: int) -> Iterator[Run[R]]:
    with collecting_warnings(plan.warnings):
        plan.fetch_models(None)
    with threadpool_limits(1), ThreadPoolExecutor(workers) as pool:
        run = Run(plan, partial(PoolRunner, pool), workers)
        try:
            yield run
        finally:
            run.stopping.set()
