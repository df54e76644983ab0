"""`exonym.serve`: register the deployments, and run them."""

import asyncio
import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from exonym.api.arguments import Location
from exonym.config.schedules import Schedules, check_paths, read_schedules
from exonym.engine.prefect.run_processes import runs_end_with_us
from exonym.engine.prefect.server import PrefectServer, turn_telemetry_off
from exonym.errors import InputError, redact
from exonym.store.files import absolute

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
    if not work_pool:  # whose workers have files of their own
        check_paths(plan, path)
    tell = on_ready or (lambda _: None)
    with ExitStack() as stack:
        server = PrefectServer(ui_port=port)
        stack.callback(server.close)

        from prefect import get_client
        from prefect.exceptions import PrefectException
        from prefect.runner import Runner

        from exonym.engine.prefect.dead_runs import HEARTBEAT_SECONDS, DeadRuns
        from exonym.engine.prefect.reconciling import (
            drop_missed_runs,
            from_file,
            refuse_taken_languages,
            remove_unlisted,
            serving,
        )
        from exonym.flows.deployments import deployments_of, keep_credentials

        # This refuses a bad cron line before the server is waited for, or changed.
        names = ", ".join(deployment.name for deployment in deployments_of(plan))
        address = redact(stack.enter_context(server.connection()).removesuffix("/api"))
        client = stack.enter_context(get_client(sync_client=True))
        refuse_taken_languages(client, path, [str(plan.pair(code)) for code in plan.languages])
        plan = keep_credentials(plan, for_work_pool=bool(work_pool))
        deployments = [from_file(each, path, work_pool) for each in deployments_of(plan)]
        dead_runs = DeadRuns(client)
        dead_runs.sweep(only_here=server.is_own)
        runner = Runner(
            name="exonym",
            limit=plan.runs_at_once,
            query_seconds=_POLL_SECONDS,
            heartbeat_seconds=HEARTBEAT_SECONDS,
            pause_on_shutdown=False,  # another `serve` may be carrying out the same schedules
        )
        if work_pool:
            try:
                for deployment in deployments:
                    deployment.apply(work_pool_name=work_pool)
            except (PrefectException, RuntimeError) as error:
                raise InputError(f"The work pool {work_pool} cannot be used: {error}") from None
        else:
            stack.enter_context(serving(path))
            for deployment in deployments:
                runner.add_deployment(deployment)
        removed, busy = remove_unlisted(client, deployments, server.is_own)
        drop_missed_runs(client, deployments)
        also = _removals(removed, busy)
        if work_pool:
            tell(f"Registered {names} on the work pool {work_pool}.{also}")
            return
        stack.enter_context(dead_runs.watching(unlisted=busy))
        stack.enter_context(runs_end_with_us())
        login = f"\nLog in with the line in {server.password_file}" if server.password_file else ""
        tell(f"Serving {names}.\nThe Prefect UI is at {address}{login}{also}")
        asyncio.run(runner.start())


def _removals(removed: list[str], busy: list[str]) -> str:
    lines = [f"\nRemoved {', '.join(removed)}, which the file does not list."] if removed else []
    lines += [
        f"\nUnscheduled {name}, which the file does not list. "
        "Serve again when its run has ended, to remove it."
        for name in busy
    ]
    return "".join(lines)
