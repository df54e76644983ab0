"""`exonym review`."""

from typing import Annotated

from typer import Argument, Option

import exonym
from exonym.cli.display import note


def review(
    out: Annotated[str, Argument(help="The output location of `exonym mine`.")],
    port: Annotated[int, Option(min=0, max=65535, help="On loopback; 0 is any free port.")] = 0,
) -> None:
    """Review lexicons in a browser, with each decision saved as it is made."""

    def announce(address: str) -> None:
        print(address, flush=True)
        note("Open that address to review. Whoever has it can decide too. Ctrl-C stops.")

    try:
        exonym.review(out, port=port, on_ready=announce)
    except KeyboardInterrupt:
        note("Stopped.")
