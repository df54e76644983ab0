import csv
import io
import json
import zipfile
from collections import Counter

import fsspec
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from in_process import command
from support import NEWS, corpora_at, ingested, sample

from exonym import InputError

PAIRS = [
    ('"We left Oslo, she said.', '"Мы уехали из Осло, сказала она.'),
    ("NA", "Нан"),
    ('The shelf is 12" wide; 😀 <b> R&D.', 'Полка шириной 12"; 😀 <b> НИОКР.'),
    *zip(sample("en")[:20], sample("ru")[:20], strict=True),
]


def lines(pattern, header=""):
    return header + "".join(pattern.format(en=en, ru=ru) + "\n" for en, ru in PAIRS)


def spreadsheet(header, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(
        [header, *((i, ru, en) for i, (en, ru) in enumerate(PAIRS))]
    )
    return "\ufeff" + text.getvalue()


def json_lines(shape):
    return "".join(json.dumps(shape(en, ru)) + "\n" for en, ru in PAIRS)


def parquet(shape):
    buffer = io.BytesIO()
    pq.write_table(pa.Table.from_pylist([shape(en, ru) for en, ru in PAIRS]), buffer)
    return buffer.getvalue()


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


MOSES = {"News.en-ru.en": lines("{en}"), "News.en-ru.ru": lines("{ru}")}
OPUS = zipped(MOSES | {"README": "a\tb\n", "LICENSE": "", "News.en-ru.xml": "<a/>"})
LAYOUTS = {
    "moses": MOSES,
    "windows": {name: "\ufeff" + text.replace("\n", " \r\n") for name, text in MOSES.items()},
    "ntrex": {"test-src.eng.txt": lines("{en}"), "test-ref.rus.txt": lines("{ru}")},
    "flores": {"eng_Latn.devtest": lines("{en}"), "rus_Cyrl.devtest": lines("{ru}")},
    "opus": {"en-ru.txt.zip": OPUS},
    "wikimatrix": {"WikiMatrix.en-ru.tsv.gz": lines("1.05\t{en}\t{ru}")},
    "ccmatrix": {"ru-en.bitextf.tsv.bz2": lines("1.05\t{ru}\t{en}")},
    "ccaligned": {"en_XX-ru_RU.tsv.xz": lines("{en}\t{ru}\t1.1")},
    "misnamed": {"en-ru.tsv.zst": lines("{ru}\t{en}")},
    "tsv": {"a.tsv": lines("{en}\thttps://example.org\t{ru}", "English\turl\tRussian\n\n")},
    "tsv-quoted": {"a.tsv": spreadsheet(["id", "ru", "en"], delimiter="\t")},
    "csv": {"a.csv": spreadsheet(["id", "rus", "eng"])},
    "csv-semicolons": {"en-ru.csv": spreadsheet(["no", "target", "source"], delimiter=";")},
    "bars": {"train.en-ru": lines("{en} ||| {ru}")},
    "jsonl": {"a.jsonl": json_lines(lambda en, ru: {"id": 1, "en": en, "ru": ru})},
    "jsonl-hf": {"a.json.gz": json_lines(lambda en, ru: {"translation": {"ru": ru, "en": en}})},
    "parquet": {"en-ru.parquet": parquet(lambda en, ru: {"src": en, "tgt": ru})},
    "parquet-hf": {"a.parquet": parquet(lambda en, ru: {"translation": {"en": en, "ru": ru}})},
}


def write(folder, files):
    for name, content in files.items():
        packing = None if name.endswith(".zip") else "infer"
        with fsspec.open(folder / name, "wb", compression=packing) as file:
            file.write(content if isinstance(content, bytes) else content.encode())
    return [folder / name for name in files]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_format_gives_the_same_pairs(layout, tmp_path):
    paths = write(tmp_path, LAYOUTS[layout])
    assert ingested(tmp_path) == ingested(*paths) == PAIRS
    assert [corpus.language for corpus in corpora_at(tmp_path)] == ["ru"]


def test_two_files_named_outright_in_another_encoding(tmp_path):
    sides = {"b.txt": lines("{ru}"), "a": lines("{en}")}
    marked = write(tmp_path, {name: text.encode("utf-16") for name, text in sides.items()})
    assert ingested(*marked, languages=["ru"]) == PAIRS
    paths = write(tmp_path, {name: text.encode("utf-16-le") for name, text in sides.items()})
    with pytest.raises(InputError, match="--encoding"):
        ingested(*paths, languages=["ru"])
    with pytest.raises(InputError, match="--lang"):
        ingested(*paths, encoding="utf-16-le")
    assert ingested(*paths, languages=["ru"], encoding="utf-16-le") == PAIRS


@pytest.mark.parametrize("layout", ["moses", "wikimatrix", "jsonl"])
@pytest.mark.parametrize("byte", [b"\0", b"\xff"])
def test_a_stray_invalid_byte_costs_one_line_and_many_refuse_the_file(layout, byte, tmp_path):
    def read(faults):
        files = {name: text.encode() * 5 for name, text in LAYOUTS[layout].items()}
        write(
            tmp_path, {n: text.replace(b"Oslo", b"O" + byte, faults) for n, text in files.items()}
        )
        ingested(tmp_path, dropped=(dropped := Counter()))
        return dropped

    assert read(1) == {"invalid bytes": 1}
    with pytest.raises(InputError, match="--encoding"):
        write(tmp_path, {n: t.encode().replace(b" ", byte) for n, t in LAYOUTS[layout].items()})
        ingested(tmp_path)


def test_a_pattern_names_several_files(tmp_path):
    (content,) = LAYOUTS["parquet-hf"].values()
    write(tmp_path, dict.fromkeys(["train-0.parquet", "train-1.parquet", "test.parquet"], content))
    assert ingested(tmp_path / "train-*.parquet") == PAIRS * 2
    with pytest.raises(InputError, match="No file matches"):
        ingested(tmp_path / "dev-*")


def test_a_column_that_is_filled_late_is_found(tmp_path):
    rows = "en\tde\tru\n" + "It is cold.\tEs ist kalt.\t\n" * 400 + lines("{en}\t\t{ru}")
    assert ingested(*write(tmp_path, {"a.tsv": rows}), languages=["ru"]) == PAIRS


def test_columns_must_be_named_when_the_file_does_not_say(tmp_path):
    (path,) = write(tmp_path, {"a.tsv": lines("{en}\t{ru}\t{en}", "old\tnew\tfinal\n")})
    with pytest.raises(InputError, match="--columns"):
        ingested(path, languages=["ru"])
    assert ingested(path, languages=["ru"], columns="final,new") == PAIRS
    assert ingested(path, languages=["ru"], columns="3,2")[1:] == PAIRS
    with pytest.raises(InputError, match="did you mean 'final'"):
        ingested(path, languages=["ru"], columns="finale,new")


def test_broken_rows_and_low_scores_are_counted_and_swallow_nothing(tmp_path):
    rows = [
        "en,ru,score",
        '"It is an open quote,Открытая кавычка,1.2',
        'It is a closing quote",Закрытая кавычка,1.2',
        '"It has two\nlines",Две строки,1.2',
        "It has one cell",
        ",,",
        "It has a low score,Низкая оценка,1.0",
    ]
    dropped = Counter()
    pairs = ingested(*write(tmp_path, {"a.csv": "\n".join(rows)}), dropped=dropped, min_score=1.04)
    assert [en for en, _ in pairs] == [
        '"It is an open quote',
        'It is a closing quote"',
        "It has two lines",
    ]
    assert dropped == {"malformed": 1, "empty": 1, "low score": 1}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("en-ru.tsv.gz", b"x" * 11_000_000, "line 1: longer than the limit"),
        ("a.zip", OPUS[:-40], "damaged"),
        ("a.parquet", b"text", "not Parquet"),
        ("a.json", "[\n1\n]", "one object a line"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_refusals(name, content, message, tmp_path):
    with pytest.raises(InputError, match=message):
        ingested(*write(tmp_path, {name: content}))


def test_a_dry_run_describes_and_writes_nothing(tmp_path):
    shown = command("mine", NEWS, "--lang", "zh", "--dry-run", "--out", tmp_path / "out").out
    for part in ("en-zh, line-aligned with sample.en", "240 pairs", sample("zh")[0], "Estimated"):
        assert part in shown
    assert list(tmp_path.iterdir()) == []


def test_the_published_tmx_reads_as_it_is(data):
    assert [corpus.language for corpus in corpora_at(data / "formats")] == ["ta"]
    assert len(ingested(data / "formats")) > 3000
