"""`exonym check` and `exonym.check`. The text is model-written."""

import json
import shutil
import zipfile

import pandas as pd
import pytest
from browser import keep_picture, page_in_chromium
from in_process import command
from support import GOLD, NEWS, ROOT, lexicon, write_corpus

import exonym
from exonym import InputError

PAIRS = [
    ("The mayor of Moscow spoke.", "Выступил московский мэр."),
    ("", ""),
    ("She flew to Australia.", "Она улетела в Австрию."),
    ("She flew to Australia.", "Она улетела в Австрию."),
    ("Trump is in Moscow.", "Трамп в Москве."),
    ("They met Trump.", "Они встретили Трумпа."),
]
NAMES = "Moscow\tМосква\nAustralia\tАвстралия\nAustria\tАвстрия\nTrump\tТрамп\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "names.tsv").write_text(NAMES, "utf-8")
    english, russian = zip(*PAIRS, strict=True)
    return write_corpus(tmp_path, en=english, ru=russian)


def places(*arguments, **options):
    return [(f["file"], f["line"]) for f in exonym.check(*arguments, **options)["findings"]]


def test_json_gives_each_finding_its_line_and_the_command_exits_1():
    done = command("check", "names.tsv", "news", "--json", status=1)
    austria = {"source": "Australia", "expected": "Австралия", "found": "Австрию"}
    trump = {"source": "Trump", "expected": "Трамп", "found": "Трумпа", "kind": "inconsistent"}
    assert json.loads(done.out) == {
        "checked": 5,
        "mentions": 6,
        "unread": 0,
        "findings": [
            {"file": "news.ru", "line": 3, **austria, "kind": "other name"},
            {"file": "news.ru", "line": 4, **austria, "kind": "other name"},
            {"file": "news.ru", "line": 6, **trump},
        ],
    }
    assert "Trump: Трамп ×1 (news.ru:5), Трумпа ×1 (news.ru:6)" in done.err


def test_two_targets_of_the_glossary_are_no_finding_but_are_listed():
    done = command("check", GOLD / "en-ru.tsv", NEWS)
    assert "European Union: Европейский союз ×4" in done.out
    assert done.out.endswith("Pairs checked: 240. Findings: 0.\n")


def test_lines_are_counted_in_the_input_whatever_its_form(folder):
    rows = "".join(f"{russian}\t{english}\r\n" for english, russian in PAIRS)
    (folder / "table.tsv").write_text(f"\ufeffru\ten\r\n{rows}", "utf-8", newline="")
    assert places("names.tsv", "table.tsv") == [("table.tsv", line) for line in (4, 5, 7)]
    (folder / "old.tsv").write_text(rows, "cp1251", newline="")
    options = {"languages": "ru", "columns": "2,1", "encoding": "cp1251"}
    assert places("names.tsv", "old.tsv", **options) == [("old.tsv", line) for line in (3, 4, 6)]
    with zipfile.ZipFile("both.zip", "w") as archive:
        archive.write("news.en")
        archive.write("news.ru")
    assert places("names.tsv", "both.zip")[0] == ("both.zip/news.ru", 3)
    unit = '<tu><tuv xml:lang="en"><seg>{}</seg></tuv><tuv xml:lang="ru"><seg>{}</seg></tuv></tu>\n'
    units = "".join(unit.format(*pair) for pair in PAIRS)
    (folder / "memory.tmx").write_text(f"<tmx>\n<body>\n{units}</body></tmx>", "utf-8")
    assert places("names.tsv", "memory.tmx")[0] == ("memory.tmx", 5)
    frame = pd.DataFrame(PAIRS, columns=["en", "ru"])
    assert [line for _, line in places("names.tsv", frame)] == [3, 4, 6]


def test_each_language_is_checked_against_its_own_column(folder):
    write_corpus(folder / "both", en=["I love Moscow."], ru=["Люблю Москву."], de=["Ich mag Bern."])
    with pytest.raises(InputError, match="choose one with --lang"):
        exonym.check("names.tsv", "both")
    (folder / "all.csv").write_text("en,de,ru\nMoscow,Moskau,Москва\nBern,Bern,Берн\n", "utf-8")
    assert places("all.csv", "both") == [("both/news.de", 1)]


def test_a_correction_counts_at_once(folder):
    out = shutil.copytree(ROOT / "tests/released/0.1.0/result", folder / "out")
    row = next(row for row in lexicon(out, "ru") if row["type"] == "LOC" and row["count"] != "0")
    name, target = row["source"], row["target"]
    write_corpus(folder, "one", en=[f"We left {name}."], ru=[f"Это {target}."])
    assert exonym.check(out, "one")["findings"] == []
    (out / "en-ru/corrections.tsv").write_text(
        f"{name}\t{target}\tdrop\n{name}\tЖужуй\tkeep\n", "utf-8"
    )
    assert [f["expected"] for f in exonym.check(out, "one")["findings"]] == ["Жужуй"]


def test_what_is_not_checked_is_said(folder, caplog):
    write_corpus(folder, "long", en=["Moscow " * 3000, "It rains."], ru=["Да.", "Идёт дождь."])
    assert exonym.check("names.tsv", "long")["checked"] == 1
    assert "Pairs not checked (over-long): 1." in caplog.text
    assert "occurs in the English text" in caplog.text


@pytest.mark.parametrize(
    ("glossary", "corpus", "options", "message"),
    [
        ("none.tsv", "news", {}, "does not exist"),
        ("names.tsv", "none", {}, "does not exist"),
        (".", "news", {}, "holds no results"),
        ("news.en", "news", {}, "expected 2 names"),
        ("names.tsv", "news", {"languages": "de"}, "No corpus is in de"),
        ("names.tsv", "news", {"output": "names.tsv"}, "should end in .html"),
        ("names.tsv", "news", {"output": "news.en/page.html"}, "cannot be written"),
    ],
)
def test_bad_input_is_refused_and_loses_nothing(folder, glossary, corpus, options, message):
    with pytest.raises(InputError, match=message):
        exonym.check(glossary, corpus, **options)
    assert sorted(path.name for path in folder.iterdir()) == ["names.tsv", "news.en", "news.ru"]
    assert (folder / "names.tsv").read_text("utf-8") == NAMES


def test_the_page_marks_both_sentences_and_keeps_text_as_text(folder):
    hostile = "😀 </script> <textarea> Moscow", "😀 <plaintext> & Moscow"
    english, russian = zip(*PAIRS, hostile, strict=True)
    write_corpus(folder, en=english, ru=russian)
    exonym.check("names.tsv", "news", output="page.html")
    with page_in_chromium() as page:
        page.goto((folder / "page.html").as_uri())
        keep_picture(page, "check")
        marks = page.locator("article mark").all_text_contents()
        assert marks == [*["Australia", "Австрию"] * 2, "Trump", "Трумпа", "Moscow", "Moscow"]
        assert tuple(page.locator("article:last-of-type p").all_text_contents()) == hostile
        assert "Трумпа ×1" in page.inner_text("#inconsistent")
        page.select_option("[name=kind]", "other name")
        assert page.locator("article:visible").count() == 2
        page.select_option("[name=kind]", "")
        page.fill("[name=search]", "трумп")
        assert page.locator("article:visible .place").all_text_contents() == ["news.ru:6"]
        page.set_viewport_size({"width": 390, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize("name", ["names.tsv", "news.ru"])
def test_the_page_replaces_no_input(folder, name):
    before = (folder / name).read_bytes()
    (folder / "page.html").symlink_to(name)
    with pytest.raises(InputError, match="would replace the input"):
        exonym.check("names.tsv", "news", output="page.html")
    assert (folder / name).read_bytes() == before
