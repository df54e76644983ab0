"""`exonym.serve`: register the deployments, and run them."""

import asyncio
import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from exonym.errors import InputError, shown
from exonym.files import absolute
from exonym.location import Location
from exonym.schedules import Schedules, read_schedules
from exonym.services.prefect_server import PrefectServer, turn_telemetry_off

_USUAL_FILE = Path("deployments/schedules.toml")
_POLL_SECONDS = 3


def serve(
    schedules: Location | None = None,
    *,
    out: Location | None = None,
    cluster: str | None = None,
    port: int = 4200,
    work_pool: str | None = None,
    on_ready: Callable[[str], None] | None = None,
) -> None:
    """Run until interrupted. With `work_pool`, only register the deployments there."""
    turn_telemetry_off()
    path = Path(schedules) if schedules else _USUAL_FILE
    plan = read_schedules(path) if schedules or path.exists() else Schedules()
    changes = {"out": absolute(os.fspath(out or plan.out)), "cluster": cluster or plan.cluster}
    plan = plan.model_copy(update=changes)
    if work_pool and not os.environ.get("PREFECT_API_URL"):
        raise InputError("A work pool lives on a Prefect server; set PREFECT_API_URL to it.")
    tell = on_ready or (lambda _: None)
    with ExitStack() as stack:
        server = PrefectServer(ui_port=port)
        stack.callback(server.close)

        from prefect.exceptions import PrefectException
        from prefect.runner import Runner

        from exonym.flows.deployments import deployments_of

        deployments = list(deployments_of(plan))
        names = ", ".join(deployment.name for deployment in deployments)
        address = shown(stack.enter_context(server.connection()).removesuffix("/api"))
        if work_pool:
            try:
                for deployment in deployments:
                    deployment.apply(work_pool_name=work_pool)
            except (PrefectException, RuntimeError) as error:
                raise InputError(f"The work pool {work_pool} cannot be used: {error}") from None
            tell(f"Registered {names} on the work pool {work_pool}.")
            return
        runner = Runner(name="exonym", limit=plan.runs_at_once, query_seconds=_POLL_SECONDS)
        for deployment in deployments:
            runner.add_deployment(deployment)
        stack.callback(_end_flow_runs)
        tell(f"Serving {names}.\nThe Prefect UI is at {address}")
        asyncio.run(runner.start())


def _end_flow_runs() -> None:
    runs = []
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            if any(part.startswith("prefect.") for part in child.cmdline()):
                child.terminate()
                runs.append(child)
    for child in psutil.wait_procs(runs, timeout=4)[1]:
        child.kill()
