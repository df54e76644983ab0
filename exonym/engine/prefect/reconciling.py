"""Make a server's deployments match a schedule file. Registering only adds and updates."""

import fcntl
import hashlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.objects import DeploymentStatus, StateType
from prefect.client.schemas.responses import DeploymentResponse
from prefect.deployments.runner import RunnerDeployment
from prefect.states import Cancelled

from exonym.engine.prefect.credentials import forget_credentials
from exonym.engine.prefect.listing import UNFINISHED, exonym_deployments, flow_runs, in_states
from exonym.errors import InputError
from exonym.store.home import cache_folder

_FROM_FILE = "file:"


def from_file(deployment: RunnerDeployment, path: Path, work_pool: str | None) -> RunnerDeployment:
    """Name its file, and undo the pause or the work pool that an earlier `serve` left on it."""
    changes = {"paused": False, "work_pool_name": work_pool, "work_queue_name": None}
    return deployment.model_copy(update=changes | {"version": _version(path)})


@contextmanager
def serving(path: Path) -> Iterator[None]:
    """Show any other `serve` on this machine that the file is in use."""
    with _lock_file(_version(path)).open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)
        yield


def refuse_taken_languages(client: SyncPrefectClient, path: Path, names: Collection[str]) -> None:
    """Registering would replace another file's corpora and schedule, and tell nobody."""
    for stored in exonym_deployments(client):
        version = stored.version or ""
        is_theirs = version.startswith(_FROM_FILE) and version != _version(path)
        if stored.name in names and is_theirs and _is_served(stored):
            raise InputError(
                f"{stored.name} is being served from {version.removeprefix(_FROM_FILE)}; stop "
                "that `serve`, or list the language in only one of the files."
            )


def drop_missed_runs(client: SyncPrefectClient, listed: Sequence[RunnerDeployment]) -> None:
    """Of the runs that fell due while nothing served them, one is enough to catch up."""
    names = {deployment.name for deployment in listed}
    due = {"expected_start_time": {"before_": datetime.now(UTC)}, **in_states(StateType.SCHEDULED)}
    for stored in exonym_deployments(client):
        if stored.name in names:
            runs = flow_runs(client, deployment_id={"any_": [stored.id]}, **due)
            missed = [run for run in runs if run.auto_scheduled and not run.run_count]
            for run in sorted(missed, key=lambda run: str(run.expected_start_time))[:-1]:
                client.set_flow_run_state(run.id, Cancelled(message="A later run takes its place."))


def remove_unlisted(
    client: SyncPrefectClient, listed: Sequence[RunnerDeployment], is_own_server: bool
) -> tuple[list[str], list[str]]:
    """Delete the schedules and deployments that the file has lost.

    Name the deployments that are deleted, and those that stay for a run in progress: Prefect
    cannot end a run once its deployment's slot is gone.
    """
    by_name = {deployment.name: deployment for deployment in listed}
    removed, busy = [], []
    for stored in exonym_deployments(client):
        if wanted := by_name.get(stored.name):
            slugs = {schedule.slug for schedule in wanted.schedules or ()}
            lost = [schedule for schedule in stored.schedules if schedule.slug not in slugs]
            for schedule in lost:
                client.delete_deployment_schedule(stored.id, schedule.id)
            if lost:
                _cancel_waiting(client, stored, only_scheduled=True)
        elif _is_ours(stored, listed[0], is_own_server):
            for schedule in stored.schedules:
                client.delete_deployment_schedule(stored.id, schedule.id)
            _cancel_waiting(client, stored, only_scheduled=False)
            if flow_runs(client, deployment_id={"any_": [stored.id]}, **in_states(*UNFINISHED)):
                busy.append(stored.name)
            else:
                client.delete_deployment(stored.id)
                forget_credentials(stored.name)
                removed.append(stored.name)
    return removed, busy


def _is_ours(stored: DeploymentResponse, ours: RunnerDeployment, is_own_server: bool) -> bool:
    """Several files may be served on one server, and each must leave the others' languages."""
    if not (stored.version or "").startswith(_FROM_FILE):
        return False
    is_left = is_own_server and not (stored.work_pool_name or _is_served(stored))
    return stored.version == ours.version or is_left


def _is_served(stored: DeploymentResponse) -> bool:
    """A lock tells at once. For another machine's file, the server goes by the last minute."""
    try:
        with _lock_file(stored.version or "").open("r+") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except FileNotFoundError:
        return stored.status == DeploymentStatus.READY and not stored.paused
    except BlockingIOError:
        return True
    return False


def _version(path: Path) -> str:
    return f"{_FROM_FILE}{path.resolve()}"


def _lock_file(version: str) -> Path:
    return cache_folder("served-files") / hashlib.sha256(version.encode()).hexdigest()


def _cancel_waiting(
    client: SyncPrefectClient, deployment: DeploymentResponse, only_scheduled: bool
) -> None:
    """Prefect drops the runs that are not yet due, but keeps those that wait for a slot."""
    own = {"any_": [deployment.id]}
    for run in flow_runs(client, deployment_id=own, **in_states(StateType.SCHEDULED)):
        if run.auto_scheduled or not only_scheduled:
            client.set_flow_run_state(run.id, Cancelled(message="Removed from the schedule file."))
