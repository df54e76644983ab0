"""The command line. A command imports the library only when it runs, to keep `--help` quick."""

import atexit
import gc
import signal
import sys

import typer

from exonym.cli import clean, evaluate, export, fetch, lookup, mine, names, project, serve, status
from exonym.errors import ExonymError, InputError, describe

app = typer.Typer(
    help="Mine a bilingual lexicon of names from English-X parallel text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(mine.mine)
app.command()(project.project)
app.command()(evaluate.evaluate)
app.command()(lookup.lookup)
app.command()(export.export)
app.command()(serve.serve)
app.command()(status.status)
app.command()(clean.clean)
app.command()(fetch.fetch)
app.add_typer(names.app, name="names")


def main() -> None:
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
    except OSError as error:
        print(f"Error: {describe(error)}", file=sys.stderr)
        sys.exit(1)
