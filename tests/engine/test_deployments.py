import os
import re
import signal
import subprocess
import sys

import httpx
from browser import keep_picture, page_in_chromium
from playwright.sync_api import expect
from stack import PATH, SERVICES, prefect_records, until
from support import GOLD, NEWS, ROOT, computed, exonym, record, start, survivors


def state_of(api, run_id):
    return api.get(f"/flow_runs/{run_id}").json()["state_name"]


def test_the_compose_file_is_valid_and_closed(needs):
    needs("docker-compose")
    command = ["docker-compose", "--env-file", ".env.example", "config", "--quiet"]
    options = {"cwd": ROOT, "capture_output": True, "text": True}
    unset = subprocess.run(command, env={"PATH": PATH}, **options)
    assert "set it in .env" in unset.stderr
    names = re.findall(r"^(\w+)=$", (ROOT / ".env.example").read_text(), re.M)
    subprocess.run(command, env={"PATH": PATH} | dict.fromkeys(names, "x"), check=True, **options)
    assert all(p.startswith("127.0.0.1:") for s in SERVICES.values() for p in s.get("ports", ()))
    # These have ports that ask for no key.
    binds = [part for part in SERVICES["seaweedfs"]["command"] if "ip.bind" in part]
    assert binds == ["-ip.bind=127.0.0.1"]
    assert SERVICES["scheduler"]["networks"] == ["dask"]


def test_the_servers_ask_for_their_passwords(stack):
    assert httpx.post(f"{stack.driver['PREFECT_API_URL']}/flows/filter").status_code == 401
    assert httpx.get(f"{stack.driver['AWS_ENDPOINT_URL']}/exonym").status_code == 403


def test_a_run_from_the_form_fails_on_one_shard_and_is_retried(stack, api, site, faults):
    stack.start("runner")()
    deployment = api.get("/deployments/name/mine/en-ru").json()
    assert deployment["global_concurrency_limit"]["limit"] == 1
    assert all(
        f["description"] for f in deployment["parameter_openapi_schema"]["properties"].values()
    )
    # The form starts from the deployment's values; small shards give it one to fail on.
    parameters = deployment["parameters"] | {"settings": site.settings, "max_pairs": 30}
    api.patch(
        f"/deployments/{deployment['id']}", json={"parameters": parameters}
    ).raise_for_status()
    faults.set("fail", "align-lexical en-ru 2/")
    home = stack.driver["PREFECT_API_URL"].removesuffix("/api") + "/v2"
    with page_in_chromium() as page:
        page.goto(f"{home}/login")
        page.locator("input").fill(stack.driver["PREFECT_API_AUTH_STRING"])
        page.keyboard.press("Enter")
        page.wait_for_url("**/dashboard*")
        page.goto(f"{home}/deployments/deployment/{deployment['id']}/run")
        expect(page.get_by_text("Language codes, such as ru")).to_be_visible(timeout=30_000)
        page.get_by_text("s3://exonym/out").fill("ftp://ann:hush@127.0.0.1/out")
        page.get_by_role("button", name="Submit").click()
        expect(page.get_by_text("Put a URL with a password").first).to_be_visible(timeout=30_000)
        assert "hush" not in api.post("/flow_runs/filter").text
        page.reload()
        page.get_by_text("s3://exonym/out").fill(site.out)
        keep_picture(page, "form")
        page.get_by_role("button", name="Submit").click()
        own = {"deployments": {"id": {"any_": [deployment["id"]]}}}
        runs = until(
            lambda: [
                r for r in api.post("/flow_runs/filter", json=own).json() if not r["auto_scheduled"]
            ]
        )
        run_id = runs[0]["id"]
        page.goto("about:blank")  # drawing a live run would take a whole core
        until(lambda: state_of(api, run_id) == "Failed", 240, pause=1)
        page.goto(f"{home}/runs/flow-run/{run_id}")
        page.get_by_role("combobox", name="log sort order").click()  # only a screenful is drawn
        page.get_by_role("option", name="Newest to oldest").click()
        expect(page.get_by_text(re.compile(r"en-ru 2/\d+ \(sample.ru, lines")).first).to_be_visible(
            timeout=30_000
        )
        keep_picture(page, "failed")
        before = site.manifests()
        faults.lift()
        page.locator("main button[aria-haspopup=menu]").first.click()
        page.get_by_role("menuitem", name="Retry").click()
        page.get_by_role("alertdialog").or_(page.get_by_role("dialog")).get_by_role(
            "button", name="Retry"
        ).click()
        until(lambda: state_of(api, run_id) != "Failed")
        page.goto("about:blank")
        until(lambda: state_of(api, run_id) == "Completed", 240, pause=1)
        page.goto(f"{home}/runs/flow-run/{run_id}")
        expect(page.get_by_text("Completed").first).to_be_visible(timeout=30_000)
        keep_picture(page, "retried")
        own = {"artifacts": {"key": {"any_": ["summary"]}}, "sort": "CREATED_DESC"}
        summary = api.post("/artifacts/filter", json=own).json()[0]
        page.goto(f"{home}/artifacts/artifact/{summary['id']}")
        expect(page.get_by_role("cell", name="Лиссабон")).to_be_visible(timeout=30_000)
        keep_picture(page, "summary")
    assert before.items() <= site.manifests().items()
    assert computed(site.record())["align-lexical"] == 1
    assert not {"first-pass", "tag", "fit-lexical"} & set(computed(site.record()))
    cached = {"task_runs": {"state": {"name": {"any_": ["Cached"]}}, "tags": {"all_": ["en-ru"]}}}
    tasks = api.post("/task_runs/filter", json=cached).json()
    assert any(task["name"].startswith("align-lexical en-ru 1/") for task in tasks)
    logs = api.post("/logs/filter", json={"logs": {"level": {"ge_": 40}}}).json()
    assert any("the test broke this shard" in entry["message"] for entry in logs)
    stack.stop("runner")


def test_serve_starts_a_server_and_a_schedule_fires_for_its_own_language(out, tmp_path):
    before = {code: record(out, code)["finished"] for code in ("ru", "zh")}
    (tmp_path / "schedules.toml").write_text(
        f'out = "out"\ncorpora = ["{NEWS}"]\ngold = "{GOLD}"\n'
        '[languages.rus]\ncron = "* * * * * */10"\n[languages.zh]\ncron = "0 3 29 2 *"\n'
    )
    settings = {
        "PREFECT_HOME": str(tmp_path),
        "PREFECT_SERVER_SERVICES_SCHEDULER_LOOP_SECONDS": "2",
    }
    with (tmp_path / "log").open("w") as log:
        server = start("serve", tmp_path / "schedules.toml", "--port", 0, env=settings, stderr=log)
    try:
        assert server.stdout.readline() == "Serving en-ru, en-zh, on-demand.\n"
        page = httpx.get(server.stdout.readline().split()[-1], follow_redirects=True)
        assert "Prefect" in page.text
        until(lambda: record(out, "ru")["finished"] != before["ru"])
        assert computed(record(out, "ru")) == {}
        assert record(out, "zh")["finished"] == before["zh"]
    finally:
        server.send_signal(signal.SIGTERM)
        server.communicate(timeout=30)
    until(lambda: not survivors(server), seconds=5)


def test_the_same_file_registers_on_a_work_pool_whose_worker_finds_the_credentials(
    stack, api, tmp_path, watched_site
):
    url = f"http://hush:${{OWN}}@{watched_site.host}/fi.tsv"
    (tmp_path / "s.toml").write_text(f'[languages.fi]\ncorpora = ["{url}"]\ncron = "0 3 29 2 *"\n')
    api.post("/work_pools/", json={"name": "miners", "type": "process"}).raise_for_status()
    exonym("serve", tmp_path / "s.toml", "--work-pool", "miners", env=stack.driver)
    deployment = api.get("/deployments/name/mine/en-fi").json()
    assert (deployment["work_pool_name"], deployment["parameters"]["languages"]) == (
        "miners",
        ["fi"],
    )
    assert deployment["schedules"][0]["schedule"]["cron"] == "0 3 29 2 *"

    run = api.post(f"/deployments/{deployment['id']}/create_flow_run", json={}).json()["id"]
    worker = [sys.executable, "-m", "prefect", "worker", "start", "--pool", "miners", "--run-once"]
    login = {name: value for name, value in stack.driver.items() if name.startswith("PREFECT_API")}
    env = os.environ | login | {"PREFECT_HOME": str(tmp_path), "OWN": "hush2"}
    subprocess.run(worker, env=env, cwd=tmp_path, check=True, timeout=180)
    until(lambda: state_of(api, run) == "Failed", pause=0.5)
    assert ("/fi.tsv", "hush:hush2") in watched_site.asked
    assert b"hush" not in prefect_records(api)
