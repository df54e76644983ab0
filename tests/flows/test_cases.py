"""The folders of tests/cases, against what each one's EXPECT.txt says."""

import pyarrow.parquet as pq
import pytest
from support import CASES, best, lexicon, mine_on_threads, record


@pytest.fixture
def mine(tmp_path):
    def run(case):
        mine_on_threads(CASES / case, tmp_path)
        return tmp_path

    return run


def rows_of(out, language):
    return {(row["source"], row["target"]): int(row["count"]) for row in lexicon(out, language)}


def test_chinese_word_breaks(mine):
    assert rows_of(mine("chinese-word-breaks"), "zh") == {
        ("Torvina Melkasz", "托尔维娜·梅尔卡什"): 4,
        ("Julian", "朱利安"): 3,
        ("Beijing", "北京"): 4,
    }


def test_file_names_and_codes(mine):
    out = mine("file-names-and-codes")
    assert sorted(path.name for path in out.glob("en-*")) == ["en-zh", "en-zh-Hant"]
    assert best(out, "zh") == {"Sydney": "悉尼", "New Zealand": "新西兰", "London": "伦敦"}
    assert best(out, "zh-Hant") == {"Sydney": "雪梨", "New Zealand": "紐西蘭", "London": "倫敦"}
    assert record(out, "zh")["pairs"]["kept"] == record(out, "zh-Hant")["pairs"]["kept"] == 8
    assert b"\r" not in (out / "en-zh/lexicon.tsv").read_bytes()


def test_headlines_and_acronyms(mine):
    assert rows_of(mine("headlines-and-acronyms"), "ru") == {
        ("London", "Лондон"): 4,
        ("Paris", "Париж"): 3,
        ("US", "США"): 2,
        ("U.S.", "США"): 1,
    }


def test_russian_case_endings(mine):
    out = mine("russian-case-endings")
    rows = rows_of(out, "ru")
    assert rows.pop(("Moscow", "Москва")) in (5, 6)
    assert rows.pop(("Warsaw", "Варшава")) == 4
    assert rows == {("London", "Лондон"): 2}
    entries = pq.read_table(out / "en-ru/lexicon.parquet").to_pylist()
    forms = {entry["target"]: entry["form"] for entry in entries if entry["kept"]}
    assert forms == {"Москва": "seen", "Варшава": "seen", "Лондон": "inferred"}


def test_shifted_lines(mine):
    out = mine("shifted-lines")
    assert set(rows_of(out, "de")) == {
        ("Munich", "München"),
        ("Vienna", "Wien"),
        ("Cologne", "Köln"),
        ("Milan", "Mailand"),
    }
    (stretch,) = record(out, "de")["out_of_step"]
    assert stretch["lines"] == pytest.approx([5, 12], abs=1)
    warning = "report.de, lines {}-{}, look out of step".format(*stretch["lines"])
    assert any(warning in own for own in record(out, "de")["warnings"])


def test_tokenised_and_escaped(mine):
    out = mine("tokenised-and-escaped")
    assert rows_of(out, "de") == {
        ("St. Petersburg", "St. Petersburg"): 1,
        ("Brelt & Ovany", "Brelt & Ovany"): 3,
        ("Munich", "München"): 3,
        ("Baden-Württemberg", "Baden-Württemberg"): 2,
        ("Selma O'Varrin", "Selma O'Varrin"): 2,
    }
    assert "was tokenised" in record(out, "de")["notes"][0]


def test_tsv_column_order(mine):
    out = mine("tsv-column-order")
    assert record(out, "de")["pairs"]["kept"] == 12
    names = {"Munich": "München", "Vienna": "Wien", "Cologne": "Köln", "Milan": "Mailand"}
    assert rows_of(out, "de") == dict.fromkeys(names.items(), 3)
