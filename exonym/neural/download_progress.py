"""Lines on standard error while a large file of a model downloads."""

import sys
import time
from typing import Any

_LARGE_BYTES, _SECONDS_BETWEEN_LINES = 20e6, 5


def progress_of(model: str, file: str) -> Any:
    """In place of the Hub's own bar, which shows nothing in a log, or beneath a run's bars."""
    from tqdm import tqdm

    class Lines(tqdm):  # type: ignore[misc]
        next_line = done = 0.0  # shared, as a file may get one bar for the network and one for disk

        def __init__(self, **options: Any) -> None:
            sizes = {key: options[key] for key in ("total", "initial") if key in options}
            super().__init__(**sizes, disable=False)

        def display(self, *_: object, **__: object) -> None:
            Lines.done = max(Lines.done, self.n)
            if (self.total or 0) >= _LARGE_BYTES and time.monotonic() >= Lines.next_line:
                Lines.next_line = time.monotonic() + _SECONDS_BETWEEN_LINES
                done = f"{Lines.done / 1e6:,.0f} of {self.total / 1e6:,.0f} MB"
                print(f"Downloading {model}, {file}: {done}", file=sys.stderr, flush=True)

        def close(self) -> None:
            self.disable = True

    return Lines
