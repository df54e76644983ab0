"""The command line. A command imports the library only when it runs, to keep `--help` quick."""

import atexit
import gc
import io
import os
import signal
import sys

import typer

from exonym.cli import (
    check,
    clean,
    compare,
    diff,
    evaluate,
    export,
    fetch,
    lookup,
    mine,
    names,
    project,
    review,
    score,
    serve,
    status,
)
from exonym.errors import ExonymError, InputError, describe

app = typer.Typer(
    help="Mine a bilingual lexicon of names from parallel text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(mine.mine)
app.command()(project.project)
app.command()(evaluate.evaluate)
app.command()(score.score)
app.command()(compare.compare)
app.command()(lookup.lookup)
app.command()(review.review)
app.command()(export.export)
app.command()(check.check)
app.command()(diff.diff)
app.command()(serve.serve)
app.command()(status.status)
app.command()(clean.clean)
app.command()(fetch.fetch)
app.add_typer(names.app, name="names")


def _use_utf8() -> None:
    """Python decodes arguments and paths as it starts, so under an ASCII locale it starts again."""
    if sys.getfilesystemencoding() == "ascii":
        os.environ["PYTHONUTF8"] = "1"  # for child processes
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")


def main() -> None:
    _use_utf8()
    # Sweeping Prefect's modules for garbage, as they load and again at exit, takes over a second.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stop in (signal.SIGINT, signal.SIGTERM):  # a script's background job starts deaf to SIGINT
        signal.signal(stop, signal.default_int_handler)
    try:
        app(prog_name="exonym")
    except ExonymError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
    except UnicodeEncodeError as error:
        if error.reason != "surrogates not allowed":  # how Python holds bytes that are not UTF-8
            raise
        print("Error: a path or an argument is not UTF-8; rename or retype it.", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        print(f"Error: {describe(error)}", file=sys.stderr)
        sys.exit(1)
