"""What each release promised. A folder here was written by that release, and is never edited."""

import csv
import json
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from in_process import mine
from support import lexicon, lines_of, record
from surface import surface

import exonym
from exonym.config.profile import RETIRED_KEYS, load_settings
from exonym.config.schedules import read_schedules
from exonym.flows.deployments import deployments_of

RELEASED = Path(__file__).parent
RELEASES = sorted(RELEASED.glob("[0-9]*"))
FORMATS = ("xlent", "glossary", "csv", "tmx", "conll", "sentences", "pharaoh")


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / request.param.name)


def test_nothing_that_was_released_is_gone(release):
    gone = set(lines_of(release / "surface.txt")) - surface()
    retired = tuple(f"setting {key}" for key in RETIRED_KEYS)
    assert {line for line in gone if not line.startswith(retired)} == set()


def test_lookup_finds_every_row(release):
    rows = lexicon(release / "result", "ru")
    assert len(rows) > 30
    for row in rows:
        found = exonym.lookup(row["source"], out=release / "result")
        assert (row["target"], float(row["score"])) in [(e["target"], e["score"]) for e in found]


@pytest.mark.parametrize("format", FORMATS)
def test_export_writes_every_row(release, format):
    is_tagged = format in ("conll", "sentences")
    done = exonym.export(release / "result", release / "file", format=format, keep_unsure=is_tagged)
    rows = lexicon(release / "result", "ru")
    pairs = record(release / "result", "ru")["pairs"]["kept"]
    assert done["written"] == (pairs if is_tagged or format == "pharaoh" else len(rows))
    if format == "csv":
        with (release / "file").open(encoding="utf-8-sig") as file:
            assert [(r["source"], r["target"]) for r in csv.DictReader(file)] == [
                (r["source"], r["target"]) for r in rows
            ]
    if format == "conll":
        assert "Чехов\tB-PER" in (release / "file").read_text("utf-8")


def test_status_and_clean_keep_it_whole(release):
    out = release / "result"
    assert exonym.status(out)["ru"]["state"] == "ok"
    removed = []
    assert exonym.clean(out, on_file=removed.append)["results"] == 0
    assert exonym.status(out)["ru"]["state"] == "ok"
    # Only a copy of the user's list of names may go, which each run stores anew.
    for path in map(Path, removed):
        (stored,) = (RELEASED / release.name).rglob(path.name)
        assert pq.read_schema(stored).names == ["text", "type"]


def test_the_name_model_still_scores(release):
    model = exonym.names.load(release / "result/en-ru/names.model")
    right, wrong = model.score([("Chopin", "Шопен"), ("Chopin", "Канада")])
    assert right > 0.9 > 0.1 > wrong


def test_the_profile_and_schedule_file_open(release):
    settings = load_settings(str(release / "profile.toml"))
    assert (settings.corpus.min_score, settings.lexicon.threshold) == (1.04, 0.3)
    russian, _ = deployments_of(read_schedules(release / "schedules.toml"))
    assert russian.entrypoint == "exonym.flows.mine.mine"
    assert russian.schedules[0].schedule.cron == "0 3 * * 1"
    assert russian.parameters["settings"] == ["lexicon.threshold=0.4"]


def test_mining_again_keeps_the_corrections_and_the_earlier_result(release):
    out, before = release / "result", record(release / "result", "ru")
    stored = (out / "en-ru/lexicon.tsv").read_bytes()
    mine(release / "news", "--out", out)
    names = {row["source"]: row["target"] for row in lexicon(out, "ru")}
    assert (names["Narnia"], names["Chekhov"], names.get("Lisbon")) == ("Нарния", "Чехов", None)
    assert record(out, "ru")["changes"]["removed"] < 0.2 * before["lexicon"]["names"]
    assert (out / "en-ru" / before["path"] / "lexicon.tsv").read_bytes() == stored


def test_a_newer_lexicon_is_refused(release):
    out, run = release / "result", record(release / "result", "ru")
    path = out / "en-ru" / run["path"] / "lexicon.parquet"
    table = pq.read_table(path).replace_schema_metadata({"exonym.lexicon.version": "99"})
    pq.write_table(table, path)
    (out / "en-ru/run.json").write_text(
        json.dumps(run | {"sizes": {path.name: path.stat().st_size}})
    )
    with pytest.raises(exonym.InputError, match="newer Exonym"):
        exonym.lookup("Egypt", out=out)
    with pytest.raises(exonym.InputError, match="newer Exonym"):
        exonym.export(out, release / "file", format="csv")
