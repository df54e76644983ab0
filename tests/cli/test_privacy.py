"""A run tells nobody of itself. It is watched from outside, since native code connects too."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import closing

import httpx
import pytest
from support import ASCII, lexicon, sample, write_corpus

from exonym import fetch
from exonym.engine.prefect.server import PrefectServer
from exonym.store.home import cache_folder

# A network with nothing but loopback, so that nothing leaves even if this test fails.
ISOLATED = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


def as_a_user():
    """Without the tests' own opt-outs, and without CI, under which libraries keep quiet."""
    quiet = re.compile("TELEMETRY|ANALYTICS|DO_NOT_TRACK|OFFLINE|PROXY|^CI$|^PYTEST", re.I)
    return {name: value for name, value in os.environ.items() if not quiet.search(name)}


def test_whoever_imports_our_code_has_onnx_runtimes_telemetry_off_before_it_loads():
    """That is all that a user's own Dask worker does before it runs a task."""
    script = (
        "import exonym.neural.network, os, sys;"
        "print(os.environ['ORT_DISABLE_TELEMETRY'], 'onnxruntime' in sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", script], env=as_a_user(), text=True)
    assert said.split() == ["1", "False"]


def test_the_server_of_one_run_is_closed_to_other_users():
    with closing(PrefectServer()) as server:
        address, folder = server._child.address(), server._child.folder
        with httpx.Client(base_url=address, trust_env=False, timeout=60) as api:
            assert api.post("/flow_runs/filter").status_code == 401
            assert api.post("/flow_runs/filter", auth=tuple(server._password.split(":"))).is_success
        assert (folder / "prefect.db").exists()
        assert not folder.stat().st_mode & 0o077
        assert server._password not in str(server._child.process.args)


def test_a_run_connects_only_to_loopback_and_writes_no_device_id(tmp_path):
    """The same run shows that paths with accents work under an ASCII locale."""
    watchable = all(map(shutil.which, ("unshare", "ip", "strace")))
    if not (watchable and subprocess.run([*ISOLATED, "true"]).returncode == 0):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "needs strace, ip, and leave to make a network namespace"
        )
    fetch("fast")
    corpus = write_corpus(tmp_path / "cités", en=sample("en")[:6], ru=sample("ru")[:6])
    home, trace, out = tmp_path / "home", tmp_path / "trace", tmp_path / "résultat"
    home.mkdir()
    places = {"HOME": home, "XDG_CACHE_HOME": home, "EXONYM_CACHE": cache_folder("")}
    strace = [
        "strace",
        "-f",
        "--seccomp-bpf",
        "-s0",
        "-etrace=connect,sendto,sendmmsg",
        "-o",
        trace,
    ]
    mine = ["-m", "exonym", "mine", corpus, "--profile", "fast", "--workers", "1", "--out", out]
    run = subprocess.run(
        [*ISOLATED, *strace, sys.executable, *mine],
        env=as_a_user() | places | ASCII,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert run.returncode == 0 and "Traceback" not in run.stderr, run.stderr
    assert lexicon(out, "ru")

    peers = set(re.findall(r'sin6?_port=htons\((\d+)\)[^"]*"([^"]*)"', trace.read_text()))
    assert {host for _, host in peers} == {"127.0.0.1"}
    assert "53" not in {port for port, _ in peers}  # a name asked of a resolver on loopback
    written = [str(path.relative_to(home)) for path in home.rglob("*")]
    assert not [path for path in written if re.search("onnxruntime|deviceid", path, re.I)]
