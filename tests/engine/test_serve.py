"""`exonym serve` across restarts. Runs are held on a corpus URL that never answers."""

import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
from prefect import get_client
from prefect.settings import PREFECT_API_AUTH_STRING, PREFECT_API_URL, temporary_settings
from prefect.states import Pending, Running
from stack import login_of, until
from support import exonym, start, survivors

from exonym.config.schedules import read_schedules
from exonym.engine.prefect.dead_runs import DeadRuns
from exonym.engine.prefect.deleted import fail_unserved
from exonym.engine.prefect.reconciling import (
    drop_missed_runs,
    from_file,
    refuse_taken_languages,
    remove_unlisted,
)
from exonym.engine.prefect.run_processes import runs_on_this_machine
from exonym.errors import InputError
from exonym.flows.deployments import deployments_of

NEVER = 'cron = "0 3 29 2 *"'
# With these, as in any clone with a remote, Prefect would name the commit as the version.
IN_A_CLONE = {"GITHUB_SHA": "0" * 40, "GITHUB_REF_NAME": "main", "GITHUB_REPOSITORY": "a/b"}


class Operator:
    def __init__(self, folder, corpus, exits):
        self.folder, self.corpus, self.exits = folder, corpus, exits

    def write(self, languages, name="schedules"):
        path = self.folder / f"{name}.toml"
        tables = "".join(f"[languages.{code}]\n{keys}\n" for code, keys in languages.items())
        path.write_text(f'profile = "fast"\ncorpora = ["{self.corpus}"]\n{tables}')
        return path

    def serve(self, path, env=None):
        env = {"PREFECT_HOME": str(self.folder)} | (env or {})
        log = self.exits.enter_context((self.folder / "log").open("a"))
        server = start("serve", path, "--port", 0, env=env, stderr=log, start_new_session=True)
        self.exits.callback(lambda: [process.kill() for process in survivors(server)])
        assert server.stdout.readline().startswith("Serving"), (self.folder / "log").read_text()
        address = server.stdout.readline().split()[-1]
        login = env.get("PREFECT_API_AUTH_STRING") or login_of(self.folder)
        self.api = self.exits.enter_context(
            httpx.Client(base_url=f"{address}/api", auth=tuple(login.split(":")), timeout=60)
        )
        return server

    def post(self, path, **body):
        return self.api.post(path, json=body).raise_for_status().json()

    def deployments(self):
        return {found["name"]: found for found in self.post("/deployments/filter")}

    def submit(self, name):
        return self.post(f"/deployments/{self.deployments()[name]['id']}/create_flow_run")["id"]

    def state(self, run, kind="flow"):
        return self.api.get(f"/{kind}_runs/{run}").json()["state_type"]

    def wait(self, run, *states):
        until(lambda: self.state(run) in states, pause=0.5)

    def deploy(self, name, **fields):
        """A deployment of the flow, as another `serve` or an operator would have made it."""
        flow = self.post("/flows/", name="mine")["id"]
        fields = {"entrypoint": "exonym.flows.mine.mine", "tags": [name]} | fields
        return self.post("/deployments/", name=name, flow_id=flow, **fields)["id"]

    def hold_slot(self, client, deployment):
        """A run in progress on another machine, with a lease on its language's slot."""
        run = self.post(f"/deployments/{deployment}/create_flow_run")["id"]
        for state in (Pending(), Running()):
            client.set_flow_run_state(run, state)  # only Prefect's own client is given a lease
        return run


@pytest.fixture
def operator(tmp_path):
    with ExitStack() as exits:
        silent = exits.enter_context(socket.create_server(("127.0.0.1", 0)))
        corpus = f"http://127.0.0.1:{silent.getsockname()[1]}/news.en-ru.tsv"
        yield Operator(tmp_path, corpus, exits)


@pytest.fixture
def client(stack):
    outside = {key: stack.driver[key.name] for key in (PREFECT_API_URL, PREFECT_API_AUTH_STRING)}
    with temporary_settings(outside), get_client(sync_client=True) as client:
        yield client


def test_its_own_server_is_killed_during_a_run_and_restarted_on_an_edited_file(operator):
    server = operator.serve(operator.write({"ru": NEVER, "zh": NEVER}))
    kept = operator.folder / "password"
    assert server.stdout.readline() == f"Log in with the line in {kept}\n"
    assert operator.api.post("/deployments/filter", auth=None).status_code == 401
    private = [kept, operator.folder / "prefect.db", *operator.folder.glob("prefect.db-*")]
    assert {path.stat().st_mode & 0o777 for path in private} == {0o600}
    login = kept.read_text()
    operator.deploy("en-fi", version="file:/deleted.toml")
    operator.deploy("nightly")
    operator.deploy("en-de", entrypoint="theirs.mine")
    run = operator.submit("en-ru")

    # Each is a writer to the others, and httpx, like the UI, does not retry.
    with ThreadPoolExecutor(8) as threads:
        queued = list(threads.map(operator.submit, ["en-fi"] * 24))
    assert len(set(queued)) == 24

    operator.wait(run, "RUNNING")
    running = {"state": {"type": "RUNNING"}}
    task = operator.post("/task_runs/", flow_run_id=run, task_key="k", dynamic_key="0", **running)
    flow = operator.deployments()["en-ru"]["flow_id"]
    subflow = operator.post("/flow_runs/", flow_id=flow, parent_task_run_id=task["id"], **running)
    server.kill()
    until(lambda: not survivors(server), seconds=10)

    server = operator.serve(operator.write({"ru": ""}))
    deployments = operator.deployments()
    assert set(deployments) == {"en-ru", "on-demand", "nightly", "en-de"}
    assert deployments["en-ru"]["schedules"] == []
    waiting = {"state": {"type": {"any_": ["SCHEDULED"]}}}
    assert operator.post("/flow_runs/count", flow_runs=waiting) == 0
    assert operator.state(run) == operator.state(subflow["id"]) == "CRASHED"
    assert operator.state(task["id"], "task") == "CRASHED"
    assert kept.read_text() == login

    # A run is deleted in the UI, and then a deployment whose run is in progress.
    run = operator.submit("en-ru")
    operator.wait(run, "RUNNING")
    task = operator.post("/task_runs/", flow_run_id=run, task_key="k", dynamic_key="0", **running)
    subflow = operator.post("/flow_runs/", flow_id=flow, parent_task_run_id=task["id"], **running)
    time.sleep(5)  # `serve` looks at its runs every two seconds
    operator.api.delete(f"/flow_runs/{run}").raise_for_status()
    until(lambda: run not in runs_on_this_machine(), seconds=30)
    operator.wait(subflow["id"], "CRASHED")
    with socket.create_server(("127.0.0.1", 0)) as late:
        corpus = {"corpora": [f"http://127.0.0.1:{late.getsockname()[1]}/a.tsv"]}
        path = f"/deployments/{deployments['en-ru']['id']}"
        run = operator.post(f"{path}/create_flow_run", parameters=corpus)["id"]
        operator.wait(run, "RUNNING")
        operator.api.delete(path).raise_for_status()
    operator.wait(run, "FAILED")
    server.terminate()
    server.communicate(timeout=60)
    assert "Traceback" not in (operator.folder / "log").read_text()


def test_two_serves_share_an_outside_server(stack, client, operator):
    env = {name: value for name, value in stack.driver.items() if name.startswith("PREFECT_API")}
    env |= IN_A_CLONE
    first = operator.serve(operator.write({"et": "", "hy": ""}), env)
    run = operator.submit("en-et")
    operator.wait(run, "RUNNING")

    second = operator.serve(operator.write({"ta": ""}, "other"), env)
    assert {"en-et", "en-hy", "en-ta"} <= set(operator.deployments())
    assert operator.state(run) == "RUNNING"

    with pytest.raises(InputError, match=r"en-hy is being served from .*schedules\.toml"):
        refuse_taken_languages(client, operator.folder / "other.toml", ["en-hy"])

    first.kill()
    until(lambda: not survivors(first), seconds=10)
    refuse_taken_languages(client, operator.folder / "other.toml", ["en-hy"])
    other = operator.submit("en-ta")
    operator.wait(other, "RUNNING")
    os.killpg(second.pid, signal.SIGINT)  # Ctrl-C
    second.communicate(timeout=30)
    assert operator.state(run) == operator.state(other) == "CRASHED"
    for name in ("en-et", "en-ta"):
        assert operator.deployments()[name]["global_concurrency_limit"]["active_slots"] == 0
    until(lambda: not survivors(second), seconds=10)
    assert not any(operator.deployments()[name]["paused"] for name in ("en-ta", "on-demand"))

    # The first file, less a language, moves to a work pool.
    operator.post("/work_pools/", name="movers", type="process")
    operator.deploy("en-ko", version=operator.deployments()["en-et"]["version"])
    operator.deploy("en-ja", parameters={"out": "s3://theirs"})
    operator.api.post(f"/deployments/{operator.deployments()['en-et']['id']}/pause_deployment")
    moved = exonym("serve", operator.write({"et": NEVER}), "--work-pool", "movers", env=env)
    assert "Removed en-hy, en-ko," in moved.out
    deployments = operator.deployments()
    assert {"en-ta", "en-ja"} <= set(deployments)
    assert not {"en-hy", "en-ko"} & set(deployments)
    assert (deployments["en-et"]["work_pool_name"], deployments["en-et"]["paused"]) == (
        "movers",
        False,
    )
    for name in ("en-et", "en-ta", "en-ja", "on-demand"):
        operator.api.delete(f"/deployments/{deployments[name]['id']}").raise_for_status()


def test_a_removed_language_is_deleted_only_after_its_run(api, client, operator):
    operator.api = api
    path = operator.write({"sv": ""})
    listed = [from_file(each, path, None) for each in deployments_of(read_schedules(path))]
    yearly = [{"schedule": {"cron": "0 3 1 1 *"}}]
    lost = operator.deploy(
        "en-nb", version=listed[0].version, concurrency_limit=1, schedules=yearly
    )
    run, waiting = operator.hold_slot(client, lost), operator.submit("en-nb")
    client.update_flow_run(run, parameters={"corpora": ["a"]})

    assert remove_unlisted(client, listed, is_own_server=False) == ([], ["en-nb"])
    assert operator.deployments()["en-nb"]["schedules"] == []
    assert operator.state(waiting) == "CANCELLED"
    operator.post(f"/flow_runs/{run}/set_state", state={"type": "COMPLETED"})
    assert operator.state(run) == "COMPLETED"

    assert remove_unlisted(client, listed, is_own_server=False) == (["en-nb"], [])
    assert "en-nb" not in operator.deployments()

    kept = operator.deploy("en-sv", parameters={"corpora": ["a"]})
    served = operator.submit("en-sv")
    operator.post(f"/flow_runs/{run}/set_state", state={"type": "SCHEDULED"}, force=True)  # Retry
    fail_unserved(client, [])
    assert (operator.state(run), operator.state(served)) == ("FAILED", "SCHEDULED")
    api.delete(f"/deployments/{kept}").raise_for_status()


def test_one_missed_run_catches_up(api, client, operator):
    operator.api = api
    listed = list(deployments_of(read_schedules(operator.write({"da": ""}))))
    since = {"rrule": "DTSTART:20200101T000000\nRRULE:FREQ=SECONDLY;COUNT=3"}
    missed = operator.deploy("en-da", schedules=[{"schedule": since}])
    past = {"start_time": "2020-01-01T00:00:00Z", "end_time": "2020-01-01T00:00:02Z"}
    api.post(f"/deployments/{missed}/schedule", json=past).raise_for_status()
    own = {"deployment_id": {"any_": [missed]}, "expected_start_time": {"before_": "2020-02-01"}}
    by_hand = operator.submit("en-da")

    drop_missed_runs(client, listed)
    runs = operator.post("/flow_runs/filter", flow_runs=own, sort="EXPECTED_START_TIME_ASC")
    assert [run["state_type"] for run in runs] == ["CANCELLED", "CANCELLED", "SCHEDULED"]
    assert operator.state(by_hand) == "SCHEDULED"
    api.delete(f"/deployments/{missed}").raise_for_status()


def test_a_dead_run_is_ended_though_its_deployment_is_deleted(api, client, operator, monkeypatch):
    monkeypatch.setenv("EXONYM_CACHE", str(operator.folder))
    operator.api = api
    deleted, kept = (operator.deploy(name, concurrency_limit=1) for name in ("en-is", "en-fo"))
    stuck, dead = (operator.hold_slot(client, each) for each in (deleted, kept))
    watcher = DeadRuns(client)
    for run in (stuck, dead):
        (operator.folder / f"serving/{run}.1.claim").touch()
    api.delete(f"/deployments/{deleted}").raise_for_status()

    watcher.sweep()
    assert (operator.state(stuck), operator.state(dead)) == ("CRASHED", "CRASHED")
    assert not list(operator.folder.glob("serving/*"))
    api.delete(f"/deployments/{kept}").raise_for_status()


def test_a_run_on_another_machine_is_crashed_only_when_its_heartbeats_stop(api, client, operator):
    operator.api = api
    deployment = operator.deploy("en-zu")
    dead, alive = (
        operator.post(f"/deployments/{deployment}/create_flow_run", state={"type": "RUNNING"})["id"]
        for _ in range(2)
    )

    def beat(run):
        from prefect.events import Event

        resource = {"prefect.resource.id": f"prefect.flow-run.{run}"}
        event = Event(event="prefect.flow-run.heartbeat", resource=resource)
        api.post("/events", json=[event.model_dump(mode="json")]).raise_for_status()
        kept = {"id": {"id": [str(event.id)]}}
        return lambda: operator.post("/events/filter", filter=kept)["events"]

    watcher = DeadRuns(client, silent_seconds=1)
    for is_kept in [beat(dead), beat(alive)]:
        until(is_kept, pause=0.5)
    watcher.sweep()
    assert operator.state(dead) == "RUNNING"
    time.sleep(1)
    until(beat(alive), pause=0.5)
    watcher.sweep()
    assert (operator.state(dead), operator.state(alive)) == ("CRASHED", "RUNNING")
    api.delete(f"/deployments/{deployment}").raise_for_status()
