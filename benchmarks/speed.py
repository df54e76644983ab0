"""Whole runs of `exonym mine`, beside the do-it-yourself pipeline, and at scale.

Every run starts with no artifacts, and with the models on disk. The work folder keeps each
finished run with its measurements, so the parts can be run one at a time.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
from collections import Counter
from dataclasses import asdict
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

import generated
from common import parser_for, print_markdown
from frequent_labels import judge_frequent
from measuring import Usage, timed_mine
from quality import mine_on_threads

import exonym

HERE = Path(__file__).parent
SAMPLE = HERE.parent / "examples/news"
PROFILES = ("default", "fast")
ROUNDS = 3
GROWN = {"fast": 1_000_000, "default": 400_000}


def run(work, name, corpus, *options, cache=None, checkout=None):
    kept = work / f"{name}.json"
    if not kept.exists():
        shutil.rmtree(work / name, ignore_errors=True)
        if cache:
            shutil.copytree(work / cache, work / name)
        usage = timed_mine(corpus, work / name, "--workers", 2, *options, checkout=checkout)
        kept.write_text(json.dumps(asdict(usage)))
    return Usage(**json.loads(kept.read_text()))


def news(data, work, profile, turn=0, checkout=None):
    name = f"{'earlier-' if checkout else ''}{profile}-{turn}"
    return run(work, name, data / "news/wmt.en-ru", "--profile", profile, checkout=checkout)


def pairs(usage):
    return usage.records["ru"]["pairs"]["read"]


def figures(usage):
    stages = {stage: done["seconds"] for stage, done in usage.records["ru"]["stages"].items()}
    return {
        "pairs": pairs(usage),
        "seconds": usage.seconds,
        "pairs a second": pairs(usage) / usage.seconds,
        "memory of all processes, GB": usage.memory,
        "memory of a worker, GB": usage.worker_memory,
        "memory of the driver, GB": usage.driver_memory,
        "driver, Prefect and scheduler, % of both cores": 50 * usage.coordination / usage.seconds,
        "artifact bytes a pair": usage.stored // pairs(usage),
    } | {f"{stage}, % of work": 100 * own / sum(stages.values()) for stage, own in stages.items()}


def print_columns(columns):
    keys = dict.fromkeys(key for column in columns.values() for key in column)
    rows = [[key, *(column.get(key, "") for column in columns.values())] for key in keys]
    print_markdown(["", *columns], rows, 2)


def baseline(data, work, turn):
    if not (kept := work / f"baseline-{turn}.json").exists():
        command = [sys.executable, HERE / "baseline.py", data, "--pairs", "300"]
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        kept.write_text(printed.splitlines()[-1])
    return json.loads(kept.read_text())["pairs_per_second"]


def ratios(data, work, against=None, turns=ROUNDS):
    rounds = {profile: [] for profile in PROFILES}
    for turn in range(turns):
        theirs = baseline(data, work, turn)
        for profile in PROFILES:
            own = figures(news(data, work, profile, turn))
            ratio = own["pairs a second"] / theirs
            beside = {"times the baseline": ratio, "the baseline's": theirs}
            if against:
                earlier = news(data, work, profile, turn, against).seconds
                beside |= {"times the release": earlier / own["seconds"], "its seconds": earlier}
            rounds[profile].append(beside | own)
            print(f"{profile}: {ratio:.1f} times {theirs:.2f} pairs a second", flush=True)
    print_columns(
        {name: {key: median(r[key] for r in own) for key in own[0]} for name, own in rounds.items()}
    )


def scale(data, work, against=None, sizes=GROWN):
    for profile, size in sizes.items():
        corpus = generated.grown_news(data, work / f"text-{size}", size)
        columns = {f"{profile}, news": figures(news(data, work, profile))}
        for name, checkout in [("grown", None), *([("earlier", against)] if against else [])]:
            options = "--profile", profile
            large = run(work, f"{profile}-{size}-{name}", corpus, *options, checkout=checkout)
            lexicon = work / f"{profile}-{size}-{name}/en-ru/lexicon.tsv"
            judged = judge_frequent(lexicon, data / "frequent/en-ru.tsv")
            columns[name] = figures(large) | {f"frequent, {k}": v for k, v in judged.items()}
        print_columns(columns)


def append(data, work):
    rows = []
    for profile in PROFILES:
        first = news(data, work, profile)
        corpus = generated.grown_news(data, work / "text-appended", round(1.01 * pairs(first)))
        again = run(work, f"{profile}-appended", corpus, "--profile", profile, cache=f"{profile}-0")
        rows.append([profile, first.seconds, again.seconds, again.seconds / first.seconds])
    print_markdown(["", "first run, seconds", "with 1% more", "ratio"], rows, 2)


def shared_english(data, work, bucket):
    """On threads, so that one process sees every request."""
    from s3fs import S3FileSystem

    requests, call, rows = Counter(), S3FileSystem._call_s3, []

    async def counted(filesystem, method, *arguments, **options):
        requests[method] += 1
        return await call(filesystem, method, *arguments, **options)

    sizes = {"corpus.shard_pairs": 100, "corpus.sample_pairs": 400, "corpus.partition_pairs": 500}
    for size in (500, 2000):
        generated.shared_english(data, folder := work / f"shared-{size}", 10, size)
        requests.clear()
        with patch.object(S3FileSystem, "_call_s3", counted):
            out = f"{bucket}/{uuid.uuid4().hex}"
            records = mine_on_threads(folder, [], out, "fast", sizes).values()
        shards = sum(record["stages"]["project"]["computed"] for record in records)
        batches = len(S3FileSystem().find(f"{out}/artifacts/manifests/first-pass"))
        rows.append([size, shards, requests.total() / shards, batches])
    header = ["pairs a language", "shards", "requests a shard", "batches tagged"]
    print_markdown(header, rows, 1)


def start_up(data, work):
    def times():
        with tempfile.TemporaryDirectory() as out:
            first, again = (timed_mine(SAMPLE, out).seconds for _ in range(2))
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "exonym", "--help"], capture_output=True, check=True)
        return first, again, time.perf_counter() - start

    medians = map(median, zip(*(times() for _ in range(ROUNDS)), strict=True))
    print_markdown(["the sample", "a cached rerun", "`--help`"], [list(medians)], 2)


def languages(data, work):
    rows = []
    for count in (12, 120):
        generated.small_languages(SAMPLE, folder := work / f"small-{count}", count, pairs=12)
        usage = run(work, f"languages-{count}", folder, "--set", "signals=lexical")
        measured = round(usage.seconds), usage.memory, usage.worker_memory, usage.threads
        rows.append([len(usage.records), *measured])
    print_markdown(["languages", "seconds", "GB in all", "GB of a worker", "threads"], rows, 2)


if __name__ == "__main__":
    every = (ratios, scale, append, start_up, languages)
    parts = {part.__name__: part for part in every}
    parser = parser_for(__doc__)
    parser.add_argument("--work", type=Path, required=True, help="keeps the runs")
    parser.add_argument("--only", nargs="*", choices=parts, default=list(parts))
    parser.add_argument("--s3", help="also count the requests to this s3://BUCKET/PREFIX")
    parser.add_argument("--against", type=Path, help="a checkout of a release, to time beside")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--grown", nargs="+", metavar="PROFILE=PAIRS", help="the sizes for scale")
    arguments = parser.parse_args()
    sizes = {own.split("=")[0]: int(own.split("=")[1]) for own in arguments.grown or ()}
    parts["ratios"] = partial(ratios, against=arguments.against, turns=arguments.rounds)
    parts["scale"] = partial(scale, against=arguments.against, sizes=sizes or GROWN)
    arguments.work.mkdir(parents=True, exist_ok=True)
    for profile in PROFILES:
        exonym.fetch(profile)
    for name in arguments.only:
        parts[name](arguments.data, arguments.work)
    if arguments.s3:
        shared_english(arguments.data, arguments.work, arguments.s3)
