"""Merging results, and comparing them. The rows are model-written."""

import json

import pytest
from in_process import command
from small_results import publish, row, write_corrections

import exonym


@pytest.fixture
def results(tmp_path):
    old = [row("Kyiv", "Киев", count=4), row("Oslo", "Осло"), row("Bern", "Берн", count=30)]
    new = [row("Kyiv", "Кыив", count=6, score=0.95), row("Oslo", "Осло"), row("Riga", "Рига")]
    new += [row("Kyiv", "Киев", count=3, score=0.4), row("Rome", "Рим", count=9)]
    return publish(tmp_path / "old", "ru", old), publish(tmp_path / "new", "ru", new)


def merged(*outs, options=()):
    command("export", *outs, *options, "-o", path := outs[0].parent / "names.jsonl")
    return [tuple(json.loads(line).values()) for line in path.read_text("utf-8").splitlines()]


def test_merging_adds_up_the_mentions_and_they_choose_the_first_row(results):
    old, new = results
    rows = merged(old, new, old)
    assert rows[1:4] == [
        ("Kyiv", "Киев", "LOC", 7, 0.9),
        ("Kyiv", "Кыив", "LOC", 6, 0.95),
        ("Oslo", "Осло", "LOC", 10, 0.9),
    ]
    assert len(rows) == 6
    write_corrections(old, "ru", "Oslo\tОсло\tdrop")
    assert "Oslo" not in [own[0] for own in merged(old, new)]


def test_each_language_comes_from_the_folders_that_have_it(results, tmp_path):
    german = publish(tmp_path / "german", "de", [row("Rome", "Rom")])
    rows = merged(results[1], german, options=["--lang", "ru,de"])
    assert rows[-1][:3] == ("Rome", "Рим", "Rom")


def test_new_only_loses_no_row_that_has_no_status(results, tmp_path):
    rows = [row("Oslo", "Осло") | {"status": "confirmed"}, row("Riga", "Рига") | {"status": "new"}]
    known = publish(tmp_path / "known", "ru", rows)
    write_corrections(known, "ru", "Graz\tГрац\tkeep")
    assert [own[0] for own in merged(known, options=["--new-only"])] == ["Graz", "Riga"]
    with pytest.raises(exonym.InputError, match="old/en-ru was not"):
        exonym.export([known, results[0]], tmp_path / "new.csv", new_only=True)


def test_diff_lists_the_commonest_changes_first(results, tmp_path):
    changes = json.loads(command("diff", *results, "--json").out)
    assert {kind: [own["source"] for own in names] for kind, names in changes.items()} == {
        "added": ["Rome", "Riga"],
        "lost": ["Bern"],
        "changed": ["Kyiv"],
    }
    assert (changes["changed"][0]["old"], changes["changed"][0]["new"]) == ("Киев", "Кыив")
    lines = command("diff", *results).out.splitlines()
    assert lines[1].split()[:3] == ["lost", "ru", "Bern"] and lines[-1].startswith("2 added")
    exonym.export(results[0], termbase := tmp_path / "old.tbx")
    assert exonym.diff(termbase, results[1]) == changes
    assert exonym.diff(results[0] / "en-ru/lexicon.tsv", results[1]) == changes
