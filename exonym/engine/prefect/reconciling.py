"""Make a server's deployments match a schedule file. Registering only adds and updates."""

from collections.abc import Sequence
from pathlib import Path

from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.objects import StateType
from prefect.client.schemas.responses import DeploymentResponse
from prefect.deployments.runner import RunnerDeployment
from prefect.states import Cancelled

from exonym.engine.prefect.credentials import forget_credentials
from exonym.engine.prefect.listing import UNFINISHED, exonym_deployments, flow_runs, in_states

_FROM_FILE = "file:"


def from_file(deployment: RunnerDeployment, path: Path, work_pool: str | None) -> RunnerDeployment:
    """Name its file, and undo the pause or the work pool that an earlier `serve` left on it."""
    changes = {"paused": False, "work_pool_name": work_pool, "work_queue_name": None}
    return deployment.model_copy(update=changes | {"version": f"{_FROM_FILE}{path.resolve()}"})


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
    if (stored.version or "").startswith(_FROM_FILE):
        # A `serve` pauses its deployments when it stops.
        return stored.version == ours.version or (is_own_server and stored.paused)
    # The first release did not name the file.
    return is_own_server or stored.parameters.get("out") == ours.parameters["out"]


def _cancel_waiting(
    client: SyncPrefectClient, deployment: DeploymentResponse, only_scheduled: bool
) -> None:
    """Prefect drops the runs that are not yet due, but keeps those that wait for a slot."""
    own = {"any_": [deployment.id]}
    for run in flow_runs(client, deployment_id=own, **in_states(StateType.SCHEDULED)):
        if run.auto_scheduled or not only_scheduled:
            client.set_flow_run_state(run.id, Cancelled(message="Removed from the schedule file."))
