import json
from collections import Counter
from importlib import import_module

from in_process import command
from support import GOLD, NEWS, record

import exonym
from exonym.evaluation.methods import GoldRows, compare_methods


def test_five_methods_share_their_work_and_replace_no_result(out, tmp_path, page):
    before, report = (out / "en-ru/run.json").read_bytes(), tmp_path / "methods.html"
    request = NEWS, "--gold", GOLD, "--lang", "ru", "--cache", out, "-o", report, "--json"
    shown = command("compare", *request)
    methods = json.loads(shown.out)
    assert list(methods) == ["lexical", "semantic", "phonetic", "LSP-Align", "default"]
    assert methods["default"]["fuzzy"] == record(out, "ru")["evaluation"]["fuzzy"]
    assert methods["default"]["exact"] > methods["LSP-Align"]["exact"] > 0
    assert len({own["fuzzy"] for own in methods.values()}) > 3
    assert shown.err.count("tokenise en-ru") == shown.err.count("fit-lexical en-ru") == 1
    assert (out / "en-ru/run.json").read_bytes() == before
    page.goto(report.as_uri())
    assert page.locator("#fuzzy tbody td:last-child").all_inner_texts() == [
        f"{own['fuzzy']:.3f}" for own in methods.values()
    ]
    bars = page.locator("svg rect").all()
    values = [own["by_frequency"]["1-3"]["fuzzy"] for own in methods.values()]
    scales = [bar.bounding_box()["height"] / v for bar, v in zip(bars, values, strict=False)]
    assert len(bars) == 15 and max(scales) < 1.01 * min(scales)


def test_every_method_reads_the_corpus_as_the_profile_says(tmp_path, monkeypatch):
    def unmined(run):
        readings.append((run.plan.source, run.plan.settings.corpus.max_characters))
        return {"en": []}

    readings, profile = [], tmp_path / "ours.toml"
    profile.write_text('extends = "fast"\n[corpus]\nsource = "ru"\nmax_characters = 99\n')
    (tmp_path / "ru-en.tsv").write_text("Лиссабон\tLisbon\n", "utf-8")
    (names := tmp_path / "names.txt").write_text("Лиссабон\n", "utf-8")
    monkeypatch.setattr(import_module("exonym.api.compare"), "unpublished_entries", unmined)
    exonym.compare(NEWS, tmp_path / "ru-en.tsv", languages="en", names=names, profile=profile)
    assert readings == [("ru", 99)] * 5


def test_every_method_is_judged_on_the_same_names_in_a_band():
    gold = {"Oslo": ["Осло"], "Bern": ["Берн"]}
    finds = GoldRows([("Oslo", "Осло", 20)], Counter(Oslo=20))
    misses = GoldRows([("Bern", "Берн", 1)], Counter(Bern=1, Oslo=2))
    scores = compare_methods({"a": {"ru": finds}, "b": {"ru": misses}}, {"ru": gold})
    assert [
        {band: own["exact"] for band, own in scores[method]["by_frequency"].items()}
        for method in "ab"
    ] == [{"1-3": 0, "11+": 1}, {"1-3": 1, "11+": 0}]
