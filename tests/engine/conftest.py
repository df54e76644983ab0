import base64
import json
import os
import uuid
from contextlib import closing
from types import SimpleNamespace

import httpx
import pytest
from in_process import command, without_servers
from loopback import serving
from stack import Stack, missing_programs, until
from support import exonym, sample, start, without_networks


def need(*programs):
    if missing := missing_programs(*programs):
        assert not os.environ.get("CI"), f"CI must install {missing}"
        pytest.skip(f"{', '.join(missing)} is not installed; .ci/run installs it")


@pytest.fixture(scope="package")
def needs():
    return need


@pytest.fixture(scope="module")
def watched_site():
    """A web server that notes who asks for what. It has no corpus, so that runs end early."""
    asked = set()

    def answer(request):
        login = request.headers.get("Authorization", "").removeprefix("Basic ")
        asked.add((request.path, base64.b64decode(login).decode()))
        return 404, b"", {}

    with serving(answer) as address:
        yield SimpleNamespace(host=address.removeprefix("http://"), asked=asked)


@pytest.fixture(scope="package")
def stack():
    need("weed", "socat", "postgres", "curl")
    with closing(Stack()) as stack:
        first = ["postgres", "s3", "seaweedfs", "scheduler", "models"]
        for wave in (first, ["prefect", "bucket", "worker"]):
            for wait in [stack.start(service) for service in wave]:
                wait()
        stack.start("worker", "worker-2")()
        stack.address = stack.localised("tcp://scheduler:8786")
        stack.driver = stack.settings("runner")
        yield stack


@pytest.fixture(scope="package")
def api(stack):
    login = tuple(stack.driver["PREFECT_API_AUTH_STRING"].split(":"))
    with httpx.Client(base_url=stack.driver["PREFECT_API_URL"], auth=login, timeout=30) as client:
        yield client


@pytest.fixture(scope="package")
def dask(stack):
    from distributed import Client

    with Client(stack.address, set_as_default=False) as client:
        yield client


@pytest.fixture
def faults(dask, tmp_path):
    """Make the workers stall, or fail, as they are about to commit a task with a given name."""
    dask.wait_for_workers(2, timeout=60)

    def install(folder):
        import os
        import time
        from pathlib import Path

        from distributed import get_worker

        from exonym.store.artifacts import Store

        Store.plain_commit = getattr(Store, "plain_commit", Store.commit)

        def commit(store, artifact):
            name = get_worker().get_current_task()
            for flag in Path(folder).glob("*.fault"):
                kind, _, prefix = flag.with_suffix(".rule").read_text().partition(" ")
                if name.startswith(prefix) and kind == "fail":
                    raise ConnectionResetError("the test broke this shard")
                if name.startswith(prefix):
                    flag.with_suffix(".held").write_text(str(os.getpid()))
                    while flag.exists():
                        time.sleep(0.05)
            return store.plain_commit(artifact)

        Store.commit = commit

    class Faults:
        flag = tmp_path / "one.fault"

        def set(self, kind, prefix):
            dask.run(install, str(tmp_path))
            # A new file each time, or a held worker could sleep through the gap between two.
            self.flag = tmp_path / f"{uuid.uuid4().hex}.fault"
            self.flag.with_suffix(".rule").write_text(f"{kind} {prefix}")
            self.flag.touch()

        def held_worker(self):
            held = self.flag.with_suffix(".held")
            return int(until(lambda: held.exists() and held.read_text()))

        def lift(self):
            self.flag.unlink(missing_ok=True)

    yield (faults := Faults())
    faults.lift()


class Site:
    """A corpus and an output folder in the bucket, mined on the stack.

    A run loads no network, unless a test empties `options`.
    """

    def __init__(self, stack, folder):
        import s3fs

        self.stack, settings = stack, stack.driver
        self.s3 = s3fs.S3FileSystem(
            key=settings["AWS_ACCESS_KEY_ID"],
            secret=settings["AWS_SECRET_ACCESS_KEY"],
            endpoint_url=settings["AWS_ENDPOINT_URL"],
            use_listings_cache=False,
        )
        self.root = f"s3://exonym/{uuid.uuid4().hex}"
        self.out, self.corpus = f"{self.root}/out", f"{self.root}/corpus"
        self.settings = ["corpus.shard_pairs=14", "resources.retry_seconds=[0.1]"]
        self.options, self.started = without_networks(folder), []
        self.write(30)

    def write(self, lines, languages=("ru",)):
        for code in ("en", *languages):
            self.s3.pipe(f"{self.corpus}/news.{code}", "\n".join(sample(code)[:lines]).encode())

    def arguments(self, *more):
        sets = [part for setting in self.settings for part in ("--set", setting)]
        return [
            "mine",
            self.corpus,
            "--out",
            self.out,
            "--cluster",
            self.stack.address,
            *self.options,
            *sets,
            *more,
        ]

    def start(self, *more):
        self.started.append(start(*self.arguments(*more), env=self.stack.driver))
        return self.started[-1]

    def mine(self, *more, status=0):
        return exonym(*self.arguments(*more), env=self.stack.driver, status=status)

    def mine_in_process(self, *more, status=0):
        """For what the bucket must hold. The workers are checked, but are given no task."""
        with without_servers():
            return command(*self.arguments(*more), status=status)

    def command(self, name, *more, status=0):
        return command(name, self.out, *more, status=status)

    def record(self, code="ru"):
        return json.loads(self.s3.cat(f"{self.out}/en-{code}/run.json"))

    def lexicon(self, code="ru"):
        """The published lexicon, which must be whole and the one that run.json points to."""
        run, folder = self.record(code), f"{self.out}/en-{code}"
        text = self.s3.cat(f"{folder}/lexicon.tsv")
        assert text == self.s3.cat(f"{folder}/{run['path']}/lexicon.tsv")
        assert text.count(b"\n") == run["lexicon"]["rows"] + 1 > 5
        return text

    def manifests(self):
        paths = self.s3.find(f"{self.out}/artifacts/manifests")
        return self.s3.cat([path for path in paths if "/fingerprint/" not in path])


@pytest.fixture
def site(stack, tmp_path, monkeypatch):
    import s3fs

    for name, value in stack.driver.items():
        if name.startswith("AWS_"):
            monkeypatch.setenv(name, value)
    s3fs.S3FileSystem.clear_instance_cache()
    yield (site := Site(stack, tmp_path))
    s3fs.S3FileSystem.clear_instance_cache()
    for run in site.started:
        run.kill()
