"""Mark the runs whose process is gone as Crashed, which frees their slot and offers Retry.

A server may be shared, so a run is called dead only on evidence. `serve` holds a lock on a
file for each run that it carries out: a file with no lock on it means that the run has ended.
A run with no file here belongs to another machine, and is judged by its heartbeats.
"""

import fcntl
import logging
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any
from uuid import UUID

from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.filters import FlowRunFilter, TaskRunFilter
from prefect.client.schemas.objects import FlowRun, StateType
from prefect.events.filters import EventFilter, EventResourceFilter
from prefect.exceptions import ObjectNotFound, PrefectHTTPStatusError
from prefect.states import Cancelled, Crashed

from exonym.engine.prefect.deleted import drop_lost_slot, fail_unserved
from exonym.engine.prefect.listing import (
    UNFINISHED,
    exonym_deployments,
    flow_runs,
    in_states,
    read_all,
)
from exonym.engine.prefect.run_processes import kill_run, runs_on_this_machine, runs_started_here
from exonym.errors import describe
from exonym.store.home import cache_folder

HEARTBEAT_SECONDS = 60
SILENT_SECONDS = 600  # over three heartbeats at Prefect's default, which older runs use
_CLAIM_SECONDS = 0.5  # less than a run needs to start
_DELETED_SECONDS = 2
_SWEEP_SECONDS = 30
_MESSAGE = "Its process ended before it finished. Retry computes only what is missing."

logger = logging.getLogger(__name__)


class DeadRuns:
    def __init__(self, client: SyncPrefectClient, silent_seconds: float = SILENT_SECONDS) -> None:
        self._client = client
        self._silent_seconds = silent_seconds
        self._folder = cache_folder("serving")
        self._claims: dict[str, IO[str]] = {}
        self._subflows: dict[str, list[UUID]] = {}  # the server forgets a deleted run's own
        self._last_heard: dict[UUID, float] = {}  # by event, on this machine's clock

    @contextmanager
    def watching(self, unlisted: Collection[str]) -> Iterator[None]:
        """Claim this process's runs as they start, and sweep now and then, and at the end.

        `unlisted` names the deployments that are still stored, but no longer served.
        """
        stop = threading.Event()

        def watch() -> None:
            swept = looked = time.monotonic()
            while not stop.wait(_CLAIM_SECONDS):
                with self._surviving_outages():
                    self._claim()
                    if time.monotonic() - looked > _DELETED_SECONDS:
                        looked = time.monotonic()
                        self._stop_deleted()
                    if time.monotonic() - swept > _SWEEP_SECONDS:
                        swept = time.monotonic()
                        self.sweep()
                        fail_unserved(self._client, unlisted)

        thread = threading.Thread(target=watch, daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()
            with self._surviving_outages():
                self._claim()
                self.sweep()

    def sweep(self, only_here: bool = False) -> None:
        """With `only_here`, no other machine can reach the server, and nothing is starting."""
        alive = runs_on_this_machine()
        claimed = self._sweep_claims(alive)
        served = [deployment.id for deployment in exonym_deployments(self._client)]
        if not served:
            return
        heard, self._last_heard = self._last_heard, {}
        own = {"any_": served}
        for run in flow_runs(self._client, deployment_id=own, **in_states(*UNFINISHED)):
            # A work pool's runs are looked after by its workers.
            if run.work_queue_id or str(run.id) in alive | claimed:
                continue
            if only_here or self._is_silent(run, heard):
                with _surviving_refusal(run):
                    self._end(run)

    def _claim(self) -> None:
        started = runs_started_here()
        for run_id in self._claims.keys() - started:
            self._claims.pop(run_id).close()
        for run_id in started - self._claims.keys():
            try:
                run = self._client.read_flow_run(UUID(run_id))
            except ObjectNotFound:  # deleted as it started
                kill_run(run_id)
                continue
            self._claims[run_id] = (self._folder / _claim_name(run)).open("w")
            fcntl.flock(self._claims[run_id], fcntl.LOCK_EX)

    def _stop_deleted(self) -> None:
        """A run that is deleted in the UI has nowhere to report, and cannot be cancelled."""
        known, self._subflows = self._subflows, {}
        for run_id, claim in self._claims.items():
            subflows = flow_runs(self._client, parent_flow_run_id={"any_": [run_id]})
            try:
                self._client.read_flow_run(UUID(run_id))
                self._subflows[run_id] = [subflow.id for subflow in subflows]
            except ObjectNotFound:
                logger.warning("The run %s was deleted, so it is stopped.", run_id)
                kill_run(run_id)
                Path(claim.name).unlink(missing_ok=True)
                for subflow_id in known.get(run_id, ()):
                    with suppress(ObjectNotFound):
                        self._end(self._client.read_flow_run(subflow_id))

    def _sweep_claims(self, alive: set[str]) -> set[str]:
        """End the runs whose claim has lapsed; return those that are still claimed."""
        claimed = set()
        for path in self._folder.glob("*.claim"):
            run_id = path.name.partition(".")[0]
            if run_id in alive:
                continue
            # Another `serve` may have swept it, or the run may be another server's.
            with suppress(FileNotFoundError, ObjectNotFound), path.open("r+") as claim:
                try:
                    fcntl.flock(claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    claimed.add(run_id)
                    continue
                run = self._client.read_flow_run(UUID(run_id))
                with _surviving_refusal(run):
                    if path.name == _claim_name(run):
                        self._end(run)
                    path.unlink()
        return claimed

    def _is_silent(self, run: FlowRun, heard: dict[UUID, float]) -> bool:
        about = EventResourceFilter(id=[f"prefect.flow-run.{run.id}"])
        events = self._client.read_events(EventFilter(resource=about), limit=1).events
        if not events:  # the server does not keep them, so silence says nothing
            return False
        since = self._last_heard[events[0].id] = heard.get(events[0].id, time.monotonic())
        return time.monotonic() - since > self._silent_seconds

    def _end(self, run: FlowRun) -> None:
        """The run, with the subflows and tasks that it left unfinished."""
        is_cancelled = run.state_type in (StateType.CANCELLING, StateType.CANCELLED)
        if not (is_cancelled or run.state_type in (*UNFINISHED, StateType.CRASHED)):
            return
        drop_lost_slot(self._client, run)
        ended: Any = Cancelled if is_cancelled else Crashed
        unfinished = in_states(*UNFINISHED)
        family = [run, *flow_runs(self._client, parent_flow_run_id={"any_": [run.id]})]
        for task in read_all(
            self._client.read_task_runs,
            flow_run_filter=FlowRunFilter.model_validate({"id": {"any_": [r.id for r in family]}}),
            task_run_filter=TaskRunFilter(**unfinished),
        ):
            self._client.set_task_run_state(task.id, ended(message=_MESSAGE), force=True)
        for member in reversed(family):
            if member.state_type in UNFINISHED:
                self._client.set_flow_run_state(member.id, ended(message=_MESSAGE))

    @contextmanager
    def _surviving_outages(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._last_heard = {}  # the other machines could not be heard either
            logger.warning(
                "Could not check for dead runs: %s", describe(error).split(" for url")[0]
            )


@contextmanager
def _surviving_refusal(run: FlowRun) -> Iterator[None]:
    """One run must not hold up the others. It may also be deleted while it is looked at."""
    try:
        with suppress(ObjectNotFound):
            yield
    except PrefectHTTPStatusError:
        logger.warning(
            "The server would not end the dead run %s. It will be asked again.", run.name
        )


def _claim_name(run: FlowRun) -> str:
    """A retry keeps the run's id, and must not be taken for the attempt that died."""
    attempt = run.run_count + (run.state_type == StateType.PENDING)
    return f"{run.id}.{attempt}.claim"
