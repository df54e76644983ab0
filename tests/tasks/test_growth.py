"""What a run asks of its store must grow no faster than its corpus."""

import random
from collections import Counter
from types import SimpleNamespace

import pytest
from fsspec.implementations.local import LocalFileOpener
from stand_ins import link_diagonally, tag_capitals
from support import invented_pairs, mine_on_threads, write_corpus

import exonym
from exonym.config.plan import make_plan
from exonym.engine.local import local_run
from exonym.flows.english import read_english
from exonym.store.artifacts import Store
from exonym.tagging.backends import TaggerChoice
from exonym.tasks import lexical

PAIRS, GROWTH, ALLOWANCE = 240, 4, 1.15
SETTINGS = {"signals": "lexical", "lexicon__method": "counts", "corpus__sample_pairs": 60}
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


CODES = (
    "af az be bg bs ca cs cy da de el es et eu fi fr ga gl hr hu hy id is it ka kk lt lv mk mt nl "
    "ro"
).split()


def write_languages(folder, codes):
    """Each language translates its own third of one English text, and a little of its own."""
    shared = invented_pairs(120, "shared")
    for code in codes:
        names = random.Random(code).sample(shared, 40) + invented_pairs(20, code)
        english = [f"we met {name} at {code} noon" for name, _ in names]
        other = [f"ние видяхме {name} по обяд" for _, name in names]
        write_corpus(folder, f"text.en-{code}", en=english, **{code: other})
    return folder


def decide_names(folder, out):
    """For each language, its index of names and its ledger."""
    sizes = {"corpus.shard_pairs": 30, "corpus.partition_pairs": 60, "signals": "lexical"}
    with local_run(make_plan([str(folder)], [], str(out), "default", sizes), 1) as run:
        return {
            corpus.language.code: (*names(), corpus.language.runner.ledger)
            for corpus, names, _ in read_english(run)
        }


def test_reads_grow_linearly_with_languages_that_share_part_of_their_english(tmp_path, traffic):
    measured = {}
    for count in (4, 32):
        traffic.clear()
        folder = write_languages(tmp_path / f"text-{count}", CODES[:count])
        assert len(decide_names(folder, tmp_path / f"out-{count}")) == count
        measured[count] = traffic.copy()
    for measure in ("reads", "bytes"):
        assert (
            4 * measured[4][measure] < measured[32][measure] <= ALLOWANCE * 8 * measured[4][measure]
        )


def test_an_added_language_gets_its_own_names_and_changes_no_others(tmp_path, traffic, monkeypatch):
    read = []
    tagger = SimpleNamespace(tag=lambda texts: read.extend(texts) or tag_capitals(texts))
    monkeypatch.setattr(TaggerChoice, "load", lambda *_: tagger)
    folder, out = write_languages(tmp_path / "text", CODES[:3]), tmp_path / "out"
    before = decide_names(folder, out)
    write_corpus(folder, "uneven", en=["One.", "Two."], ro=["Unu."])
    after = decide_names(write_languages(folder, ["de"]), out)

    assert after.keys() == {*before, "de"}
    assert len(read) == len(set(read))
    for code, (index, ledger) in before.items():
        assert after[code][0].name == index.name
        assert after[code][1].keys == ledger.keys
        assert not any(done["computed"] for done in after[code][1].stages.values())
    names = set(Store(str(out)).table(after["de"][0])["text"].to_pylist())
    assert len(names) > 40
    assert names <= set((folder / "text.en-de.en").read_text().split())


def test_clean_keeps_the_tags_that_added_text_needs(tmp_path, traffic):
    folder, out = write_languages(tmp_path / "text", ["bg", "mk"]), tmp_path / "out"
    for _ in range(2):  # the second run takes its names from the cache, and never asks for tags
        mine_on_threads(folder, out, **SETTINGS)
    exonym.clean(out)
    write_corpus(folder, "more", en=["we met Oslo at noon"], bg=["ние видяхме Осло по обяд"])
    tagging = mine_on_threads(folder, out, **SETTINGS)["bg"]["stages"]["first-pass"]
    assert tagging["computed"] == 1 <= tagging["cached"]
