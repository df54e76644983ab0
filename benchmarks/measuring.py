"""Timing a command, and watching the memory, threads and CPU time of its processes."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil


@dataclass
class Usage:
    """Memory is resident, in GB. A mapped model counts once for each process that holds it."""

    seconds: float = 0.0
    memory: float = 0.0
    worker_memory: float = 0.0
    driver_memory: float = 0.0
    threads: int = 0
    coordination: float = 0.0  # the CPU seconds of every process but the workers
    records: dict = field(default_factory=dict)
    stored: int = 0


def watch(command, checkout=None):
    usage, start, spent = Usage(), time.perf_counter(), {}
    env = os.environ | ({"PYTHONPATH": str(checkout)} if checkout else {})
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, env=env)
    while not _has_ended(process):
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            sizes = {p: p.memory_info().rss / 1e9 for p in family}
            workers = [p for p in family if "--multiprocessing-fork" in p.cmdline()]
            eflomals = [child for worker in workers for child in worker.children()]
            usage.memory = max(usage.memory, sum(sizes.values()))
            usage.worker_memory = max([usage.worker_memory, *map(sizes.get, workers)])
            usage.driver_memory = max(usage.driver_memory, sizes[process])
            usage.threads = max(usage.threads, sum(p.num_threads() for p in family))
            spent |= {p: sum(p.cpu_times()[:2]) for p in family if p not in workers + eflomals}
    usage.seconds, usage.coordination = time.perf_counter() - start, sum(spent.values())
    if process.returncode:
        sys.exit("The run failed.")
    return usage


def _has_ended(process):
    with suppress(psutil.TimeoutExpired):
        process.wait(0.5)
    return process.returncode is not None


def timed_mine(corpus, out, *options, checkout=None):
    """`checkout` is a folder with another release of Exonym."""
    command = [sys.executable, "-P", "-m", "exonym", "mine", corpus, "--out", out, *options]
    usage = watch(command, checkout)
    for path in Path(out).glob("en-*/run.json"):
        record = json.loads(path.read_text())
        usage.records[record["language"]] = record
    usage.stored = sum(path.stat().st_size for path in Path(out, "artifacts").rglob("*.*"))
    return usage
