"""Mining beside the user's termbase. Its entries are model-written."""

import json

import pytest
from in_process import mine
from playwright.sync_api import expect
from small_pages import expect_names
from small_results import write_corrections
from support import best, record, write_corpus

import exonym
from exonym.config.plan import make_plan
from exonym.lexicon.known import status_of
from exonym.names.storage import unpack

TEXT = {
    "The boat left Lisbon at dawn.": "Лодка вышла из Лиссабона на рассвете.",
    "Kyiv is a large city.": "Киев — большой город.",
    "Oslo is cold in the winter.": "Осло холоден зимой.",
    "Berlin welcomed the guests.": "Берлин встретил гостей.",
    "They also like Lviv very much.": "Им также очень нравится Львов.",
    "He once saw Madrid.": "Он однажды видел море.",
}
TERMBASE = """en,ru,status
Lisbon,Лиссабон,
Kyiv,Кыйив,
Oslo,,
Berlin,Берлин,
Lviv,Львов,forbidden
Madrid,Мадрид,
Zanzibar,Занзибар,
"""


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("known")
    corpus = write_corpus(folder / "text", en=TEXT, ru=TEXT.values())
    (termbase := folder / "terms.csv").write_text(TERMBASE, "utf-8")
    options = "--profile", "fast", "--set", "tagger.backend=list", "--set", "lexicon.threshold=0.2"
    mine(corpus, "--known", termbase, "--out", folder / "out", *options)
    return folder / "out"


def exported(out, **filters):
    exonym.export(out, path := out.parent / "names.jsonl", **filters)
    rows = map(json.loads, path.read_text("utf-8").splitlines())
    return {(own["source"], own["target"]): own["status"] for own in rows}


def test_each_row_has_its_status_and_an_unseen_pair_has_no_row(out):
    assert exported(out, min_score=0).items() >= {
        (("Lisbon", "Лиссабон"), "confirmed"),
        (("Berlin", "Берлин"), "confirmed"),
        (("Kyiv", "Киев"), "conflict"),
        (("Lviv", "Львов"), "conflict"),
        (("Oslo", "Осло"), "new"),
    }
    assert not {"Мадрид", "Занзибар"} & set(exonym.read_lexicon(out, "ru", doubtful=True).target)
    assert "Zanzibar" not in best(out, "ru")
    assert list(exported(out, new_only=True)) == [("Oslo", "Осло")]
    assert "Rows beside the termbase: 2 confirmed" in " ".join(record(out, "ru")["notes"])


def test_its_pairs_teach_the_pair_hmm(out):
    (manifest,) = out.glob("artifacts/manifests/fit-phonetic/**/*.json")
    name = str(json.loads(manifest.read_text())["files"]["model"])
    (model,) = (path for path in out.glob("artifacts/data/*/*.model") if path.name in name)
    hmm, _ = unpack(model.read_bytes(), name)
    assert "z" in hmm.left.letters  # only Zanzibar has one


def test_the_report_filters_by_status(out, page):
    page.goto((out / "en-ru/report.html").as_uri())
    page.get_by_label("Status").select_option("new")
    expect_names(page, "Oslonew")
    page.get_by_label("Status").select_option("conflict")
    expect(page.locator(".entry", has_text="Kyiv")).to_contain_text("the termbase has Кыйив")


def test_a_correction_gets_its_own_status(out):
    write_corrections(out, "ru", "Kyiv\tКиев\tedit\t\tКыйив")
    assert exported(out)["Kyiv", "Кыйив"] == "confirmed"
    write_corrections(out, "ru")


def test_new_only_needs_a_termbase(mined, tmp_path):
    with pytest.raises(exonym.InputError, match="mined with --known"):
        exonym.export(mined.folder, tmp_path / "a.csv", language="ru", new_only=True)


def test_a_target_that_is_forbidden_only_by_its_capitals_is_a_conflict():
    assert [status_of(own, ["Нато"], ["НАТО"]) for own in ("Нато", "НАТО")] == [
        "confirmed",
        "conflict",
    ]


def test_one_termbase_is_the_gold_of_each_language_that_it_has(tmp_path):
    text = {"en": ["Oslo is cold."], "ru": ["Осло холоден."], "de": ["Oslo ist kalt."]}
    corpus = write_corpus(tmp_path / "text", **text)
    (gold := tmp_path / "terms.csv").write_text("en,ru,de\nVienna,Вена,Wien\n", "utf-8")
    plan = make_plan([str(corpus)], [], str(tmp_path / "out"), "fast", {}, str(gold))
    assert plan.gold == {"ru": {"Vienna": ["Вена"]}, "de": {"Vienna": ["Wien"]}}
