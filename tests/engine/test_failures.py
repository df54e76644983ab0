import base64
import json
import os
import signal
import subprocess
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest
from in_process import mine
from stack import prefect_records, until
from support import (
    NEWS,
    computed,
    excerpts_of,
    lexicon,
    record,
    sample,
    start,
    survivors,
    without_networks,
    write_long_corpus,
)


def finish(process):
    _, errors = process.communicate(timeout=300)
    assert process.returncode == 0, errors
    assert "Traceback" not in errors


def rerun_redoes_nothing(site):
    """Finished artifacts stay as they are, and only the missing ones are computed."""
    before = site.manifests()
    site.mine_in_process()
    after = site.manifests()
    assert before.items() <= after.items()
    assert sum(computed(site.record()).values()) <= len(after) - len(before)
    return site.lexicon()


def test_the_driver_killed_at_several_stages_and_then_appended_text(site, faults):
    site.options = []
    site.mine_in_process()
    earlier, old = site.lexicon(), site.manifests()
    site.write(50)
    for stage in ("first-pass", "align-lexical", "publish"):
        faults.set("hold", stage)
        run = site.start()
        faults.held_worker()
        if stage == "first-pass":
            assert "in progress" in site.command("clean", status=1).err
        run.kill()
        run.communicate()
        faults.lift()
        assert site.lexicon() == earlier
    assert "interrupted" in site.command("status").out
    site.command("clean")
    assert len(rerun_redoes_nothing(site)) > len(earlier)
    assert set(computed(site.record())) <= {"publish", "fit-names", "report"}
    new = {path: json.loads(text) for path, text in site.manifests().items() if path not in old}
    tagged = sum(m["facts"]["sentences"] for p, m in new.items() if "manifests/first-pass/" in p)
    assert tagged == len(excerpts_of(sample("en")[:50]) - excerpts_of(sample("en")[:30])) > 0
    encoded = sum(m["facts"]["sentences"] for p, m in new.items() if "manifests/encode/" in p)
    assert 0 < encoded <= 20
    assert site.record()["changes"]["added"] > 0


def test_s3_stopped_and_started_again_and_then_a_worker_killed_in_mid_shard(site, faults, stack):
    site.settings.append("resources.retry_seconds=[2, 2, 4, 4, 8, 8, 8, 8]")
    faults.set("hold", "align-lexical en-ru 2/")
    run = site.start()
    faults.held_worker()
    before_outage = site.manifests()
    stack.stop("seaweedfs")
    faults.lift()  # the task tries to commit seconds before S3 is back
    faults.set("hold", "project en-ru 2/")
    stack.start("seaweedfs")()

    worker = faults.held_worker()
    before_kill = site.manifests()
    os.kill(worker, signal.SIGKILL)
    faults.lift()
    finish(run)
    assert before_outage.items() <= before_kill.items() <= site.manifests().items()
    assert b"Lisbon" in site.lexicon()


def test_two_runs_at_once_then_a_truncated_artifact(site):
    for run in [site.start(), site.start()]:
        finish(run)
    whole = site.lexicon()
    manifest = next(text for path, text in site.manifests().items() if "/align-phonetic/" in path)
    name = json.loads(manifest)["files"]["cell_scores"]["name"]
    path = f"{site.out}/artifacts/data/{name[:2]}/{name}"
    site.s3.pipe(path, site.s3.cat(path)[:50])
    site.mine_in_process()
    assert computed(site.record()) == {"align-phonetic": 1}
    assert site.lexicon() == whole


def test_a_failed_shard_is_named_and_spares_the_other_language(site, faults):
    site.write(30, ["ru", "zh"])
    faults.set("fail", "align-lexical en-ru 2/")
    assert "align-lexical en-ru 2/" in site.mine(status=1).err
    report = json.loads(site.command("status", "--json").out)
    assert (report["ru"]["state"], report["zh"]["state"]) == ("failed", "ok")
    (problem,) = report["ru"]["problems"]
    assert "(news.ru, lines " in problem
    faults.lift()
    rerun_redoes_nothing(site)
    assert (computed(site.record())["align-lexical"], computed(site.record("zh"))) == (1, {})


@pytest.fixture
def private_corpus():
    """A URL on loopback that opens only with its password and its key, and those two."""
    password, key = uuid.uuid4().hex, uuid.uuid4().hex
    login = "Basic " + base64.b64encode(f"ann:{password}".encode()).decode()
    pairs = zip(sample("en")[:30], sample("ru")[:30], strict=True)
    body = "".join(f"{en}\t{ru}\n" for en, ru in pairs).encode()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            is_known = self.headers["Authorization"] == login and self.path.endswith(key)
            self.send_response(200 if is_known else 401)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body * (self.command == "GET"))

        do_HEAD = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield (
            f"http://ann:{password}@127.0.0.1:{server.server_port}/en-ru.tsv?key={key}",
            {"password": password, "key": key},
        )
        server.shutdown()


def test_no_secret_reaches_the_results_the_logs_or_prefect(
    site, faults, stack, api, private_corpus
):
    site.corpus, in_url = private_corpus
    faults.set("fail", "ingest en-ru")
    failed = site.mine(status=1)
    assert "the test broke this shard" in failed.err
    written = site.s3.cat(site.s3.find(site.out))  # the next run removes the note of the failure
    faults.lift()
    runs = [failed, site.mine()]
    assert b"Lisbon" in site.lexicon()
    files = [*written.values(), *site.s3.cat(site.s3.find(site.out)).values()]
    places = {
        "results": b"".join(files),
        "terminal": "".join(run.out + run.err for run in runs).encode(),
        "logs": b"".join(path.read_bytes() for path in stack.folder.glob("*.log")),
        "Prefect": prefect_records(api),
    }
    secrets = stack.secrets | in_url
    for place, text in places.items():
        leaked = {name for name, secret in secrets.items() if secret.encode() in text}
        if place == "logs":  # they name no task, and SeaweedFS logs its own user's name
            assert text and leaked <= {"S3_ACCESS_KEY"}
        else:
            assert b"ingest en-ru en-ru" in text and not leaked, place


def test_workers_that_cannot_do_the_work_are_refused(site, stack, dask, tmp_path):
    def blind(folder):
        from exonym.store import files

        files.plain_locate = getattr(files, "plain_locate", files.locate)
        files.locate = lambda url: files.plain_locate(url.replace(folder, "/elsewhere"))

    def claim(claimed):
        from distributed import versions

        versions.plain = getattr(versions, "plain", versions.get_package_info)
        versions.get_package_info = lambda packages: versions.plain(packages) | claimed

    dask.run(blind, str(tmp_path))
    assert f"cannot see {tmp_path}." in site.mine_in_process("--out", tmp_path, status=2).err
    dask.run(claim, {"exonym": "0.0.1"})
    try:
        assert "has exonym 0.0.1" in site.mine_in_process(status=2).err
    finally:
        dask.run(claim, {})


def test_a_full_disk(mined, tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", disk]).returncode:
        pytest.skip("mounting a small file system needs root")
    try:
        assert psutil.disk_usage(disk).total <= 8 * 2**20  # never fill a real disk
        subprocess.run(["cp", "-a", mined.folder, disk / "out"], check=True)
        earlier = lexicon(disk / "out", "ru")
        (disk / "ballast").write_bytes(bytes(psutil.disk_usage(disk).free - 40_000))
        arguments = (NEWS, "--lang", "ru", "--out", disk / "out", "--set", "lexical.stem=4")
        assert "No space left on device" in mine(*arguments, status=1).err
        assert lexicon(disk / "out", "ru") == earlier
        (disk / "ballast").unlink()
        mine(*arguments)
        assert "first-pass" not in computed(record(disk / "out", "ru"))
        assert len(lexicon(disk / "out", "ru")) > 70
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_ends_the_run_and_eflomal(how, tmp_path):
    corpus, options = write_long_corpus(tmp_path / "long"), without_networks(tmp_path)
    run = start("mine", corpus, "--out", tmp_path / "out", "--workers", 1, *options)
    until(
        lambda: (
            run.poll() is not None or any("eflomal" in p.info["cmdline"][0] for p in survivors(run))
        )
    )
    run.send_signal(how)
    _, errors = run.communicate(timeout=10)
    assert "Traceback" not in errors
    assert run.returncode == (-how if how == signal.SIGKILL else 130)
    until(lambda: not survivors(run), seconds=5 * (how == signal.SIGKILL))
