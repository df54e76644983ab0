"""The lexical signal: eflomal in both directions, with priors carried from a sample."""

import math
import tempfile
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa

from exonym.alignment.lexical.program import run_program
from exonym.corpus.bitext import Bitext, Side
from exonym.text.arrays import Hashes, Ints, positions_in

_MAX_TOKENS = 1023  # eflomal's limit; a longer sentence gets no links
_MAX_ITERATIONS = 200
_ITERATIONS_WITH_PRIORS = (2, 2, 6)
# The sections of eflomal's priors file, in its order.
_WORDS, _FORWARD_JUMPS, _REVERSE_JUMPS, _SOURCE_FERTILITY, _TARGET_FERTILITY = range(5)


@dataclass
class Words:
    """One side as the aligner sees it: a hash for each token."""

    hashes: Hashes
    offsets: Ints

    @classmethod
    def of(cls, side: Side, stem: int) -> Self:
        return cls(side.word_hashes(stem), side.offsets)


@dataclass
class Directions:
    """Each token's linked position in the other sentence, or -1."""

    forward: Ints  # for target tokens
    reverse: Ints  # for source tokens


def align_words(
    source: Words, target: Words, effort: float, priors: pa.Table | None = None
) -> Directions:
    pairs = len(source.offsets) - 1
    found = Directions(*(np.full(len(side.hashes), -1, np.int16) for side in (target, source)))
    if not len(source.hashes) or not len(target.hashes):
        return found
    # eflomal's own schedule, with a ceiling for tiny corpora.
    last = min(_MAX_ITERATIONS, max(4, round(effort * 5000 / math.sqrt(pairs))))
    schedule = (max(2, last // 4), max(1, last // 4), last)
    with tempfile.TemporaryDirectory(prefix="exonym-") as name:
        folder = Path(name)
        vocabularies = [_write_text(folder / "s", source), _write_text(folder / "t", target)]
        # eflomal's own model and null prior. One sampler is a third of the work of its three.
        command: list[object] = [_executable(), "-q", "-m", 3, "-n", 1, "-N", 0.2]
        if priors is not None and _write_priors(folder / "p", priors, *vocabularies):
            command += ["-p", folder / "p"]
            schedule = _ITERATIONS_WITH_PRIORS
        for flag in "stfr":
            command += [f"-{flag}", folder / flag]
        for model, iterations in enumerate(schedule, 1):
            command += [f"-{model}", iterations]
        run_program("eflomal", command)
        pair, left, right = read_pharaoh(folder / "f")
        found.forward[target.offsets[pair] + right] = left
        pair, left, right = read_pharaoh(folder / "r")
        found.reverse[source.offsets[pair] + left] = right
    return found


def read_pharaoh(path: Path) -> tuple[Ints, Ints, Ints]:
    """The line, source position and target position of each `i-j` link."""
    text = path.read_text()
    counts = [line.count("-") for line in text.split("\n")]
    numbers = np.fromstring(text.replace("-", " "), np.int32, sep=" ")[: 2 * sum(counts)]
    return np.repeat(np.arange(len(counts)), counts), numbers[0::2], numbers[1::2]


def learn_priors(source: Words, target: Words, found: Directions) -> pa.Table:
    """The counts of `eflomal.calculate_priors`, over arrays."""
    sections = []
    for section, (given, other, linked) in enumerate(
        [(source, target, found.forward), (target, source, found.reverse)]
    ):
        tokens = np.flatnonzero(linked >= 0)
        pair = np.searchsorted(other.offsets, tokens, "right") - 1
        position = linked[tokens].astype(np.int64)
        partners = given.offsets[pair] + position
        if section == 0:
            sections.append(_counted(_WORDS, source.hashes[partners], target.hashes[tokens]))
        previous = np.where(np.diff(pair, prepend=-1) > 0, -1, np.roll(position, 1))
        last = np.full(len(given.offsets) - 1, -1)
        last[pair] = position
        jumps = np.concatenate([position - previous, np.diff(given.offsets) - last])
        sections.append(_counted(_FORWARD_JUMPS + section, np.zeros_like(jumps), jumps))
        words, fertility = np.unique(partners, return_counts=True)
        sections.append(_counted(_SOURCE_FERTILITY + section, given.hashes[words], fertility))
    return pa.concat_tables(sections)


def _counted(section: int, first: Ints, second: Ints) -> pa.Table:
    table = pa.table({"first": first.view(np.uint64), "second": second.view(np.uint64)})
    counts = table.group_by(["first", "second"], use_threads=False).aggregate([([], "count_all")])
    return counts.append_column("section", pa.array(np.full(len(counts), section, np.int8)))


def _executable() -> Path:
    """The program is run directly, since eflomal's Python wrapper cannot be interrupted."""
    spec = find_spec("eflomal")
    assert spec and spec.origin
    return Path(spec.origin).parent / "bin" / "eflomal"


def _write_text(path: Path, words: Words) -> Hashes:
    vocabulary, ids = np.unique(words.hashes, return_inverse=True)
    with path.open("w") as file:
        print(len(words.offsets) - 1, len(vocabulary), file=file)
        for start, end in pairwise(words.offsets.tolist()):
            sentence = ids[start:end].tolist() if end - start <= _MAX_TOKENS else []
            file.write(" ".join(map(str, [len(sentence), *sentence])) + "\n")
    return vocabulary


def _write_priors(path: Path, priors: pa.Table, source: Hashes, target: Hashes) -> bool:
    """Write the priors that bear on these words, and say whether there are any."""
    columns = {name: priors[name].to_numpy() for name in priors.column_names}
    sections = []
    for section in range(5):
        chosen = columns["section"] == section
        first, second = columns["first"][chosen], columns["second"][chosen]
        words = []  # eflomal numbers words from 1
        if section in (_WORDS, _SOURCE_FERTILITY):
            words.append(positions_in(source, first) + 1)
        if section in (_WORDS, _TARGET_FERTILITY):
            words.append(positions_in(target, second if section == _WORDS else first) + 1)
        values = [] if section == _WORDS else [second.view(np.int64)]
        rows = np.column_stack([*words, *values, columns["count_all"][chosen]])
        sections.append(rows[(rows[:, : len(words)] > 0).all(axis=1)])
    with path.open("w") as file:
        print(len(source) + 1, len(target) + 1, *map(len, sections), file=file)
        for rows in sections:
            file.writelines(" ".join(map(str, row)) + "\n" for row in rows.tolist())
    return len(sections[_WORDS]) > 0


def sides(bitext: Bitext, stem: int) -> tuple[Words, Words]:
    return Words.of(bitext.source, stem), Words.of(bitext.target, stem)
