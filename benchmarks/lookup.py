"""`exonym lookup` as a whole command, on a generated million entries."""

import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from generated import SYLLABLES

from exonym.lexicon.entries import make_entry
from exonym.outputs.lexicon import write_lexicon
from exonym.outputs.results import write_record
from exonym.projection.mentions import Mention

ENTRIES = 1_000_000


def names():
    rng = random.Random(0)
    words = (rng.choices(SYLLABLES, k=rng.randint(3, 7)) for _ in range(ENTRIES))
    return sorted(
        tuple("".join(side).title() for side in zip(*word, strict=True)) for word in words
    )


def entries(pairs):
    for source, target in pairs:
        texts = f"They say that it rained in {source}.", f"Говорят, был дождь в {target}х."
        mention = Mention(
            0, source, f"{target}х", "LOC", False, 1, *texts, 27, 30, 21, 24, 1, 1, 1, 1, 1
        )
        yield make_entry(source, target, [mention], 0.9)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as out:
        folder, pairs = Path(out, "en-ru/runs/1"), names()
        folder.mkdir(parents=True)
        files = (folder / name for name in ("lexicon.tsv", "lexicon.parquet", "lookup.parquet"))
        write_lexicon(entries(pairs), *files)
        write_record(f"{out}/en-ru/run.json", {"path": "runs/1"})
        seconds = []
        for source, target in random.Random(1).sample(pairs, 5):
            for query in (source[:-1] + "y", target.upper()):
                start = time.perf_counter()
                command = [sys.executable, "-m", "exonym", "lookup", query, "--out", out]
                shown = subprocess.run(command, capture_output=True, text=True, check=True).stdout
                seconds.append(time.perf_counter() - start)
                assert source in shown
        print(f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")
