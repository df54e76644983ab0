"""Senses, aliases and `--top` in what users get. The rows are model-written."""

import csv
import json

import pytest
from in_process import command
from lxml import etree
from small_results import publish, row, write_corrections
from support import lines_of
from translate.storage.tbx import tbxfile

from exonym import InputError, export, lookup

CAUCASUS, SOUTH = ["Tbilisi", "Moscow"], ["Atlanta", "Alabama"]
STATES, TRUMP = {"concept": "United States"}, {"concept": "Donald Trump"}


def sense(number, context):
    return {"sense": number, "context": context}


@pytest.fixture
def out(tmp_path):
    languages = {
        "ru": [
            row("Georgia", "Грузия", count=9) | sense(1, CAUCASUS),
            row("Georgia", "Джорджия") | sense(2, SOUTH),
            row("US", "США", count=30) | STATES,
            row("U.S.", "США", count=7) | STATES,
            row("United States", "Соединённые Штаты") | STATES,
            row("Trump", "Трамп", "PER", 12) | TRUMP,
            row("Donald Trump", "Дональд Трамп", "PER") | TRUMP,
            row("Trump Tower", "Трамп-тауэр", count=8),
        ],
        "zh": [
            row("Georgia", "佐治亚", count=6) | sense(1, ["governor", "Atlanta"]),
            row("Georgia", "格鲁吉亚") | sense(2, ["Tbilisi"]),
        ],
        "de": [
            row("Georgia", "Georgien") | sense(0, CAUCASUS),
            row("Georgia", "Georgia") | sense(0, SOUTH),
        ],
        "fr": [row("Georgia", "Géorgie")],
    }
    for code, rows in languages.items():
        publish(tmp_path / "out", code, rows)
    return tmp_path / "out"


def exported(out, **options):
    export(out, path := out.parent / "rows.jsonl", **options)
    return list(map(json.loads, lines_of(path)))


@pytest.mark.parametrize(
    ("language", "country", "state"),
    [("zh", "格鲁吉亚", "佐治亚"), ("de", "Georgien", "Georgia"), ("fr", "Géorgie", "Géorgie")],
)
def test_a_pivot_joins_like_senses(out, language, country, state):
    pairs = {("Грузия", country), ("Джорджия", state)}
    there = exported(out, from_language="ru", language=language)
    back = exported(out, from_language=language, language="ru")
    assert {(own["source"], own["target"]) for own in there} == pairs
    assert {(own["target"], own["source"]) for own in back} == pairs


def test_a_row_of_several_languages_holds_one_sense(out):
    (found,) = (own for own in exported(out, language="ru,zh") if own["en"] == "Georgia")
    assert (found["ru"], found["zh"], found["sense"]) == ("Грузия", "格鲁吉亚", "Tbilisi, Moscow")


def test_exports_mark_only_the_names_with_senses(out):
    marks = {"Грузия": "Tbilisi, Moscow", "Джорджия": "Atlanta, Alabama"}
    assert {r["target"]: r["sense"] for r in exported(out, language="ru") if "sense" in r} == marks
    for suffix in ("csv", "tmx", "tbx"):
        export(out, out / f"names.{suffix}", language="ru")
    rows = csv.DictReader((out / "names.csv").read_text("utf-8-sig").splitlines())
    assert {own["target"]: own["sense"] for own in rows if own["sense"]} == marks
    assert etree.parse(out / "names.tmx").xpath("//prop[@type='x-sense']/text()") == [
        *marks.values()
    ]
    assert len(etree.parse(out / "names.tbx").xpath("//termEntry/note")) == 2
    assert export(out, out / "names.tsv", language="ru")["left_out"] == {"second senses": 1}
    export(out, out / "names.csv", language="fr")
    assert "sense" not in lines_of(out / "names.csv")[0]


def test_tbx_makes_aliases_one_concept(out):
    path = out / "names.tbx"
    assert export(out, path, language="ru")["written"] == 8
    (concept,) = etree.parse(path).xpath("//termEntry[.//term='US']")
    assert [side.xpath("tig/term/text()") for side in concept.findall("langSet")] == [
        ["United States", "US", "U.S."],
        ["Соединённые Штаты", "США"],
    ]
    assert concept.xpath(".//tig[term='США']/note/text()") == ["count 37, score 0.9"]
    units = [(unit.source, unit.target) for unit in tbxfile.parsefile(str(path)).units]
    assert len(units) == 5 and ("Donald Trump", "Дональд Трамп") in units


@pytest.mark.parametrize(
    ("name", "sources"),
    [
        ("United States", ["United States", "US", "U.S."]),
        ("США", ["U.S.", "US", "United States"]),
        ("trump", ["Trump", "Donald Trump", "Trump Tower"]),
        ("Donald Trump", ["Donald Trump", "Trump"]),
    ],
)
def test_lookup_gives_aliases_after_the_name_and_before_longer_names(out, name, sources):
    assert [entry["source"] for entry in lookup(name, out=out)] == sources


def test_an_edited_row_keeps_its_aliases_and_its_sense(out):
    edits = ["Trump\tТрамп\tdrop", "Trump\tТрумп\tkeep", "Georgia\tГрузия\tdrop"]
    write_corrections(out, "ru", *edits, "Georgia\tСакартвело\tkeep")
    assert "Трумп" in [entry["target"] for entry in lookup("Donald Trump", out=out)]
    pivoted = exported(out, from_language="zh", language="ru")
    assert [own["target"] for own in pivoted] == ["Джорджия", "Сакартвело"]


def test_the_lookup_command_says_both(out):
    assert "another name for: United States" in command("lookup", "US", "--out", out).out
    assert "senses: Atlanta, Alabama" in command("lookup", "Georgia", "--out", out).out


@pytest.mark.parametrize(
    ("options", "sources"),
    [
        ({"language": "ru"}, ["US", "Georgia", "Georgia"]),
        ({"language": "ru", "types": "PER"}, ["Trump", "Donald Trump"]),
        ({"from_language": "ru"}, ["США", "США", "Трамп"]),
    ],
)
def test_top_counts_names_by_all_their_rows_that_pass_the_filters(out, options, sources):
    assert [own["source"] for own in exported(out, top=2, **options)] == sources


def test_top_on_the_command_line(out):
    done = command("export", out, "--lang", "ru", "--top", 1, "-o", out / "names.tsv")
    assert lines_of(out / "names.tsv") == ["US\tСША"] and "6 rarer names" in done.err
    with pytest.raises(InputError, match="1 or more"):
        export(out, out / "names.tsv", language="ru", top=0)
