import csv
import io
import json
from collections import Counter

import deepl
import pytest
from support import NEWS, best, computed, exonym, lexicon, lines_of, record, sample
from translate.storage.tmx import tmxfile

from exonym import InputError, export, lookup
from exonym.outputs import glossaries


def entry(source, target, count=1):
    return {
        "source": source,
        "target": target,
        "type": "ORG",
        "count": count,
        "score": 0.5,
        "corrected": False,
    }


def written(writer, entries):
    file, counts = io.StringIO(newline=""), Counter()
    writer(file, entries, "ru", counts)
    return file.getvalue(), counts


def test_xlent_with_filters(mined, tmp_path):
    filters = ("--type", "loc", "--min-count", 4, "--min-score", 0.8)
    exonym(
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


def test_the_glossary_keeps_within_deepls_limits():
    entries = [entry("A", "я" * 513), *(entry(f"N{i:05}", "я" * 500, i) for i in range(11_000))]
    text, counts = written(glossaries.write_glossary, entries)
    assert 10_400_000 < len(text.encode()) <= 10 * 2**20
    assert "N10999" in text and "N00000" not in text
    assert counts.total() == len(entries)


def test_csv_keeps_every_name_as_text():
    risky = ["=cmd()", "+A1", "-x", "@SUM(1)", "007", "1E5", "3-4", "March 8", "TRUE"]
    plain = ['A "B", C', "3M", "May", "Москва"]
    text, _ = written(glossaries.write_csv, [entry(name, name) for name in risky + plain])
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert text[0] == "\ufeff"
    assert [row["target"] for row in rows] == [f"'{name}" for name in risky] + plain


def test_a_tmx_library_reads_the_tmx():
    text, _ = written(glossaries.write_tmx, [entry("AT&T <x>", "«Эй-ти-энд-ти»")])
    (unit,) = tmxfile(io.BytesIO(text.encode())).units
    assert (unit.source, unit.target) == ("AT&T <x>", "«Эй-ти-энд-ти»")


def test_conll_for_both_sides(mined, tmp_path):
    export(mined.folder, tmp_path / "t.conll", format="conll", language="zh")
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
    shown = exonym("lookup", "лиссабоне", "--out", mined.folder, "--lang", "ru").out
    assert "Lisbon → Лиссабон " in shown and "Лиссабоне ×" in shown
    assert json.loads(exonym("lookup", "Qqqxz", "--out", mined.folder, "--json").out) == []


def test_corrections_outlast_a_rerun(out):
    rows = [
        "Lisbon\tЛисабон\tkeep",
        "Lisbon\tЛиссабон\tdrop",
        "UNESCO\t*\tdrop",
        "Aa\tАа\tKeep\tPER",
    ]
    (out / "en-ru/corrections.tsv").write_text("\r\n".join(rows), "utf-8-sig")
    exonym("mine", NEWS, "--lang", "ru", "--out", out)
    assert set(computed(record(out, "ru"))) == {"publish", "report"}
    found = {(row["source"], row["target"], row["type"]) for row in lexicon(out, "ru")}
    chosen = {row for row in found if row[0] in ("Lisbon", "UNESCO", "Aa")}
    assert chosen == {("Lisbon", "Лисабон", "LOC"), ("Aa", "Аа", "PER")}
    (out / "en-ru/corrections.tsv").write_text("Lisbon\tЛисабон\tperhaps")
    assert "corrections.tsv, line 1" in exonym("mine", NEWS, "--out", out, status=2).err
