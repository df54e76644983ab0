"""Whole runs of `exonym mine`, beside the do-it-yourself pipeline, and at scale.

Every run starts with no artifacts, and with the models on disk. The work folder keeps each
finished run with its measurements, so the parts can be run one at a time.
"""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict
from pathlib import Path

import generated
import pyarrow.parquet as pq
from common import parser_for, print_markdown, write_lines
from fitting.corpora import known_names
from measuring import Usage, timed_mine
from rapidfuzz.fuzz import partial_ratio

import exonym

HERE = Path(__file__).parent
SAMPLE = HERE.parent / "examples/news"
PROFILES = ("default", "fast")
NO_SHORTCUTS = (
    "--set=tagger.reads=everything",
    "--set=tagger.mentions=1000000",
    "--set=semantic.enough_mentions=0",
    "--set=semantic.trust_spelling=false",
)


def run(work, name, corpus, *options, workers=2):
    kept = work / f"{name}.json"
    if not kept.exists():
        shutil.rmtree(work / name, ignore_errors=True)
        usage = timed_mine(corpus, work / name, "--workers", workers, *options)
        kept.write_text(json.dumps(asdict(usage)))
    return Usage(**json.loads(kept.read_text()))


def news(data, work, profile, workers=2):
    corpus = data / "news/wmt.en-ru"
    return run(work, f"{profile}-{workers}", corpus, "--profile", profile, workers=workers)


def rate(usage):
    return usage.records["ru"]["pairs"]["read"] / usage.seconds


def stage_seconds(usage):
    return {stage: done["seconds"] for stage, done in usage.records["ru"]["stages"].items()}


def ratios(data, work):
    command = [sys.executable, HERE / "baseline.py", data, "--pairs", "300"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    baseline = json.loads(printed.splitlines()[-1])["pairs_per_second"]
    columns = []
    for usage in (news(data, work, profile) for profile in PROFILES):
        columns.append(
            {
                "seconds": usage.seconds,
                "pairs a second": rate(usage),
                f"times the baseline's {baseline:.2f} pairs a second": rate(usage) / baseline,
                "peak memory of all processes, GB": f"{usage.memory:.2f}",
                "peak memory of a worker, GB": f"{usage.worker_memory:.2f}",
                "driver, Prefect and scheduler, % of both cores": (
                    50 * usage.coordination / usage.seconds
                ),
                "artifact bytes a pair": usage.stored // usage.records["ru"]["pairs"]["read"],
            }
        )
        stages = stage_seconds(usage)
        columns[-1] |= {
            f"{k}, % of work": 100 * v / sum(stages.values()) for k, v in stages.items()
        }
    rows = [[key, *(column.get(key, "") for column in columns)] for key in columns[0]]
    print_markdown(["", *PROFILES], rows, 1)


def news_gold(data, lexicon):
    """Listed translations of the tagged names, where one matches part of an example at 75%."""
    known = known_names(data, "ru")[0]
    entries = pq.read_table(lexicon, columns=["source", "examples"]).to_pylist()
    return sorted(
        {
            f"{entry['source']}\t{answer}"
            for entry in entries
            for answer in known.get(entry["source"], ())
            if any(partial_ratio(answer, example["target"]) >= 75 for example in entry["examples"])
        }
    )


def quality(data, work):
    run(work, "no-shortcuts", data / "news/wmt.en-ru", *NO_SHORTCUTS)
    write_lines(work / "gold.tsv", news_gold(data, work / "no-shortcuts/en-ru/lexicon.parquet"))
    for profile in PROFILES:
        news(data, work, profile)
    measures, rows = ("names", "fuzzy", "exact", "found", "rows"), []
    for name in ("no-shortcuts", *(f"{profile}-2" for profile in PROFILES)):
        scores = exonym.evaluate(work / name / "en-ru/lexicon.tsv", work / "gold.tsv")
        rows.append([name.removesuffix("-2"), *(scores[measure] for measure in measures)])
    print_markdown(["", *measures], rows, 4)


def workers(data, work):
    one, two = (news(data, work, "default", count).seconds for count in (1, 2))
    print_markdown(["one worker, seconds", "two workers", "ratio"], [[one, two, one / two]], 2)


def start_up(data, work):
    def times():
        with tempfile.TemporaryDirectory() as out:
            first, again = (timed_mine(SAMPLE, out).seconds for _ in range(2))
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "exonym", "--help"], capture_output=True, check=True)
        return first, again, time.perf_counter() - start

    medians = map(statistics.median, zip(*(times() for _ in range(3)), strict=True))
    print_markdown(["the sample", "a cached rerun", "`--help`"], [list(medians)], 2)


def tenfold(data, work):
    types = generated.tenfold_news(data, work / "generated")
    runs = news(data, work, "fast"), run(work, "tenfold", work / "generated", "--profile", "fast")
    rows = [
        ["distinct pairs", *(usage.records["ru"]["pairs"]["kept"] for usage in runs)],
        ["English word types", *types],
        ["seconds", *(round(usage.seconds) for usage in runs)],
        ["peak memory of all processes, GB", *(usage.memory for usage in runs)],
        ["peak memory of a worker, GB", *(usage.worker_memory for usage in runs)],
    ]
    print_markdown(["", "news", "tenfold", "ratio"], [[*r, r[2] / r[1]] for r in rows], 2)


def reduction(data, work):
    subprocess.run([sys.executable, HERE / "reduction.py", "5000000"], check=True)


def languages(data, work):
    rows = []
    for count in (12, 120):
        generated.small_languages(SAMPLE, folder := work / f"small-{count}", count, pairs=12)
        usage = run(work, f"languages-{count}", folder, "--set", "signals=lexical")
        figures = round(usage.seconds), usage.memory, usage.worker_memory, usage.threads
        rows.append([len(usage.records), *figures])
    print_markdown(["languages", "seconds", "GB in all", "GB of a worker", "threads"], rows, 2)


if __name__ == "__main__":
    every = (ratios, quality, workers, start_up, tenfold, reduction, languages)
    parts = {part.__name__: part for part in every}
    parser = parser_for(__doc__)
    parser.add_argument("--work", type=Path, required=True, help="keeps the runs")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    for profile in PROFILES:
        exonym.fetch(profile)
    for name in arguments.only:
        parts[name](arguments.data, arguments.work)
