"""What Prefect shows of runs that are typed in its form, fail, are retried or are cancelled."""

import os
import signal
import subprocess
import sys

import httpx
import pytest
from stack import auth_of, login_of, prefect_records, until
from support import GOLD, sample, start, write_corpus, write_long_corpus, write_names

from exonym.engine.prefect.credentials import with_credential
from exonym.errors import InputError

ENDED = ("Completed", "Failed", "Cancelled", "Crashed")


class Server:
    def __init__(self, api, home):
        self.api, self.console, self.out = api, home / "console", home / "out"
        self.home, self.login, self.names = home, login_of(home), write_names(home)

    def deployment(self, name):
        return self.api.get(f"/deployments/name/mine/{name}").json()

    def post_form(self, deployment, **form):
        path = f"/deployments/{self.deployment(deployment)['id']}/create_flow_run"
        return self.api.post(path, json=form)

    def submit(self, corpus, out):
        """A run that loads no network."""
        given = {"corpora": [str(corpus)], "out": str(out), "profile": "fast", "workers": 1}
        given |= {"names": str(self.names), "settings": ["tagger.backend=list"]}
        return self.post_form("on-demand", parameters=given).raise_for_status().json()["id"]

    def set_state(self, run, kind):
        change = {"state": {"type": kind}, "force": True}
        self.api.post(f"/flow_runs/{run}/set_state", json=change).raise_for_status()

    def ending(self, run):
        def ended():
            state = self.api.get(f"/flow_runs/{run}").json()["state"]
            return state["name"] in ENDED and (state["name"], state["message"])

        return until(ended, 300, pause=0.5)

    def find(self, kind, **filters):
        return self.api.post(f"/{kind}/filter", json=filters).raise_for_status().json()

    def languages(self, run):
        return self.find("flow_runs", flow_runs={"parent_flow_run_id": {"any_": [run]}})

    def tasks(self, run):
        return self.find("task_runs", flow_runs={"id": {"any_": [run]}})

    def log(self, run):
        """The whole log, which arrives after the state."""

        def whole():
            lines = self.find("logs", logs={"flow_run_id": {"any_": [run]}})
            own = [line["message"] for line in lines if not line["task_run_id"]]
            return any("Finished in state" in text for text in own) and lines

        return until(whole, pause=0.5)

    def errors(self, run):
        return [line["message"] for line in self.log(run) if line["level"] >= 40]


@pytest.fixture(scope="module")
def server(tmp_path_factory, watched_site):
    home = tmp_path_factory.mktemp("prefect")
    (home / "s.toml").write_text(
        f'out = "out"\nruns_at_once = 4\ngold = "{GOLD}"\n'
        f'[languages.ru]\ncorpora = ["http://u:${{TOKEN}}@{watched_site.host}/ru.tsv"]'
    )
    with (home / "console").open("w") as console:
        settings = {"PREFECT_HOME": str(home), "TOKEN": "hush"}
        process = start("serve", home / "s.toml", "--port", 0, env=settings, stderr=console)
    try:
        address = next(line for line in process.stdout if "http://" in line).split()[-1]
        with httpx.Client(base_url=f"{address}/api", auth=auth_of(home), timeout=30) as api:
            yield Server(api, home)
    finally:
        process.send_signal(signal.SIGTERM)
        process.communicate(timeout=60)


def uneven(folder):
    """Planning is content with one sound language, so a task finds the other's fault."""
    en, ar, ru = (sample(code)[:12] for code in ("en", "ar", "ru"))
    return write_corpus(folder / "uneven", en=en, ar=ar, ru=ru[:-1])


def test_the_form_is_tidied_and_reaches_only_the_credentials_of_the_file(server, watched_site):
    [reference] = server.deployment("en-ru")["parameters"]["corpora"]
    untidy = {
        "corpora": ["\n", f" {reference}\n"],
        "languages": ["ru\n", ""],
        "profile": "fast\n",
        "settings": [" "],
        "cluster": "\n",
    }
    refused = {"corpora": ["http://u:refused@127.0.0.1/a.tsv"]}
    assert server.post_form("on-demand", parameters=refused).status_code == 409
    assert not any(b"u:refused" in p.read_bytes() for p in server.home.glob("prefect.db*"))
    unchecked = {"corpora": [f"http://hush:${{TOKEN}}@{watched_site.host}/a.tsv"]}
    answers = [
        server.post_form("en-ru", name="my {run}", parameters=untidy),
        server.post_form("on-demand", parameters={"corpora": [reference.replace("ru.", "moved.")]}),
        server.post_form("on-demand", parameters=unchecked, enforce_parameter_schema=False),
    ]
    runs = [answer.json()["id"] for answer in answers]
    assert [server.ending(run)[0] for run in runs] == ["Failed"] * 3
    named, moved, typed = (server.api.get(f"/flow_runs/{run}").json() for run in runs)
    assert named["name"] == "my {run}"
    assert ("/ru.tsv", "u:hush") in watched_site.asked
    assert moved["state"]["message"].startswith("No credential is kept")
    assert {login for path, login in watched_site.asked if "ru." not in path} == {"hush:${TOKEN}"}
    assert b"hush" not in prefect_records(server.api) + server.console.read_bytes()
    with pytest.raises(InputError, match="start a new run"):
        with_credential(typed["parameters"]["corpora"][0])


def test_bad_input_in_planning_is_one_sentence(server, tmp_path):
    run = server.submit("opus:Tatoeba", tmp_path / "out")
    name, message = server.ending(run)
    assert name == "Failed"
    assert message.startswith("opus:Tatoeba needs the field languages,")
    assert server.errors(run) == [message]
    assert "exonym.errors.InputError" not in server.console.read_text()


def test_bad_input_in_a_task_is_one_sentence_and_a_retry_replaces_the_summary(server, tmp_path):
    corpus = uneven(tmp_path)
    run = server.submit(corpus, server.out)
    name, message = server.ending(run)
    sentence = message.removeprefix("en-ru: ")
    assert (name, message) == ("Failed", f"en-ru: {sentence}")
    assert sentence.startswith("news.en has 12 lines but news.ru has 11;")
    assert [sentence in line and "\n" not in line for line in server.errors(run)] == [True, True]
    until(lambda: sentence in [task["state"]["message"] for task in server.tasks(run)], 30)

    write_corpus(corpus, ru=sample("ru")[:12])
    server.set_state(run, "SCHEDULED")
    assert server.ending(run)[0] == "Completed"
    artifacts = server.find("artifacts", artifacts={"flow_run_id": {"any_": [run]}})
    assert sorted(artifact["type"] for artifact in artifacts) == ["markdown", "progress"]
    assert any("ru/report.html" in str(artifact["data"]) for artifact in artifacts)
    (language,) = (found for found in server.languages(run) if found["name"] == "en-ru")
    lines = [line["message"] for line in server.log(language["id"])]
    assert all("en-ru" in line for line in lines)
    assert any(line.startswith("align-lexical en-ru 1/1: Finished") for line in lines)


def test_a_cancelled_run_has_cancelled_languages_and_tasks(server, tmp_path):
    run = server.submit(write_long_corpus(tmp_path / "long"), tmp_path / "out")
    (language,) = (found["id"] for found in until(lambda: server.languages(run), 300, pause=0.5))
    until(lambda: any("lexical" in task["name"] for task in server.tasks(language)), 300, pause=0.5)
    server.set_state(run, "CANCELLING")
    assert server.ending(run)[0] == "Cancelled"
    assert server.ending(language) == ("Cancelled", "The run was stopped.")

    def task_states():
        states = {task["state_name"] for task in server.tasks(language)}
        return states.isdisjoint({"Pending", "Running"}) and states

    assert until(task_states, 30) - {"Completed", "Cached"} == {"Cancelled"}
    assert not any("Traceback" in line for line in server.errors(language))


IN_A_LOOP = """
import asyncio, sys, exonym

async def main():
    unused = {"semantic.model": "https://reader:hunter2@127.0.0.1/encoder"}
    corpus, out, names = sys.argv[1:]
    overrides = unused | {"tagger.backend": "list"}
    try:
        exonym.mine(corpus, out=out, names=names, profile="fast", overrides=overrides, workers=1)
    except exonym.MiningError as error:
        print(error.results["ru"].bad_input, repr(error) == f"MiningError({str(error)!r})")
    await asyncio.sleep(0)

asyncio.run(main())
"""


def test_mine_in_an_event_loop_raises_its_error_and_shows_no_credential(server, tmp_path):
    call = subprocess.run(
        [sys.executable, "-c", IN_A_LOOP, uneven(tmp_path), server.out, server.names],
        env=os.environ
        | {
            "PREFECT_API_URL": str(server.api.base_url).rstrip("/"),
            "PREFECT_API_AUTH_STRING": server.login,
        },
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert call.stdout == "True True\n", call.stderr
    assert "never awaited" not in call.stderr
    assert "Traceback" not in call.stderr
    stored = str(server.find("flow_runs"))
    assert "127.0.0.1/encoder" in stored
    assert "hunter2" not in stored
