import json
import re

import pyarrow.parquet as pq
import pytest
from in_process import command
from small_results import write_corrections
from support import ROOT, lexicon, lines_of, record

import exonym
from exonym.corpus.formats.conll import read_conll


def sentences(out, path, **options):
    exonym.export(out, path, format="sentences", language="ru", **options)
    return [json.loads(line) for line in lines_of(path)]


def names_in(records):
    return [
        (
            own["source"][name["source_start"] : name["source_end"]],
            own["target"][name["target_start"] : name["target_end"]],
            name["type"],
            name["entry"],
        )
        for own in records
        for name in own["names"]
    ]


def test_both_sides_and_all_formats_carry_the_same_names(mined, tmp_path):
    records = sentences(mined.folder, tmp_path / "a.jsonl")
    assert ("Lisbon", "Лиссабоне", "LOC", "Лиссабон") in names_in(records)
    assert not {"Saturday", "Russian", "Mr"} & {name[0] for name in names_in(records)}
    exonym.export(mined.folder, tmp_path / "a.parquet", format="sentences", language="ru")
    assert pq.read_table(tmp_path / "a.parquet").to_pylist() == records
    exonym.export(mined.folder, tmp_path / "a.conll", language="ru")
    for file in ("a.conll", "a.en.conll"):
        types = [sorted(e.type for e in own.entities) for own in read_conll(str(tmp_path / file))]
        assert types == [sorted(name["type"] for name in own["names"]) for own in records]


def test_corrections_reach_the_tags_and_what_is_left_out_is_counted(out, tmp_path):
    write_corrections(out, "ru", "Lisbon\tЛиссабон\tkeep\tORG", "Egypt\t*\tdrop")
    names = names_in(sentences(out, tmp_path / "a.jsonl"))
    assert {kind for name, _, kind, _ in names if name == "Lisbon"} == {"ORG"}
    assert "Egypt" not in {name[0] for name in names}
    options = "export", out, "--lang", "ru", "--min-count", 12, "-o", tmp_path / "a.conll"
    shown, pairs = command(*options), record(out, "ru")["pairs"]["kept"]
    left_out = sum(map(int, re.findall(r"Left out: (\d+) sentence pairs", shown.err)))
    assert left_out and f"Wrote {pairs - left_out} sentence pairs" in shown.out
    assert f"Wrote {pairs} sentence pairs" in command(*options, "--keep-unsure").out


def test_the_lexicon_goes_to_parquet(mined, tmp_path):
    exonym.export(mined.folder, tmp_path / "a.parquet", language="ru")
    rows = pq.read_table(tmp_path / "a.parquet").to_pylist()
    assert [{k: str(v) for k, v in row.items()} for row in rows] == lexicon(mined.folder, "ru")
    with pytest.raises(exonym.InputError, match="--keep-unsure is for"):
        exonym.export(mined.folder, tmp_path / "a.parquet", language="ru", keep_unsure=True)


def test_the_lines_of_the_docs_make_annotated_input(mined, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records = sentences(mined.folder, tmp_path / "train.jsonl")
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/training.md").read_text(), re.S)
    exec(code, {})
    annotated = lines_of(tmp_path / "train.en")
    assert any("<term> Lisbon <as> Лиссабон </term>" in line for line in annotated)
    plain = [re.sub("<term> (.*?) <as> .*? </term>", r"\1", line) for line in annotated]
    assert plain == [own["source"] for own in records]
    assert lines_of(tmp_path / "train.ru") == [own["target"] for own in records]
