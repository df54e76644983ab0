"""Tables on standard output, and progress on standard error."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from exonym.engine.progress import Step

_SECONDS_BETWEEN_LINES = 10


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Numbers go to the right. No cell is cut, so that a path can be copied."""
    values = [header, *rows]
    cells = [[_text(value) for value in row] for row in values]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    columns = zip(*values, strict=True)
    aligns = [">" if any(isinstance(v, int | float) for v in own) else "<" for own in columns]
    for row in cells:
        print("  ".join(map("{:{}{}}".format, row, aligns, widths)).rstrip())


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return f"{value:,}" if isinstance(value, int) else "-" if value is None else str(value)


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def showing_progress() -> Iterator[Callable[[Step], None]]:
    """A bar for each language in a terminal, and plain lines in a log."""
    if not sys.stderr.isatty():
        yield _plain_lines()
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TaskID

    columns = (SpinnerColumn(), "{task.description}", BarColumn(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as display:
        bars: dict[tuple[str, str], TaskID] = {}
        display.add_task("running", total=None)

        def show(step: Step) -> None:
            key = step.scope, step.stage
            if key not in bars:
                bars[key] = display.add_task(f"{step.stage} {step.scope}")
            display.update(bars[key], completed=step.finished, total=step.submitted)
            if step.finished == step.submitted:
                display.remove_task(bars.pop(key))

        yield show


def _plain_lines() -> Callable[[Step], None]:
    last = time.monotonic()

    def show(step: Step) -> None:
        nonlocal last
        is_due = step.finished == step.submitted or time.monotonic() > last + _SECONDS_BETWEEN_LINES
        if step.finished > step.cached and is_due:
            last = time.monotonic()
            cached = f" ({step.cached} cached)" if step.cached else ""
            note(f"{step.stage} {step.scope} {step.finished}/{step.submitted}{cached}")

    return show
