import json
import shutil
from collections import Counter

import deepl
import pytest
from in_process import command, mine
from support import NEWS, ROOT, best, computed, lexicon, lines_of, record, sample

from exonym import InputError, export, lookup


def test_xlent_with_filters(mined, tmp_path):
    filters = ("--type", "loc", "--min-count", 4, "--min-score", 0.8)
    command(
        "export", mined.folder, "--lang", "rus", "--format", "xlent", "-o", tmp_path / "x", *filters
    )
    expected = [
        ["LOCATION", row["source"], row["target"], row["count"]]
        for row in lexicon(mined.folder, "ru")
        if row["type"] == "LOC" and int(row["count"]) >= 4 and float(row["score"]) >= 0.8
    ]
    assert [line.split("\t") for line in lines_of(tmp_path / "x")] == expected != []


def test_deepl_reads_the_glossary(mined, tmp_path):
    export(mined.folder, tmp_path / "g", format="glossary", language="ar")
    assert deepl.convert_tsv_to_dict((tmp_path / "g").read_text()) == best(mined.folder, "ar")


def test_conll_for_both_sides(mined, tmp_path):
    export(mined.folder, tmp_path / "t.conll", format="conll", language="zh", keep_unsure=True)
    for name, code, city in (("t.conll", "zh", "里斯本"), ("t.en.conll", "en", "Lisbon")):
        blocks = (tmp_path / name).read_text().strip().split("\n\n")
        rows = [[line.split("\t") for line in block.split("\n")] for block in blocks]
        assert ["".join(token for token, _ in s) for s in rows] == [
            s.replace(" ", "") for s in sample(code)
        ]
        assert [city, "B-LOC"] in [row for sentence in rows for row in sentence]


def test_pharaoh_links_count_the_tokens_beside_them(mined, tmp_path):
    export(mined.folder, tmp_path / "links", format="pharaoh", language="zh")
    linked = Counter()
    for links, text in zip(
        *map(lines_of, (tmp_path / "links", tmp_path / "links.tokens")), strict=True
    ):
        english, chinese = (side.split() for side in text.split(" ||| "))
        for i, j in (map(int, link.split("-")) for link in links.split()):
            linked[english[i], chinese[j]] += 1
    assert linked["Lisbon", "里斯本"] > 5


def test_export_asks_which_language(mined, tmp_path):
    with pytest.raises(InputError, match="ar, ru, zh"):
        export(mined.folder, tmp_path / "x", format="csv")


@pytest.mark.parametrize("name", ["Lisbon", "LISBONN", "lísbno"])
def test_lookup_in_all_languages(mined, name):
    found = {(e["language"], e["source"]) for e in lookup(name, out=mined.folder)}
    assert found == {(code, "Lisbon") for code in ("ar", "ru", "zh")}


def test_lookup_from_the_other_side(mined):
    shown = command("lookup", "лиссабоне", "--out", mined.folder, "--lang", "ru").out
    assert "Lisbon → Лиссабон " in shown and "Лиссабоне ×" in shown
    assert json.loads(command("lookup", "Qqqxz", "--out", mined.folder, "--json").out) == []


def test_corrections_outlast_a_rerun(out):
    rows = [
        "Lisbon\tЛисабон\tkeep",
        "Lisbon\tЛиссабон\tdrop",
        "UNESCO\t*\tdrop",
        "Aa\tАа\tKeep\tPER",
    ]
    (out / "en-ru/corrections.tsv").write_text("\r\n".join(rows), "utf-8-sig")
    mine(NEWS, "--lang", "ru", "--out", out)
    assert set(computed(record(out, "ru"))) == {"publish", "fit-names", "report"}
    found = {(row["source"], row["target"], row["type"]) for row in lexicon(out, "ru")}
    chosen = {row for row in found if row[0] in ("Lisbon", "UNESCO", "Aa")}
    assert chosen == {("Lisbon", "Лисабон", "LOC"), ("Aa", "Аа", "PER")}
    (out / "en-ru/corrections.tsv").write_text("Lisbon\tЛисабон\tperhaps")
    assert "corrections.tsv, line 1" in mine(NEWS, "--out", out, status=2).err


@pytest.mark.parametrize(
    ("format", "side"), [("conll", "news.en.conll"), ("pharaoh", "news.conll.tokens")]
)
def test_a_side_file_is_replaced_only_as_an_export_left_it(tmp_path, monkeypatch, format, side):
    monkeypatch.setenv("EXONYM_CACHE", str(tmp_path / "cache"))
    result = shutil.copytree(ROOT / "tests/released/0.1.0/result", tmp_path / "result")
    path, side = tmp_path / "news.conll", tmp_path / side
    side.write_text("Lisbon\tB-LOC\n")
    with pytest.raises(InputError, match="would also replace"):
        export(result, path, format=format)
    assert side.read_text() == "Lisbon\tB-LOC\n" and not path.exists()
    side.unlink()
    export(result, path, format=format)
    first = side.read_bytes()
    export(result, path, format=format, types="PER")
    assert (side.read_bytes() != first) == (format == "conll")
    side.write_bytes(edited := side.read_bytes() + b"mine")
    with pytest.raises(InputError, match="would also replace"):
        export(result, path, format=format)
    assert side.read_bytes() == edited
