import json
import subprocess
import sys

import pyarrow.parquet as pq
import pytest
from in_process import command, mine
from support import (
    GOLD,
    NEWS,
    best,
    computed,
    lexicon,
    lines_of,
    record,
    sample,
    start,
    survivors,
    write_corpus,
)

import exonym

LANGUAGES = ("ar", "ru", "zh")


def test_the_sample_gives_its_names(mined):
    for language in LANGUAGES:
        assert record(mined.folder, language)["evaluation"]["fuzzy"] > 0.9
        assert f"en-{language}/lexicon.tsv" in mined.out
    assert best(mined.folder, "zh")["Lisbon"] == "里斯本"


def test_a_clean_run_is_quiet_and_leaves_no_process(mined):
    assert "warn" not in mined.err.lower()
    assert [record(mined.folder, language)["warnings"] for language in LANGUAGES] == [[]] * 3
    assert "tag en" in mined.err
    assert survivors(mined) == []


def test_the_lexicon_files_follow_the_contract(mined):
    assert lines_of(mined.folder / "en-ru/lexicon.tsv")[0] == "source\ttarget\ttype\tcount\tscore"
    rows = lexicon(mined.folder, "ru")
    order = [(row["source"], -float(row["score"])) for row in rows]
    assert order == sorted(order)
    entries = pq.read_table(mined.folder / "en-ru/lexicon.parquet").to_pylist()
    assert [e["target"] for e in entries if e["kept"]] == [row["target"] for row in rows]
    for entry in entries:
        example = entry["examples"][0]
        marked = example["target"][example["target_start"] : example["target_end"]]
        assert marked in [variant["text"] for variant in entry["variants"]]
    run = record(mined.folder, "ru")
    assert (mined.folder / "en-ru" / run["path"] / "lexicon.tsv").exists()


def test_english_is_tagged_once_for_all_languages(mined):
    manifests = (mined.folder / "artifacts/manifests/first-pass").rglob("*.json")
    tagged = sum(json.loads(path.read_text())["facts"]["sentences"] for path in manifests)
    assert len(sample("en")) / 2 < tagged <= len(sample("en"))


def test_evaluate_agrees_with_the_run(mined):
    scored = command("evaluate", mined.folder / "en-ru/lexicon.tsv", GOLD / "en-ru.tsv", "--json")
    assert json.loads(scored.out) == record(mined.folder, "ru")["evaluation"]


def test_a_second_run_computes_nothing_and_gives_the_same_bytes(mined, out):
    """With real servers, and twice, as a notebook would: each run has a server of its own."""
    for languages in (LANGUAGES[:1], LANGUAGES[1:]):
        assert tuple(exonym.mine(NEWS, languages=languages, gold=GOLD, out=out)) == languages
    for language in LANGUAGES:
        assert computed(record(out, language)) == {}
        for name in record(out, language)["files"]:
            path = f"en-{language}/{name}"
            assert (out / path).read_bytes() == (mined.folder / path).read_bytes()


def test_a_projection_setting_reruns_no_tagging_or_alignment(out):
    mine(NEWS, "--lang", "ru", "--out", out, "--set", "projection.method=theta")
    redone = computed(record(out, "ru"))
    assert "project" in redone
    assert not [
        s for s in redone if s.startswith(("first", "tag", "encode", "align", "fit-l", "fit-p"))
    ]


def test_the_users_own_names_alone(out, tmp_path):
    (names := tmp_path / "names.txt").write_text("Lisbon\nAtlantis\n")
    only = ("--names", names, "--set", "tagger.backend=list")
    run = mine(NEWS, "--lang", "ru", "--out", out, *only)
    assert best(out, "ru") == {"Lisbon": "Лиссабон"}
    assert "1 are not in the corpus" in run.err


def test_deleted_and_truncated_artifacts_are_rebuilt(out):
    def file_of(stage):
        key = next(k for k in record(out, "ru")["artifacts"] if k.startswith(f"{stage}/"))
        manifest = json.loads((out / f"artifacts/manifests/{key}.json").read_text())
        name = next(iter(manifest["files"].values()))["name"]
        return out / "artifacts/data" / name[:2] / name

    before = lexicon(out, "ru")
    file_of("align-semantic").unlink()
    file_of("project").write_bytes(file_of("project").read_bytes()[:100])
    mine(NEWS, "--lang", "ru", "--gold", GOLD, "--out", out)
    assert computed(record(out, "ru")) == {"align-semantic": 1, "project": 1}
    assert lexicon(out, "ru") == before


def test_the_paper_profile_in_shards_and_partitions(out):
    sizes = ("corpus.shard_pairs=60", "corpus.sample_pairs=150", "corpus.partition_pairs=100")
    options = [f"--set={setting}" for setting in sizes]
    mine(NEWS, "--lang", "ru", "--gold", GOLD, "--out", out, "--profile", "paper", *options)
    run = record(out, "ru")
    assert computed(run)["align-lexical"] > 2
    assert computed(run)["estimate-theta"] == 3
    assert computed(run)["count-pairs"] == 3
    assert run["evaluation"]["fuzzy"] > 0.85
    # The paper lists each inflected form, with its share of the name's mentions.
    rows = [row for row in lexicon(out, "ru") if row["source"] == "Lisbon"]
    assert sum(row["target"].startswith("Лиссабон") for row in rows) > 1
    total = sum(int(row["count"]) for row in rows)
    assert [float(row["score"]) for row in rows] == [
        round(int(r["count"]) / total, 4) for r in rows
    ]


def test_tiny_nameless_and_broken_corpora_side_by_side(tmp_path):
    out, english, russian = tmp_path / "out", sample("en")[:10], sample("ru")[:10]
    folder = write_corpus(
        tmp_path / "corpora",
        en=[*english, "", english[0], "Same on both sides.", "word " * 900],
        ru=[*russian, "пусто", russian[0], "Same on both sides.", "слово"],
    )
    write_corpus(folder, "plain", en=["It rained all day."], de=["Es regnete den ganzen Tag."])
    write_corpus(folder, "blank", en=[], fi=[])
    write_corpus(folder, "uneven", en=["One.", "Two."], fr=["Un."])
    run = mine(folder, "--out", out, status=1)
    dropped = {"empty": 1, "duplicate": 1, "untranslated": 1, "over-long": 1}
    assert record(out, "ru")["pairs"] == {"read": 14, "kept": 10, "dropped": dropped}
    assert len(lexicon(out, "ru")) >= 5
    assert lexicon(out, "de") == lexicon(out, "fi") == []
    assert "en-de: No names were found" in run.err
    assert "en-fr: uneven.en has 2 lines but uneven.fr has 1" in run.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["{tmp}/nowhere"], "nowhere does not exist"),
        (["{tmp}/uneven"], "uneven.en has 2 lines but uneven.de has 1"),
        (["{tmp}/latin"], "latin.de, line 2: not UTF-8"),
        ([NEWS, "--lang", "klingon"], "'klingon' is not a language code"),
        ([NEWS, "--lang", "fi"], "No corpus is in fi; found ar, ru, zh"),
        ([NEWS, "--out", "{tmp}/uneven.en/out"], "cannot be written"),
        ([NEWS, "--set", "tagger.model={tmp}/no/such/model"], "could not be fetched"),
        ([NEWS, "--set", "lexicon.treshold=0.5"], "did you mean 'lexicon.threshold'?"),
        ([NEWS, "--profile", "papper"], "did you mean 'paper'?"),
        ([NEWS, "--gold", "{tmp}/none"], "none does not exist"),
    ],
)
def test_bad_input_gets_one_message(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_corpus(tmp_path, "uneven", en=["One.", "Two."], de=["Eins."])
    write_corpus(tmp_path, "latin", en=["One.", "Cologne."])
    (tmp_path / "latin.de").write_bytes("Eins.\nKöln.\n".encode("latin-1"))
    filled = [str(argument).format(tmp=tmp_path) for argument in arguments]
    run = mine(*filled, status=2)
    assert message in run.err
    assert run.err.count("\n") == 1


def test_bad_input_leaves_no_process(tmp_path):
    run = start("mine", tmp_path / "nowhere", "--out", tmp_path)
    assert run.communicate(timeout=120)[1].count("\n") == 1
    assert (run.returncode, survivors(run)) == (2, [])


def test_light_commands_import_neither_prefect_nor_pytorch(mined):
    for arguments in (
        ["--help"],
        ["evaluate", mined.folder / "en-ru/lexicon.tsv", GOLD / "en-ru.tsv"],
    ):
        python = [sys.executable, "-X", "importtime", "-m", "exonym", *arguments]
        imports = subprocess.run(python, capture_output=True, text=True, check=True).stderr
        modules = {line.split("|")[-1].strip() for line in imports.split("\n")}
        assert "typer" in modules
        assert not modules & {"prefect", "torch", "distributed"}
