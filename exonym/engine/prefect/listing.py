"""Whole lists from a Prefect server, which answers a page at a time."""

from collections.abc import Callable
from typing import Any, TypeVar

from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.filters import FlowFilter, FlowRunFilter
from prefect.client.schemas.objects import FlowRun, StateType
from prefect.client.schemas.responses import DeploymentResponse

from exonym.engine.deployment_names import ON_DEMAND
from exonym.languages.pair import LanguagePair

T = TypeVar("T")
UNFINISHED = (StateType.PENDING, StateType.RUNNING, StateType.CANCELLING)
OF_FLOW = FlowFilter.model_validate({"name": {"any_": ["mine"]}})
# Stored deployments name the flow by this path, so every release has the same.
_ENTRYPOINT = "exonym.flows.mine.mine"


def read_all(read: Callable[..., list[T]], **filters: Any) -> list[T]:
    found: list[T] = []
    while page := read(offset=len(found), **filters):
        found += page
    return found


def in_states(*types: StateType) -> dict[str, Any]:
    return {"state": {"type": {"any_": types}}}


def flow_runs(client: SyncPrefectClient, **conditions: Any) -> list[FlowRun]:
    return read_all(client.read_flow_runs, flow_run_filter=FlowRunFilter(**conditions))


def exonym_deployments(client: SyncPrefectClient) -> list[DeploymentResponse]:
    """The deployments that `serve` made, and not an operator's own of the same flow."""
    return [
        deployment
        for deployment in read_all(client.read_deployments, flow_filter=OF_FLOW)
        if deployment.entrypoint == _ENTRYPOINT
        and (
            deployment.name == ON_DEMAND
            or (LanguagePair.named(deployment.name) and deployment.name in deployment.tags)
        )
    ]
