"""Exports, each read back with a library that did not write it."""

import csv
import gc
import json
import os
import resource
import tempfile
from contextlib import contextmanager

import deepl
import openpyxl
import pandas as pd
import pytest
from small_results import publish, row, write_corrections
from support import exonym, lines_of, record
from translate.storage.tbx import tbxfile
from translate.storage.tmx import tmxfile

from exonym import InputError, export
from exonym.outputs.glossaries import Glossary, write_deepl
from exonym.outputs.selection import GlossaryRow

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
    glossary = Glossary(
        "en", ["ru"], [GlossaryRow(pair["source"], "LOC", {"ru": pair}) for pair in pairs]
    )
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


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@contextmanager
def disk_that_takes(size):
    """Past this size, a write to any file fails as it does on a full disk."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_no_file_of_a_result_or_a_review_is_replaced(out):
    write_corrections(out, "ru", "US\t*\tdrop")
    (out / "index.html").write_text("index")
    (out.parent / "corrections (1).tsv").write_text("US\t*\tdrop", "utf-8")
    (out.parent / "link.tsv").symlink_to(out / "en-tr/lexicon.tsv")
    before = contents(out.parent)
    for path in [*before, out / "en-tr/corrections-new.tsv"]:
        with pytest.raises(InputError, match=r"belongs to the result|a review's corrections"):
            export(out, path, format="csv", language="ru")
    assert contents(out.parent) == before
    assert export(out, out / "en-ru/glossary.tsv", language="ru")["written"] == 5


def test_a_corpus_that_was_mined_is_not_replaced(out):
    (memory := out.parent / "memory.tmx").write_text("<tmx/>")
    inputs = {"inputs": [{"file": str(memory)}]}
    (out / "en-tr/run.json").write_text(json.dumps(record(out, "tr") | inputs))
    with pytest.raises(InputError, match="would replace the input"):
        export(out, memory, language="ru")
    assert memory.read_text() == "<tmx/>"


@pytest.mark.parametrize("suffix", ["tsv", "csv", "xlsx", "jsonl", "tmx", "tbx"])
def test_an_export_with_no_rows_leaves_the_glossary(out, suffix):
    path = out / f"names.{suffix}"
    if suffix != "tbx":  # which cannot be empty
        assert export(out, path, language="ru", min_count=99)["written"] == 0
    export(out, path, language="ru")
    before = contents(out)
    with pytest.raises(InputError, match="nothing to write"):
        export(out, path, language="ru", min_count=99)
    assert contents(out) == before


@pytest.mark.parametrize("earlier", ["short", "long" * 500])
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_file_keeps_its_mode_and_its_links(out, link, earlier):
    export(out, plain := out / "plain.tsv", language="ru")
    (path := out / "names.tsv").write_text(earlier)
    path.chmod(0o640)
    link(path, other := out / "other.tsv")
    export(out, other, language="ru")
    assert other.samefile(path) and path.stat().st_mode & 0o777 == 0o640
    assert path.read_bytes() == plain.read_bytes()


def test_a_pipe_is_written_through(out):
    os.mkfifo(pipe := out / "names.tsv")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), encoding="utf-8") as reader:
        export(out, pipe, language="zh-Hant")
        assert reader.read() == "Lisbon\t里斯本\n" and pipe.is_fifo()


def test_standard_output_holds_only_the_export(out):
    (link := out / "names.tsv").symlink_to("/dev/stdout")
    done = exonym("export", out, "--lang", "zh-Hant", "-o", link)
    assert done.out == "Lisbon\t里斯本\n" and "Wrote 1" in done.err


def test_a_url_is_not_taken_for_a_folders_name(out, monkeypatch):
    monkeypatch.chdir(out)
    with pytest.raises(InputError, match=r"^memory://bucket/names\.csv is a URL"):
        export(out, "memory://bucket/names.csv", language="ru")


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.filterwarnings("ignore::ResourceWarning")
@pytest.mark.parametrize("rows", [20, 2000])  # it fills as the file is closed, or before
@pytest.mark.parametrize("suffix", ["tsv", "csv", "xlsx", "jsonl", "tmx", "tbx"])
def test_a_full_disk_is_an_error_that_loses_nothing(tmp_path, monkeypatch, suffix, rows):
    publish(tmp_path, "ru", [row(f"Name {i}", f"Имя {i}") for i in range(rows)])
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (path := tmp_path / f"names.{suffix}").write_text("earlier")
    before = contents(tmp_path)
    with pytest.raises(InputError, match="cannot be written"), disk_that_takes(100):
        export(tmp_path, path)
    if suffix == "xlsx":
        gc.collect()
    assert contents(tmp_path) == before


def test_a_full_disk_leaves_a_hard_linked_file_whole(out, monkeypatch):
    (path := out / "names.csv").write_text("earlier")
    os.link(path, out / "other.csv")

    def fill_disk(source, file):
        file.write(source.read(10))
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("shutil.copyfileobj", fill_disk)
    with pytest.raises(InputError, match="No space left"):
        export(out, path, language="ru")
    assert path.read_text() == "earlier"
