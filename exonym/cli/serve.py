"""`exonym serve`."""

from typing import Annotated

from typer import Argument, Option

import exonym
from exonym.cli.display import note
from exonym.cli.mine import ClusterAddress


def serve(
    schedules: Annotated[
        str | None, Argument(help="A schedule file; deployments/schedules.toml if there is one.")
    ] = None,
    out: Annotated[str | None, Option(help="Replaces the file's output location.")] = None,
    cluster: ClusterAddress = None,
    port: Annotated[int, Option(min=0, max=65535, help="Of the server, if one is started.")] = 4200,
    work_pool: Annotated[
        str | None, Option(help="Register the deployments on this work pool, and exit.")
    ] = None,
) -> None:
    """Run scheduled and on-demand mining, with the Prefect UI."""
    try:
        exonym.serve(
            schedules,
            out=out,
            cluster=cluster,
            port=port,
            work_pool=work_pool,
            on_ready=lambda message: print(message, flush=True),
        )
    except KeyboardInterrupt:
        note("Stopped.")
