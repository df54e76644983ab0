"""Whole runs of `exonym mine` on the en-ru news, beside the do-it-yourself pipeline.

The artifact cache starts empty, and the models are already on disk.
"""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from common import parser_for, print_markdown

import exonym


def timed_run(*arguments):
    """Seconds, and the peak resident memory of all the processes together and of the largest."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "exonym", "mine", *map(str, arguments)]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    together = largest = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            sizes = [p.memory_info().rss for p in [process, *process.children(recursive=True)]]
            together, largest = max(together, sum(sizes)), max(largest, *sizes)
        time.sleep(0.5)
    if process.returncode:
        sys.exit("The run failed.")
    return time.perf_counter() - start, together / 1e9, largest / 1e9


def baseline_rate(data, pairs):
    command = [sys.executable, Path(__file__).with_name("baseline.py"), data, "--pairs", str(pairs)]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return json.loads(printed.splitlines()[-1])["pairs_per_second"]


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--profile", default="default")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--baseline-pairs", type=int, default=200)
    arguments = parser.parse_args()
    exonym.fetch(arguments.profile)
    baseline = baseline_rate(arguments.data, arguments.baseline_pairs)
    with tempfile.TemporaryDirectory() as out:
        options = ("--out", out, "--profile", arguments.profile, "--workers", arguments.workers)
        seconds, together, largest = timed_run(arguments.data / "news/wmt.en-ru", *options)
        run = json.loads(Path(out, "en-ru/run.json").read_text())
        stored = sum(path.stat().st_size for path in Path(out, "artifacts").rglob("*.*"))
    rate = run["pairs"]["read"] / seconds
    rows = [
        ["baseline, pairs a second", baseline],
        ["Exonym, pairs a second", rate],
        ["ratio", rate / baseline],
        [f"seconds for {run['pairs']['read']:,} pairs", seconds],
        ["peak memory of all processes, GB", together],
        ["peak memory of one process, GB", largest],
        ["artifact bytes a pair", stored // run["pairs"]["read"]],
    ]
    print_markdown(["", arguments.profile], rows, 1)
    stages = [[stage, float(done["seconds"])] for stage, done in run["stages"].items()]
    print_markdown(["stage", "seconds of one core"], stages, 1)
