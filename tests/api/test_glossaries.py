"""Exports, each read back with a library that did not write it."""

import csv
import json

import deepl
import openpyxl
import pandas as pd
import pytest
from small_results import publish, row, write_corrections
from support import exonym, lines_of
from translate.storage.tbx import tbxfile
from translate.storage.tmx import tmxfile

from exonym import InputError, export
from exonym.outputs.glossaries import Glossary, write_deepl
from exonym.outputs.selection import Row

RISKY = ["=cmd()", "+A1", "-x", "@SUM(1)", "007", "1E5", "3-4", "March 8", "TRUE", "#N/A", "#REF!"]
PLAIN = ['A "B", C', "3M", "May", "#ЯТоже", "AT&T <x>", "<r>a</r>", "{=A1}", "http://a.example"]


@pytest.fixture
def out(tmp_path):
    languages = {
        "ru": [
            row("BBC", "BBC", "ORG"),
            row("Jordan", "Иордания"),
            row("Lisbon", "Лиссабон", count=9),
            row("Lisbon", "Лисабон", count=2, score=0.6),
            row("Porto", "Порт", score=0.2),
            row("Tver", "Тверь", form="inferred"),
            row("US", "США", count=20),
            row("USA", "США", score=0.7),
        ],
        "tr": [
            row("Jordan", "Jordan", "PER"),
            row("Lisbon", "Lizbon", count=4, score=0.8),
            row("Porto", "Porto"),
            row("US", "ABD"),
            row("USA", "ABD"),
        ],
        "zh-Hant": [row("Lisbon", "里斯本")],
    }
    for code, rows in languages.items():
        publish(tmp_path / "out", code, rows)
    return tmp_path / "out"


def exported(out, **options):
    export(out, path := out.parent / "rows.jsonl", **options)
    return [tuple(json.loads(line).values()) for line in lines_of(path)]


def read_back(path, codes):
    """Each row's names, in the order of `codes`."""
    if path.suffix in (".tmx", ".tbx"):
        units = {".tmx": tmxfile, ".tbx": tbxfile}[path.suffix].parsefile(str(path)).units
        return [
            [unit.getNodeText(unit.getlanguageNode(code)) or "" for code in codes] for unit in units
        ]
    text = {"dtype": str, "keep_default_na": False}
    if path.suffix == ".jsonl":
        frame = pd.read_json(path, lines=True, dtype=False).astype(object).fillna("")
    elif path.suffix == ".csv":
        frame = pd.read_csv(path, **text)
    else:
        frame = pd.read_excel(path, engine="openpyxl", **text)
    return frame[codes if len(codes) > 2 else ["source", "target"]].to_numpy().tolist()


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "jsonl", "tmx", "tbx"])
def test_several_languages_give_a_row_for_each_english_name(out, suffix):
    done = export(out, path := out / f"names.{suffix}", language="rus, tr,zh-TW")
    assert read_back(path, ["en", "ru", "tr", "zh-Hant"]) == [
        ["BBC", "BBC", "", ""],
        ["Jordan", "Иордания", "Jordan", ""],
        ["Lisbon", "Лиссабон", "Lizbon", "里斯本"],
        ["Porto", "", "Porto", ""],
        ["Tver", "Тверь", "", ""],
        ["US", "США", "ABD", ""],
        ["USA", "США", "ABD", ""],
    ]
    assert (done["written"], done["left_out"]) == (7, {"second translations": 1})


@pytest.mark.parametrize("suffix", ["xlsx", "jsonl", "tmx", "tbx"])
def test_any_name_comes_back_as_it_was(tmp_path, suffix):
    publish(tmp_path, "ru", [row(name, name) for name in RISKY + PLAIN])
    export(tmp_path, path := tmp_path / f"names.{suffix}")
    assert read_back(path, ["en", "ru"]) == [[name, name] for name in sorted(RISKY + PLAIN)]


def test_in_a_workbook_names_are_text_and_measures_are_numbers(tmp_path):
    publish(tmp_path, "ru", [row(name, name) for name in RISKY + PLAIN])
    export(tmp_path, tmp_path / "names.xlsx")
    rows = openpyxl.load_workbook(tmp_path / "names.xlsx").active.iter_rows(min_row=2)
    kinds = {tuple((c.data_type, c.number_format, c.hyperlink) for c in cells) for cells in rows}
    assert kinds == {(*[("s", "@", None)] * 3, *[("n", "General", None)] * 2)}


def test_csv_marks_what_a_spreadsheet_would_not_take_for_text(tmp_path):
    publish(tmp_path, "ru", [row(name, name) for name in RISKY + PLAIN])
    export(tmp_path, tmp_path / "names.csv")
    bom, text = (whole := (tmp_path / "names.csv").read_text("utf-8"))[0], whole[1:]
    targets = {cells["target"] for cells in csv.DictReader(text.splitlines())}
    assert (bom, targets) == ("\ufeff", {*(f"'{name}" for name in RISKY), *PLAIN})


def test_the_glossary_keeps_within_deepls_limits(tmp_path):
    pairs = [row("A", "я" * 513), *(row(f"N{i:05}", "я" * 500, count=i) for i in range(1, 11_000))]
    glossary = Glossary("en", ["ru"], [Row(pair["source"], "LOC", {"ru": pair}) for pair in pairs])
    write_deepl(path := tmp_path / "names.tsv", glossary)
    assert 10_400_000 < path.stat().st_size <= 10 * 2**20
    names = deepl.convert_tsv_to_dict(path.read_text("utf-8"))
    assert "N10999" in names and not {"A", "N00001"} & names.keys()
    assert glossary.counts.total() == len(pairs)


@pytest.mark.parametrize("language", ["en", "eng", None])
def test_a_reversed_glossary_has_each_source_once_with_its_best_name(out, language):
    export(out, out / "names.tsv", from_language="ru", language=language)
    names = deepl.convert_tsv_to_dict((out / "names.tsv").read_text("utf-8"))
    assert (names["США"], names["Лисабон"], len(names)) == ("US", "Lisbon", 6)


def test_a_pivot_multiplies_scores_and_keeps_types_apart(out):
    assert exported(out, from_language="ru", language="tr") == [
        ("Лисабон", "Lizbon", "LOC", 2, 0.48),
        ("Лиссабон", "Lizbon", "LOC", 4, 0.72),
        ("США", "ABD", "LOC", 5, 0.81),
    ]
    assert len(exported(out, from_language="ru", language="tr", min_score=0.75)) == 1
    export(out, path := out / "names.tbx", from_language="tr", language="en,ru")
    assert ["Jordan", "Jordan", ""] in read_back(path, ["tr", "en", "ru"])


def test_a_pivot_follows_the_corrections_of_both_halves(out):
    write_corrections(out, "ru", "Jordan\tДжордан\tkeep\tPER", "US\t*\tdrop", "USA\t*\tdrop")
    write_corrections(out, "tr", "Lisbon\tLizbon\tdrop")
    assert exported(out, from_language="ru", language="tr") == [
        ("Джордан", "Jordan", "PER", 5, 0.9)
    ]


@pytest.mark.parametrize(("option", "gone"), [("no_copies", "BBC"), ("seen_only", "Tver")])
def test_copies_and_unseen_forms_can_be_left_out(out, option, gone):
    rest = [cells for cells in exported(out, language="ru") if cells[0] != gone]
    assert exported(out, language="ru", **{option: True}) == rest and len(rest) == 6


def test_the_command_points_out_a_suffix_that_contradicts_the_format(out):
    options = ("--from", "ru", "--lang", "en", "--no-copies", "--seen-only", "--format", "csv")
    done = exonym("export", out, *options, "-o", out / "names.tbx")
    assert "as csv, though its suffix says tbx" in done.err and "Wrote 5 entries" in done.out
    assert lines_of(out / "names.tbx")[1].startswith('"Иордания","Jordan"')


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("names.txt", {"language": "ru"}, "does not tell the format"),
        ("names.csv", {}, "--lang: ru, tr, zh-Hant"),
        ("names.tsv", {"language": "ru,tr"}, "holds one pair of languages"),
        ("names.csv", {"language": "en"}, "another --from"),
        ("names.csv", {"language": "ru,de"}, "no result for de"),
        ("names.csv", {"from_language": "Russian"}, "not a language code"),
        ("names.conll", {"from_language": "ru"}, "takes no --from"),
    ],
)
def test_a_request_that_cannot_be_met_keeps_the_earlier_file(out, name, options, message):
    (out / name).write_text("earlier")
    with pytest.raises(InputError, match=message):
        export(out, out / name, **options)
    assert (out / name).read_text() == "earlier"


def test_a_folder_is_no_output(out, monkeypatch):
    monkeypatch.chdir(out)
    with pytest.raises(InputError, match="is a folder"):
        export(out, ".", format="conll", language="ru")


def test_a_language_is_found_under_the_code_that_it_was_stored_with(tmp_path):
    publish(tmp_path / "out", "tl", [row("Spain", "Espanya")])  # parsed, this code is `fil`
    assert exported(tmp_path / "out", language="tl") == [("Spain", "Espanya", "LOC", 5, 0.9)]
