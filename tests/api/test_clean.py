import builtins
import io
import shutil
import tarfile
import time

import pytest
from in_process import without_servers
from loopback import serving
from support import GOLD, NEWS, ROOT, computed, corpora_at, lexicon, record, sample, write_corpus

import exonym
from exonym.cli.clean import clean as clean_command
from exonym.outputs.results import now
from exonym.store.artifacts import Store
from exonym.store.records import write_record

OTHERS = [
    "artifacts/data/train.csv",
    f"artifacts/data/ab/{'ab' * 16}.jpg",
    "artifacts/manifests/app.json",
    "downloads/202401011200/news.zip",
    "en-de/run.json",
    "en-de/runs/exp1/model.pt",
    "en-de/runs/exp2/model.pt",
    "en-ru/runs/0-mine/lexicon.tsv",
    "en-ru/runs/20200101T000000Z-aaaaaa/notes.txt",
]


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(ROOT / "tests/released/0.1.0/result", tmp_path / "stored")


def files_in(folder):
    return {path for path in folder.rglob("*") if path.is_file()}


def add_others(folder):
    for name in OTHERS:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text('{"version": "1.0"}')


def add_result(out, year):
    """A whole result that is not the current one."""
    current, run_id = record(out, "ru"), f"{year}0101T000000Z-aaaaaa"
    folder = shutil.copytree(out / "en-ru" / current["path"], out / "en-ru/runs" / run_id)
    own = {"id": run_id, "finished": f"{year}-01-01T00:00:00+00:00", "artifacts": []}
    write_record(f"{folder}/run.json", current | own)
    return files_in(folder)


def test_a_folder_of_another_program_is_left_as_it_is(tmp_path):
    add_others(tmp_path)
    before = set(tmp_path.rglob("*"))
    with pytest.raises(exonym.InputError, match="holds no results"):
        exonym.clean(tmp_path)
    assert set(tmp_path.rglob("*")) == before


def test_only_our_own_files_go_and_a_dry_run_names_them(stored, capsys):
    store, spare = Store(str(stored)), add_result(stored, 2020)
    spare.add(stored / store.data_path(store.put(io.BytesIO(b"never committed"), ".tsv")))
    spare.add(draft := stored / f"artifacts/data/.{'0' * 32}.draft")
    draft.touch()
    add_others(stored)
    before = files_in(stored)
    clean_command(str(stored), dry_run=True)
    assert set(capsys.readouterr().out.splitlines()[:-1]) == set(map(str, spare))
    assert files_in(stored) == before
    assert exonym.clean(stored)["results"] == 1
    assert files_in(stored) == before - spare


@pytest.mark.parametrize("keep", [1, 2])
def test_the_current_result_outlasts_newer_ones(keep, stored):
    before = files_in(stored)
    *_, newest = (add_result(stored, year) for year in (2091, 2092, 2093))
    exonym.clean(stored, keep=keep)
    assert files_in(stored) == before | (newest if keep == 2 else set())
    assert len(list((stored / "en-ru/runs").iterdir())) == keep


def test_no_result_goes_while_it_is_not_known_which_is_current(stored):
    add_result(stored, 2091)
    (stored / "en-ru/run.json").write_text("{")
    assert exonym.clean(stored)["files"] == 0


def test_downloads_go_once_no_result_or_starting_run_needs_them(stored, monkeypatch):
    def fetch(version):
        nonlocal reply
        with tarfile.open(fileobj=(file := io.BytesIO()), mode="w") as archive:
            for code in ("en", "ru"):
                archive.add(NEWS / f"sample.{code}", f"news.{code}")
        reply, before = (200, file.getvalue(), {"ETag": version}), files_in(downloads)
        (corpus,) = corpora_at(f"{address}/news.tar", downloads=downloads)
        return [{"file": url} for url in corpus.urls], files_in(downloads) - before

    downloads, reply = stored / "downloads", None
    with serving(lambda _: reply) as address:
        fetch("old")
        inputs, needed = fetch("current")
        finished = {"inputs": inputs, "finished": now()}
        write_record(f"{stored}/en-ru/run.json", record(stored, "ru") | finished)
        _, starting = fetch("next")
    exonym.clean(stored)
    assert files_in(downloads) == needed | starting
    monkeypatch.setattr(time, "time", lambda: 2.0**33)
    exonym.clean(stored)
    assert files_in(downloads) == needed
    assert {"news.tar", "news.tar.zip"} < {path.name for path in needed}


def size_of(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def test_a_shrunken_lexicon_warns_and_clean_keeps_what_it_needs(out, tmp_path, monkeypatch):
    corpus = write_corpus(tmp_path / "in", en=sample("en")[:30], ru=sample("ru")[:30])

    @without_servers()
    def mine():
        results = exonym.mine(corpus, languages="ru", out=out, gold=GOLD, workers=1, replace=True)
        return results["ru"].record

    assert "The lexicon shrank" in mine()["warnings"][0]
    assert record(out, "ru")["changes"]["removed"] > 30
    for language in ("ar", "zh"):
        shutil.rmtree(out / f"en-{language}")
    before, rows = size_of(out), lexicon(out, "ru")
    promised = exonym.clean(out, dry_run=True)
    assert size_of(out) == before
    assert exonym.clean(out) == promised
    assert size_of(out) == before - promised["bytes"] < before / 2
    assert len(list((out / "en-ru/runs").iterdir())) == promised["results"] == 1

    opened, plain_open = [], builtins.open
    monkeypatch.setattr(
        builtins,
        "open",
        lambda path, *a, **k: opened.append(str(path)) or plain_open(path, *a, **k),
    )
    assert computed(mine()) == {}
    assert str(GOLD / "en-ru.tsv") in opened
    assert not [path for path in opened if path.startswith(str(corpus))]
    assert lexicon(out, "ru") == rows
    assert exonym.status(out)["ru"]["state"] == "ok"
