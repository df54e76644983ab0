"""docker-compose.yml's services as plain processes, with its own commands and settings.

Only what a container would give them changes: host names, ports and folders.
"""

import itertools
import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import yaml
from support import ROOT

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
PATH = os.pathsep.join(
    [
        str(Path(sys.executable).parent),
        str(ROOT / ".tools/bin"),
        os.environ["PATH"],
        *map(str, Path("/usr/lib/postgresql").glob("*/bin")),
    ]
)
# The model cache stays the one that the other tests have filled.
OF_THE_MACHINE = ("EXONYM_CACHE", "HF_HOME", "NUMBA_CACHE_DIR")
_taken = set()


def missing_programs(*names):
    return [name for name in names if not shutil.which(name, path=PATH)]


def free_port():
    """Under the ephemeral range, and free 10,000 higher too, where SeaweedFS puts gRPC."""
    while True:
        port = 12_000 + secrets.randbelow(8000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            socket.create_server(("127.0.0.1", port + 10_000)).close()
            if port not in _taken:
                _taken.add(port)
                return port


def until(condition, seconds=120, pause=0.1):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(pause)
    return result


def login_of(home):
    """What the server that `serve` starts in this PREFECT_HOME asks for."""
    return (home / "password").read_text().strip()


def auth_of(home):
    return tuple(login_of(home).split(":"))


def prefect_records(api):
    """Everything that the server shows of its deployments and runs."""
    pages = []
    for kind in ("deployments", "block_documents", "flow_runs", "task_runs", "logs", "artifacts"):
        for offset in itertools.count(0, 200):
            page = api.post(f"/{kind}/filter", json={"limit": 200, "offset": offset})
            if not page.raise_for_status().json():
                break
            pages.append(page.content)
    return b"".join(pages)


class Stack:
    def __init__(self):
        # PostgreSQL refuses root, and its user must be able to reach the folder.
        self.folder = Path(tempfile.mkdtemp(prefix="exonym-stack-"))
        self.folder.chmod(0o755)
        self.secrets = {
            name: secrets.token_hex(8)
            for name in re.findall(r"^(\w+)=", (ROOT / ".env.example").read_text(), re.M)
        }
        self.ports = {
            port: str(free_port())
            for port in ("5432", "8333", "8334", "4200", "8786", "8787", "8070")
        }
        self.weed_ports = [f"-{part}.port={free_port()}" for part in ("master", "volume", "filer")]
        self.processes = {}

    def localised(self, text, ports=None):
        text = re.sub(r"\b(postgres|s3|prefect|scheduler):(?=\d{4}\b)", "127.0.0.1:", str(text))
        text = re.sub(r"\b\d{4}\b", lambda m: (self.ports | (ports or {})).get(m[0], m[0]), text)
        text = re.sub(r"(^|=)/(cache|data)", rf"\1{self.folder}/\2", text)
        text = re.sub(r"\$\{(\w+):\?[^}]*\}", lambda m: self.secrets[m[1]], text)
        return text.replace("0.0.0.0", "127.0.0.1")

    def settings(self, service):
        given = SERVICES[service].get("environment", {})
        return {k: self.localised(v) for k, v in given.items() if k not in OF_THE_MACHINE}

    def start(self, service, name=None, env=None):
        ports = {"8790": str(free_port())}
        command = [self.localised(part, ports) for part in SERVICES[service].get("command", [])]
        options = {"env": os.environ | {"PATH": PATH} | self.settings(service) | (env or {})}
        if service == "postgres":
            options |= {"user": "nobody"} if os.geteuid() == 0 else {}
            command = self._prepare_postgres(options)
        elif service == "seaweedfs":
            (self.folder / "data").mkdir(exist_ok=True)
            command = ["weed", *command, *self.weed_ports]
        with (self.folder / f"{name or service}.log").open("ab") as log:
            self.processes[name or service] = subprocess.Popen(
                command,
                stdout=log,
                stderr=log,
                start_new_session=True,
                cwd=self.folder if service == "postgres" else ROOT,
                **options,
            )
        check = SERVICES[service].get("healthcheck", {}).get("test")
        process = self.processes[name or service]

        def is_ready():
            assert not process.poll(), self.log(name or service)
            if service == "s3":
                return psutil.Process(process.pid).net_connections()
            if not check:
                return process.returncode == 0
            test = [self.localised(part, ports) for part in check[1:]]
            return not subprocess.run(test, env=options["env"], capture_output=True).returncode

        return lambda: until(is_ready, pause=0.3)

    def _prepare_postgres(self, options):
        """What the image's entry point does."""
        settings, home = self.settings("postgres"), self.folder / "postgres"
        home.mkdir()
        (home / "password").write_text(settings["POSTGRES_PASSWORD"])
        if "user" in options:
            shutil.chown(home, options["user"])
        user, data = settings["POSTGRES_USER"], ["-D", str(home / "data")]
        quiet = {"check": True, "capture_output": True, "cwd": home, **options}
        login = ["-U", user, "-A", "scram-sha-256", f"--pwfile={home}/password"]
        subprocess.run(["initdb", *data, *login, "-E", "UTF8", "--no-sync"], **quiet)
        create = f"CREATE DATABASE {user}\n".encode()
        subprocess.run(["postgres", "--single", *data, "postgres"], input=create, **quiet)
        return ["postgres", *data, "-F", "-h", "127.0.0.1", "-p", self.ports["5432"], "-k", ""]

    def log(self, name):
        return (self.folder / f"{name}.log").read_text(errors="replace")[-3000:]

    def stop(self, name, how=signal.SIGKILL):
        process = self.processes.pop(name)
        family = (
            psutil.Process(process.pid).children(recursive=True) if process.poll() is None else []
        )
        process.send_signal(how)
        process.wait(60)
        for child in family:
            with suppress(psutil.Error):
                child.kill()

    def close(self):
        for name in reversed(list(self.processes)):
            self.stop(name, signal.SIGQUIT if name == "postgres" else signal.SIGKILL)
        shutil.rmtree(self.folder, ignore_errors=True)
