"""Shared by the benchmarks."""

import argparse
import gzip
from pathlib import Path

NTREX_LANGUAGES = ("ru", "zh", "tr", "ar", "hi", "ro", "et", "hy", "ta")


def parser_for(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the public data; see docs/benchmarks.md")
    return parser


def read_lines(path):
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8", newline="\n") as lines:
        return [line.strip() for line in lines]


def write_lines(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def joined_gold(folder, source, language):
    """Gold between two languages, through the English names that both have."""
    from exonym.evaluation.lexicon import read_gold

    first, second = (read_gold(str(folder / f"en-{code}.tsv")) for code in (source, language))
    joined = {}
    for english in sorted(first.keys() & second.keys()):
        for name in first[english]:
            joined[name] = list(dict.fromkeys([*joined.get(name, ()), *second[english]]))
    return joined


def print_markdown(header, rows, digits=3):
    for row in [header, ["---"] * len(header), *rows]:
        cells = (f"{cell:.{digits}f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
    print()
