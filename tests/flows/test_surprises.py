"""Settings and accidents that must not change a result in silence."""

import re
import shutil
from collections import Counter

import pytest
from support import (
    CASES,
    NEWS,
    best,
    ingested,
    lexicon,
    mine_on_threads,
    record,
    sample,
    write_corpus,
)

import exonym
from exonym.corpus.formats.conll import read_conll
from exonym.engine.prefect.display import summary


def test_renaming_a_type_changes_nothing_else(out, tmp_path):
    before = lexicon(out, "ru")
    renamed = {"PER": "Real Person", "LOC": "Place"}
    mine_on_threads(NEWS / "sample.ru", out, tagger__types=renamed)
    assert lexicon(out, "ru") == [r | {"type": renamed.get(r["type"], r["type"])} for r in before]
    done = exonym.export(out, tmp_path / "a.tsv", format="xlent", language="ru", types="Place")
    assert done["written"] == sum(row["type"] == "LOC" for row in before) > 0
    exonym.export(out, tmp_path / "ru.conll", format="conll", language="ru")
    types = {e.type for s in read_conll(str(tmp_path / "ru.conll")) for e in s.entities}
    assert "Real_Person" in types


def test_max_pairs_counts_distinct_pairs_and_says_that_it_stopped(tmp_path):
    sides = {code: sample(code)[:1] * 10 + sample(code)[1:21] for code in ("en", "ru")}
    corpus = write_corpus(tmp_path / "corpus", **sides)
    run = mine_on_threads(corpus, tmp_path / "out", "fast", max_pairs=10, corpus__min_score=1)["ru"]
    assert run["pairs"] == {"read": 19, "kept": 10, "dropped": {"duplicate": 9}}
    assert any("only as far as --max-pairs" in note for note in run["notes"])
    assert any("no column of scores" in warning for warning in run["warnings"])


def test_min_score_drops_what_has_no_score(tmp_path):
    scores = ["1.2", "nan", "1.3", "0.5", "", "1.1", "1.4"]
    rows = zip(scores, sample("en"), sample("ru"), strict=False)
    (tmp_path / "en-ru.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
    dropped = Counter()
    assert len(ingested(tmp_path / "en-ru.tsv", dropped=dropped, min_score=1)) == 4
    assert dropped == {"no score": 2, "low score": 1}


def test_a_damaged_result_is_reported_and_restored(out, tmp_path):
    shutil.rmtree(out / "en-ru/runs")
    assert exonym.status(out)["ru"]["state"] == "damaged"
    assert exonym.lookup("Lisbon", out=out, languages="ru")[0]["target"] == "Лиссабон"
    (out / "en-ru/lexicon.parquet").write_bytes(b"PAR1")
    with pytest.raises(exonym.InputError, match="mine again"):
        exonym.lookup("Lisbon", out=out)
    with pytest.raises(exonym.InputError, match="mine again"):
        exonym.export(out, tmp_path / "a.csv", format="csv", language="ru")
    mine_on_threads(NEWS / "sample.ru", out)
    assert exonym.status(out)["ru"]["state"] == "ok"


def test_a_run_folder_is_never_written_again(out):
    def stamps():
        return {path: path.stat().st_mtime_ns for path in (out / "en-ru/runs").rglob("*.*")}

    mine_on_threads(NEWS / "sample.ru", out)
    before = stamps()
    mine_on_threads(NEWS / "sample.ru", out)
    assert stamps() == before


def test_other_text_that_loses_most_names_is_stored_but_needs_replace(tmp_path):
    out = tmp_path / "out"

    def mine(*names, **options):
        english = [f"The train from {name} is late." for name in names]
        german = [f"Der Zug aus {name} hat Verspätung." for name in names]
        corpus = write_corpus(tmp_path / names[0], en=english, de=german)
        return mine_on_threads(corpus, out, "fast", **options)["de"]["warnings"]

    assert mine("Berlin", "Hamburg", "Dresden") == []
    with pytest.raises(exonym.ExonymError, match=r"lacks 3 of .* --replace") as error:
        mine("Paris", "London", "Madrid", "Oslo")
    assert set(best(out, "de")) == {"Berlin", "Hamburg", "Dresden"}
    stored = out / "en-de" / re.search(r"runs/[\w-]+", str(error.value))[0]
    assert "Madrid\tMadrid" in (stored / "lexicon.tsv").read_text("utf-8")
    assert "lost 3 of its 3 names" in mine("Paris", "London", "Madrid", "Oslo", replace=True)[0]
    assert "Madrid" in best(out, "de")


def test_a_trial_on_a_part_of_the_same_files_does_not_replace_the_lexicon(out):
    before = lexicon(out, "ru")
    with pytest.raises(exonym.ExonymError, match="read other text"):
        mine_on_threads(NEWS / "sample.ru", out, max_pairs=8)
    assert lexicon(out, "ru") == before


def test_an_empty_result_never_replaces_one_with_names(out):
    corpus, code, cause = CASES / "empty-result/lower.en-zh.tsv", "zh", "has no capitals"
    before = record(out, code)
    with pytest.raises(exonym.ExonymError, match=f"found no names.*{cause}"):
        mine_on_threads(corpus, out, "fast", replace=True)
    assert record(out, code) == before
    exonym.clean(out)
    assert exonym.read_lexicon(out, code)["source"].nunique() == before["lexicon"]["names"]
    assert cause in exonym.preview(corpus, out=out)["corpora"][0]["warnings"][0]


def test_swapped_sides_are_refused_before_they_can_replace_a_result(out):
    before = record(out, "ar")
    with pytest.raises(exonym.InputError, match="has its sides swapped"):
        mine_on_threads(CASES / "empty-result/swapped.en-ar.tsv", out, "fast", replace=True)
    assert record(out, "ar") == before


def test_a_file_that_is_passed_over_is_in_the_record_the_report_and_the_summary(out, tmp_path):
    corpus = write_corpus(tmp_path / "corpus", en=sample("en"), ru=sample("ru"))
    write_corpus(corpus, "alone", ru=sample("ru")[:5])
    run = mine_on_threads(corpus, out)["ru"]
    assert any("alone.ru" in warning for warning in run["warnings"])
    assert "alone.ru" in (out / "en-ru/report.html").read_text("utf-8")
    page = "\n".join(summary([exonym.LanguageResult("ru", "", run)], run["warnings"]))
    assert f"files passed over: {len(run['passed_over'])}" in page
    assert page.count("alone&#46;ru") == 1
