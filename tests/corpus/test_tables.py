"""Corpora in rows. The sentences are model-written."""

import io
import json
import time
import zipfile
from collections import Counter
from contextlib import suppress

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from spreadsheets import RECORDS, TABLES, delimited, records, saved, workbook
from support import corpora_at, ingested, pairs_in

from exonym import InputError
from exonym.config.settings import CorpusSettings
from exonym.corpus.formats import records as json_reader
from exonym.corpus.formats import workbooks
from exonym.corpus.formats.name_lists import read_own_names
from exonym.corpus.readers import read_pairs
from exonym.corpus.recognition import recognise
from exonym.store import text as text_files

PAIRS = [
    ("Today, the Danube is calm.", "Heute ist die Donau ruhig."),
    ("In May, they fly to Milan.", "Im Mai fliegen sie nach Mailand."),
    ("Sadly, Prague is far from it.", "Leider ist Prag weit weg."),
    ("At night, Geneva is empty.", "Nachts ist Genf leer."),
]
HEADED = [("en", "de"), *PAIRS]


def typed(pattern, header=""):
    return header + "".join(
        pattern.format(n=n, en=en, de=de) + "\n" for n, (en, de) in enumerate(PAIRS, 101)
    )


def raw_pairs(path, dropped=None):
    found = recognise(path, ["de"], CorpusSettings(), [])
    return [
        p[:3]
        for corpus in found
        for p in read_pairs(corpus, Counter() if dropped is None else dropped)
    ]


LAYOUTS = {
    "ids.csv": typed('{n},"{en}",{n},{de}', "en_id,en,de_id,de\n"),
    "numbered.csv": typed("{n};{en};{de}", "Nr;English;German\n"),
    "own-names.csv": typed("{n};{de};{en}", "#;Deutsch;Englisch\n"),
    "worded.tsv": typed("{en}\t{de}\tnews", "Source (en-US)\tGerman text\tcat\n"),
    "codes.tsv": typed("eng\tdeu\t{en}\t{de}"),
    "codes-beside.tsv": typed("{n}\tdeu\t{de}\t{n}\teng\t{en}"),
    "semicolons.en-de.csv": typed("{en};{de}"),
    "decimals.en-de.csv": typed("1,{n};{en};{de}"),
    "spaces.csv": typed('"{en}", "{de}"', "en, de\n"),
    "title.csv": delimited([("Travel notes", "May issue"), (), ("English", "German"), *PAIRS]),
    "empty-variant.csv": typed('"{en}",{de},', "en,de,de-CH\n"),
    "empty-first.csv": typed('"{en}",,{de}', "en,de,de-CH\n"),
    "short.tsv": typed("{en}\t{de}", "en\tde\tcomment\n").replace("leer.", "leer.\tseen twice"),
    "deu.txt": typed("{en}\t{de}\tCC0, written for this test #{n}"),
    "roles.en-de.tsv": typed("{en}\t{de}\t{n} to check", "source\ttarget\tnote\n"),
    "lists.en-de.json": json.dumps(PAIRS),
    "codes.json": json.dumps([{"from": "en", "to": "de", "a": a, "b": b} for a, b in PAIRS]),
    "array.jsonl": json.dumps(records(HEADED)),
    "commas.jsonl": "".join(json.dumps(record) + ",\n" for record in records(HEADED)),
    "one-by-one.json": "".join(json.dumps(record, indent=1) for record in records(HEADED)),
    "misnamed.csv": workbook(One=HEADED),
    "margins.xlsx": workbook(One=[["Travel"], [], *(("", n, *r) for n, r in enumerate(HEADED))]),
    "sheets.xlsx": workbook(Notes=[["Read me"]], A=HEADED[:3], Empty=[], B=HEADED[:1] + PAIRS[2:]),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_gives_the_same_pairs(name, tmp_path):
    path, dropped = saved(tmp_path, name, LAYOUTS[name]), Counter()
    assert {corpus.language for corpus in corpora_at(path)} == {"de"}
    assert ingested(path, dropped=dropped) == PAIRS
    assert not dropped


def test_rows_that_name_their_languages_are_sorted_by_them(tmp_path):
    rows = typed("en\tde\t{en}\t{de}") + "de\ten\tGuten Tag\tGood day\nen\tfr\tGood day\tBonjour\n"
    path, dropped = saved(tmp_path, "a.tsv", rows), Counter()
    assert ingested(path, languages=["de"], dropped=dropped) == [*PAIRS, ("Good day", "Guten Tag")]
    assert dropped == {"other language": 1}
    assert ingested(path, languages=["fr"]) == [("Good day", "Bonjour")]


@pytest.mark.parametrize("first", [("Tom", "Tom"), ("English", "Englisch"), ("Name", "Nom")])
def test_a_first_row_of_text_is_no_header(first, tmp_path):
    assert raw_pairs(saved(tmp_path, "a.tsv", delimited([first, *PAIRS], "\t")))[0] == (1, *first)


@pytest.mark.parametrize("name", ["a.tsv", "a.csv", "a.xlsx"])
def test_a_pair_knows_its_line(name, tmp_path):
    wrapped = ('It is the "slow" one.\nIt is old, too.', "Sie ist langsam.\nUnd alt.")
    rows = [["Travel notes"], [], HEADED[0], wrapped, [], ["broken"], *PAIRS]
    found = [p for p in raw_pairs(saved(tmp_path, name, TABLES[name](rows))) if p[1] and p[2]]
    first = 7 if name == "a.xlsx" else 9
    assert found == [(4, *wrapped), *((first + i, *pair) for i, pair in enumerate(PAIRS))]


@pytest.mark.parametrize("name", ["a.tsv", "a.csv"])
@pytest.mark.parametrize("before", [0, 100])
def test_a_cell_may_have_twenty_lines(name, before, tmp_path):
    def with_cell(lines):
        rows = [*HEADED, *PAIRS * before, ("\n".join(["It goes on, and on."] * lines), "Lang.")]
        return raw_pairs(saved(tmp_path, name, TABLES[name](rows + PAIRS)))

    assert len(with_cell(20)) == 9 + 4 * before
    for lines in (21, 22, 500, 12_000):
        with pytest.raises(InputError, match=f"line {6 + 4 * before}: .* limit of 20 lines"):
            with_cell(lines)


def test_quotes_of_running_text_stay(tmp_path):
    rows = [('"Go," he said.', '"Geh", sagte er.'), ('"It is', "Es"), *PAIRS * 9, ('so."', "so")]
    rows.append(('"That is it."', '"Das ist es."'))
    path = saved(tmp_path, "a.tsv", "".join(f"{en}\t{de}\n" for en, de in rows))
    assert [pair[1:] for pair in raw_pairs(path)] == rows


def test_open_quotes_take_time_in_proportion(tmp_path):
    path, start = saved(tmp_path, "a.csv", delimited(HEADED) + 'a","b\n' * 20_000), time.monotonic()
    assert len(raw_pairs(path)) == 20_004
    assert time.monotonic() - start < 10


def test_a_sheet_that_is_passed_over_is_named(tmp_path):
    skipped = []
    found = recognise(
        saved(tmp_path, "a.xlsx", LAYOUTS["sheets.xlsx"]), [], CorpusSettings(), skipped
    )
    assert [corpus.name for corpus in found] == ["a.xlsx, sheet A", "a.xlsx, sheet B"]
    assert found[0].identity() != found[1].identity()
    assert len(skipped) == 1 and "sheet Notes has 1 text column" in skipped[0]


def test_a_workbook_past_a_limit_is_refused(tmp_path, monkeypatch):
    for corner in ("XFD1048576", "CA1048576"):  # past calamine's own limit, and within it
        with xlsxwriter.Workbook(tmp_path / "far.xlsx") as book:
            sheet = book.add_worksheet()
            sheet.write("A1", "en")
            sheet.write(corner, "de")
        with pytest.raises(InputError, match="bytes of memory"):
            ingested(tmp_path / "far.xlsx")
    path = saved(tmp_path, "a.xlsx", workbook(One=HEADED))
    monkeypatch.setattr(workbooks, "_SECONDS", 0.001)
    with pytest.raises(InputError, match="seconds to read"):
        ingested(path)
    monkeypatch.setattr(workbooks, "_UNPACKED_BYTES", 100_000)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 100_000)
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        ingested(path)


def test_a_json_array_is_read_an_item_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr(json_reader, "MAX_LINE_CHARACTERS", 200)
    monkeypatch.setattr(text_files, "_BLOCK_BYTES", 2)
    rows = HEADED + PAIRS * 30
    path = saved(tmp_path, "a.json", RECORDS["a.json"](rows))
    assert raw_pairs(path) == [(n, *pair) for n, pair in enumerate(rows[1:], 1)]
    with pytest.raises(InputError, match=r"line 498: .*limit of 200"):
        raw_pairs(saved(tmp_path, "a.json", RECORDS["a.json"]([*rows, ("x" * 900, "y")])))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xlsx", workbook(One=HEADED)[:-60], "is damaged"),
        ("a.xlsx", "en,de\n", "not a workbook"),
        ("a.xlsx", workbook(One=[]), "no sheet with any text"),
        ("a.json", json.dumps(records(HEADED))[:-1], "line 1: not valid JSON"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", b'[{"en": "\xff"}]', "--encoding"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_refusals(name, content, message, tmp_path):
    with pytest.raises(InputError, match=message):
        ingested(saved(tmp_path, name, content))


def parquet(rows):
    buffer = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(records(rows)), buffer)
    return buffer.getvalue()


WRITERS = TABLES | RECORDS | {"a.parquet": parquet}
WORDS = st.text(st.characters(categories=["Ll", "Lu", "Lo"]), min_size=1, max_size=6)
MARKS = st.sampled_from([" ", ", ", "; ", '"', '""', ' "', "\n", "\n\n", " 1.5 ", "\\", "|", "'"])
CELLS = st.builds(
    lambda quote, parts, last: quote + "".join(map("".join, parts)) + last + quote,
    st.sampled_from(["", '"']),
    st.lists(st.tuples(WORDS, MARKS), max_size=4),
    WORDS,
)


@pytest.mark.parametrize("name", WRITERS)
def test_random_pairs_are_read_back(name, tmp_path):
    @settings(max_examples=3 if name == "a.xlsx" else 15)
    @given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=6))
    def check(pairs):
        path = saved(tmp_path, name, WRITERS[name](HEADED + pairs))
        assert [pair[1:] for pair in raw_pairs(path)] == PAIRS + pairs

    check()


PIECES = st.sampled_from(
    [
        *'\t,;"\n\r []{}:1\ufeff',
        '""',
        "|||",
        "sep=;\n",
        "en",
        "de",
        "id",
        "name",
        "type",
        "the é",
        '"en":',
        '"de":',
        "en\tde\n",
        "en,de\n",
        '[{"en":"it is","de":"ö"}',
    ]
)


@pytest.mark.parametrize("name", ["a.tsv", "a.csv", "a.json", "a.jsonl"])
def test_any_text_gives_rows_in_order_or_a_message(name, tmp_path):
    @settings(max_examples=60)
    @given(st.lists(PIECES, max_size=30).map("".join))
    def check(text):
        path = saved(tmp_path, name, text)
        with suppress(InputError):
            lines = [pair[0] for pair in raw_pairs(path)]
            assert lines == sorted(set(lines))
        with suppress(InputError):
            assert all(name for name, _ in pairs_in(path))
        with suppress(InputError):
            assert all(read_own_names(path))

    check()
