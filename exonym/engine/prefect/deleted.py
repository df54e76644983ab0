"""Runs whose deployment has been deleted, in the UI or from the schedule file."""

from collections.abc import Collection
from contextlib import suppress

from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.filters import FlowRunFilter
from prefect.client.schemas.objects import DeploymentStatus, FlowRun, StateType
from prefect.exceptions import ObjectNotFound
from prefect.states import Failed

from exonym.engine.prefect.listing import OF_FLOW, in_states, read_all

_MESSAGE = (
    "Its deployment has been removed, so nothing would start this run. Serve a schedule file "
    "that lists its language and start a new run, or use on-demand."
)


def fail_unserved(client: SyncPrefectClient, unlisted: Collection[str]) -> None:
    """Prefect offers Retry on any run, and would leave these waiting for ever."""
    waiting = FlowRunFilter(**in_states(StateType.SCHEDULED))
    runs = read_all(client.read_flow_runs, flow_filter=OF_FLOW, flow_run_filter=waiting)
    # Listed after the runs, so that a new deployment's run is not taken for an orphan.
    stored = read_all(client.read_deployments, flow_filter=OF_FLOW)
    served = {d.id for d in stored if d.name not in unlisted or d.status == DeploymentStatus.READY}
    for run in runs:
        if run.deployment_id and run.deployment_id not in served and "corpora" in run.parameters:
            with suppress(ObjectNotFound):
                client.set_flow_run_state(run.id, Failed(message=_MESSAGE), force=True)


def drop_lost_slot(client: SyncPrefectClient, run: FlowRun) -> None:
    """The server will not end a run that holds a lease on a deleted deployment's slot."""
    lease = run.state and run.state.state_details.deployment_concurrency_lease_id
    if lease and run.deployment_id:
        try:
            client.read_deployment(run.deployment_id)
        except ObjectNotFound:
            client.release_concurrency_slots_with_lease(lease)
