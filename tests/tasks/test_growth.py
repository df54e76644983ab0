"""What a run asks of its store must grow no faster than its corpus."""

import random
from collections import Counter
from types import SimpleNamespace

import pytest
from fsspec.implementations.local import LocalFileOpener
from stand_ins import link_diagonally, tag_capitals
from support import invented_pairs, mine_on_threads, write_corpus

from exonym.tagging.backends import TaggerChoice
from exonym.tasks import lexical

PAIRS, GROWTH, ALLOWANCE = 240, 4, 1.15
SETTINGS = {"signals": "lexical", "lexicon__method": "variants", "corpus__sample_pairs": 60}
SETTINGS |= {"corpus__shard_pairs": 30, "corpus__partition_pairs": 60}


@pytest.fixture
def traffic(monkeypatch):
    """Counts the data files that are opened for reading, and the bytes read from them."""
    counts, opening = Counter(), LocalFileOpener.__init__

    def counted_open(file, path, mode, *arguments, **options):
        opening(file, path, mode, *arguments, **options)
        counts["reads"] += "/artifacts/data/" in path and "r" in mode

    def counted_read(file, *size):
        content = file.f.read(*size)
        counts["bytes"] += len(content) * ("/artifacts/data/" in file.path)
        return content

    monkeypatch.setattr(LocalFileOpener, "__init__", counted_open)
    monkeypatch.setattr(LocalFileOpener, "read", counted_read)
    monkeypatch.setattr(TaggerChoice, "load", lambda *_: SimpleNamespace(tag=tag_capitals))
    monkeypatch.setattr(lexical, "align_words", link_diagonally)
    return counts


def mine(folder, out, size, seed=0):
    """Two languages share their English, each in its own order."""
    names = invented_pairs(size, seed)
    for code in ("bg", "mk"):
        random.Random(code).shuffle(names)
        english = [f"we met {name} at noon" for name, _ in names]
        other = [f"ние видяхме {name} по обяд" for _, name in names]
        write_corpus(folder, f"text.en-{code}", en=english, **{code: other})
    return mine_on_threads(folder, out, replace=True, **SETTINGS)


def test_reads_and_bytes_grow_no_faster_than_the_corpus(tmp_path, traffic):
    measured = []
    for size in (PAIRS, GROWTH * PAIRS):
        out = tmp_path / f"out-{size}"
        traffic.clear()
        stages = mine(tmp_path / f"text-{size}", out, size)["bg"]["stages"]
        whole = traffic.copy()
        traffic.clear()
        mine(tmp_path / "little", out, 10, seed=1)
        measured.append((stages["project"]["computed"], whole, traffic.copy()))
    (few, small, little_in_small), (many, large, little_in_large) = measured
    assert many > 3 * few
    for measure in ("reads", "bytes"):
        assert small[measure] < large[measure] <= ALLOWANCE * many / few * small[measure]
    # A little run does not pay for all that the store holds.
    assert little_in_large["reads"] <= ALLOWANCE * little_in_small["reads"]
