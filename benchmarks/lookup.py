"""Finding a name among generated entries: `lookup` in a million, and the report in 500,000."""

import argparse
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pyarrow.parquet as pq
from generated import SYLLABLES
from playwright.sync_api import sync_playwright

from exonym.config.settings import Settings
from exonym.lexicon.entries import make_entry
from exonym.outputs.index_page import write_index
from exonym.outputs.lexicon import write_lexicon
from exonym.outputs.report import render_report
from exonym.outputs.results import now, write_record
from exonym.projection.mentions import Mention

SHOWS_ROWS = "() => document.querySelector('.entry')"
SHOWS_FIRST = "name => document.querySelector('.entry td')?.textContent === name"


def names(count):
    """Half of them have two words."""
    rng = random.Random(0)

    def name():
        words = [rng.choices(SYLLABLES, k=rng.randint(3, 5)) for _ in range(rng.randint(1, 2))]
        return tuple(
            " ".join("".join(s[side] for s in w).title() for w in words) for side in (0, 1)
        )

    return sorted(name() for _ in range(count))


def entries(pairs):
    rng = random.Random(0)
    for source, target in pairs:
        texts = f"They say that it rained in {source}.", f"Говорят, был дождь в {target}х."
        edges = 27, len(texts[0]) - 1, 21, len(texts[1]) - 1
        mention = Mention(0, source, f"{target}х", "LOC", False, 1, *texts, *edges, 1, 1, 1, 1, 1)
        yield make_entry(source, target, [mention], rng.uniform(0.5, 1))


def publish(out, pairs):
    folder = Path(out, "en-ru/runs/1")
    folder.mkdir(parents=True)
    files = [folder / name for name in ("lexicon.tsv", "lexicon.parquet", "lookup.parquet")]
    run = {
        "language": "ru",
        "path": "runs/1",
        "finished": now(),
        "settings": Settings().model_dump(mode="json"),
        "pairs": {"kept": len(pairs), "dropped": {}},
        "lexicon": write_lexicon(entries(pairs), *files),
        "sizes": {file.name: file.stat().st_size for file in files},
    }
    write_record(f"{out}/en-ru/run.json", run)
    return folder, run


def print_seconds(label, seconds):
    print(f"{label}: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")


def lookup(out):
    """The whole command."""
    publish(out, pairs := names(1_000_000))
    seconds = {"misspelt": [], "from the other side": [], "by one word": []}
    for source, target in random.Random(1).sample([pair for pair in pairs if " " in pair[0]], 5):
        queries = source[:-1] + "y", target.upper(), source.split()[-1]
        for label, query in zip(seconds, queries, strict=True):
            start = time.perf_counter()
            command = [sys.executable, "-m", "exonym", "lookup", query, "--out", out]
            shown = subprocess.run(command, capture_output=True, text=True, check=True).stdout
            seconds[label].append(time.perf_counter() - start)
            assert source in shown
    for label, own in seconds.items():
        print_seconds(label, own)


def report(out):
    """Writing the pages, and in Chromium the time to the first rows and to a search's answer."""
    folder, run = publish(out, pairs := names(500_000))
    start, path = time.perf_counter(), folder / "report.html"
    path.write_text(
        render_report(pq.ParquetFile(folder / "lexicon.parquet"), run | {"seconds": {}}, []),
        "utf-8",
    )
    print(f"report.html: {time.perf_counter() - start:.1f} s, {path.stat().st_size / 1e6:.1f} MB")
    start = time.perf_counter()
    write_index(out)
    print(f"index.html: {time.perf_counter() - start:.1f} s")
    seconds = {"first rows": [], "first search, from opening": [], "a later search": []}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for source, _ in random.Random(1).sample(pairs, 5):
            page, start = browser.new_page(), time.perf_counter()
            page.goto(path.as_uri(), wait_until="commit")
            page.wait_for_function(SHOWS_ROWS)
            seconds["first rows"].append(time.perf_counter() - start)
            for label, name in zip(list(seconds)[1:], (source, pairs[-1][0]), strict=True):
                page.locator("[name=search]").fill(name)
                page.wait_for_function(SHOWS_FIRST, arg=name)
                seconds[label].append(time.perf_counter() - start)
                start = time.perf_counter()
            page.close()
    for label, own in seconds.items():
        print_seconds(label, own)


if __name__ == "__main__":
    parts = {"lookup": lookup, "report": report}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    for part in parser.parse_args().only:
        with tempfile.TemporaryDirectory() as out:
            parts[part](out)
