"""The command line and `exonym.mine` in the test's own process.

Starting Python, Prefect and Dask takes far longer than mining a few pairs. A test that is about
them, or about a real terminal, uses `support.exonym` instead.
"""

import inspect
import io
import logging
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

from threadpoolctl import threadpool_limits

from exonym import cli
from exonym.engine.runner import PoolRunner


@contextmanager
def without_servers():
    """The flows' own code runs, with tasks on threads and nothing reported to Prefect."""
    from exonym.engine.run import current_run
    from exonym.flows import languages

    with ExitStack() as exits:
        exits.enter_context(threadpool_limits(1))
        pool = exits.enter_context(ThreadPoolExecutor(2))
        reports = ("ProgressBar", "clear_artifacts", "name_log_lines", "show_summary")
        stand_ins = {f"flows.languages.{name}": MagicMock() for name in reports} | {
            "flows.languages.language_flow": inspect.unwrap(languages.language_flow.fn),
            "flows.mine.mine": lambda *_, **__: languages.mine_languages(current_run.get()),
            "api.mine.PrefectServer": MagicMock(),
            "engine.dask.cluster.Cluster.start": MagicMock(),
            "engine.dask.session._runner": lambda _, *arguments: PoolRunner(pool, *arguments),
        }
        for name, stand_in in stand_ins.items():
            exits.enter_context(patch(f"exonym.{name}", stand_in))
        yield


def command(*arguments, status=0):
    """What the command printed. Its warnings go to standard error, as they do for a user."""
    out, err, code = io.StringIO(), io.StringIO(), 0
    warnings = logging.StreamHandler(err)
    warnings.setLevel(logging.WARNING)
    with (
        patch.object(sys, "argv", ["exonym", *map(str, arguments)]),
        patch.object(logging.getLogger("exonym"), "handlers", [warnings]),
        patch.multiple(cli, signal=MagicMock(), atexit=MagicMock()),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            cli.main()
        except SystemExit as ending:
            code = ending.code
    assert code == status, err.getvalue()
    assert "Traceback" not in err.getvalue()
    return SimpleNamespace(out=out.getvalue(), err=err.getvalue())


def mine(*arguments, status=0):
    with without_servers():
        return command("mine", *arguments, "--workers", 1, status=status)
