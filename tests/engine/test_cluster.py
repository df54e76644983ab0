"""The cluster that a run starts, and a user's cluster in trouble. No mining is needed."""

import builtins
import io
import os
import socket
import ssl
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import httpx
import psutil
import pytest
from distributed import Client, LocalCluster, Security
from stack import until

from exonym import InputError
from exonym.engine.dask import stalls
from exonym.engine.dask.checks import check_cluster
from exonym.engine.dask.cluster import Cluster


def compute(cluster, call, neural=False):
    """Gives up after a while, where a fault would make it wait for ever."""
    stopping = threading.Event()
    timer = threading.Timer(60, stopping.set)
    timer.start()
    try:
        return cluster.compute("task", call, neural, stopping)
    finally:
        timer.cancel()


def test_the_local_cluster_serves_only_the_run_that_started_it():
    with closing(Cluster(workers=1)) as cluster:
        worker = psutil.Process(compute(cluster, os.getpid).result)
        info = cluster.client().scheduler_info()
        (described,) = info["workers"].values()
        addresses = [info["address"], *info["workers"], described["nanny"]]
        assert all(address.startswith("tls://127.0.0.1:") for address in addresses)

        # A stranger who trusts any server, and has credentials of their own or none.
        for context in (
            Security.temporary().get_connection_args("client")["ssl_context"],
            ssl.create_default_context(),
        ):
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
            for address in addresses:
                assert not is_greeted(context, address)
        assert is_greeted(cluster.client().connection_args["ssl_context"], info["address"])

        for port in (info["services"]["dashboard"], described["services"]["dashboard"]):
            assert httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).status_code == 404
        folder = cluster.client().security.tls_client_key.rpartition("/")[0]
        assert folder == worker.environ()["TMPDIR"]
        assert not Path(folder).stat().st_mode & 0o077
    assert not Path(folder).exists()


def is_greeted(context, address):
    with socket.create_connection(("127.0.0.1", int(address.rpartition(":")[2])), 30) as plain:
        try:
            with context.wrap_socket(plain) as connection:
                return bool(connection.recv(1))
        except (ssl.SSLError, ConnectionError):
            return False


@pytest.mark.parametrize(
    ("cpus", "gigabytes", "workers"), [(3, 64, 3), (32, 12, 4), (32, 1, 1), (0.5, 64, 1)]
)
def test_the_default_workers_fit_a_containers_limits(cpus, gigabytes, workers, monkeypatch):
    files = {
        "/proc/self/cgroup": "0::/",
        "/sys/fs/cgroup/cpu.max": f"{int(cpus * 100_000)} 100000",
        "/sys/fs/cgroup/memory.max": str(gigabytes * 2**30),
    }

    def in_container(path, *arguments, real=open, **options):
        if path in files or str(path).startswith("/sys/fs/cgroup"):
            return io.StringIO(files.get(path, ""))
        return real(path, *arguments, **options)

    monkeypatch.setattr(builtins, "open", in_container)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(64)))
    monkeypatch.setattr(psutil.Process, "cpu_affinity", lambda _: list(range(64)))
    assert Cluster().workers == workers


@pytest.fixture(scope="module")
def users_cluster():
    """One worker, which claims a GPU that it cannot use."""
    with (
        LocalCluster(
            n_workers=1,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            memory_limit="100GB",
            resources={"GPU": 1},
            env={"CUDA_VISIBLE_DEVICES": ""},
        ) as local,
        Client(local, set_as_default=False) as client,
    ):
        yield client


def test_other_tasks_leave_the_gpus_worker_free():
    with closing(Cluster(workers=1)) as cluster, ThreadPoolExecutor(3) as pool:
        cluster.gpus = 1
        call = partial(
            cluster.compute, "task", partial(time.sleep, 0.2), stopping=threading.Event()
        )
        plain = pool.map(lambda _: call(neural=False).worker, range(4))
        assert set(plain) == {"worker-2"}
        assert call(neural=True).worker == "worker-1"


def test_a_workers_unusable_gpu_is_not_counted(users_cluster, caplog):
    with closing(Cluster(address=users_cluster.scheduler.address)) as cluster:
        check_cluster(cluster, [])
        assert len(cluster.gpu_workers()) == 1
        assert cluster.gpus == 0
    assert "PyTorch cannot compute on it" in caplog.text


def test_workers_paused_for_memory_give_a_warning_and_then_an_error(
    users_cluster, caplog, monkeypatch
):
    def pause_at(fraction, dask_worker=None):
        from distributed import get_worker

        (dask_worker or get_worker()).memory_manager.memory_pause_fraction = fraction

    def pause_and_go_on():
        pause_at(1e-9)
        time.sleep(4)
        return "finished"

    for name, seconds in {"LOOK": 0.1, "WARN": 1, "GIVE_UP": 2}.items():
        monkeypatch.setattr(stalls, f"{name}_SECONDS", seconds)
    with closing(Cluster(address=users_cluster.scheduler.address)) as cluster:
        assert compute(cluster, pause_and_go_on).result == "finished"
        caplog.clear()
        with pytest.raises(InputError, match=r"paused for lack of memory.*--memory-limit"):
            compute(cluster, os.getpid)
        assert caplog.text.count("paused for lack of memory") == 1

        users_cluster.run(pause_at, 0.8)
        until(lambda: all(w["status"] == "running" for w in cluster.described_workers().values()))
        assert compute(cluster, partial(time.sleep, 0.6)).error is None


def test_a_cluster_without_workers_gives_a_warning_and_then_an_error(caplog, monkeypatch):
    for name, seconds in {"LOOK": 0.1, "WARN": 1, "GIVE_UP": 2}.items():
        monkeypatch.setattr(stalls, f"{name}_SECONDS", seconds)
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as empty,
        closing(Cluster(address=empty.scheduler_address)) as cluster,
        pytest.raises(InputError, match="lost all its workers"),
    ):
        compute(cluster, os.getpid)
    assert caplog.text.count("lost all its workers") == 1
