"""`exonym review`, with no browser. The rows are model-written."""

import json
import shutil
import subprocess
import sys
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
from small_pages import exported, publish_pages, reviewing
from small_results import row, write_corrections
from support import ROOT

import exonym


@pytest.fixture
def out(tmp_path):
    publish_pages(tmp_path, "ru", [row("Lisbon", "Лиссабон"), row("Nile", "Нил"), row("Oz", "Оз")])
    return tmp_path


def drop(source, target):
    return [[source, target, "drop", "", "", "2020-01-01T00:00:00.000Z", ""]]


def ask(url, rows=None):
    try:
        with urlopen(url, None if rows is None else json.dumps(rows).encode()) as response:
            return response.status, response.read().decode()
    except HTTPError as error:
        return error.code, error.read().decode()


def test_the_command_writes_a_decision_at_once_and_logs_no_token(out):
    command = [sys.executable, "-m", "exonym", "review", out]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        try:
            address = process.stdout.readline().strip()
            assert urlsplit(address).hostname == "127.0.0.1"
            ask(f"{address}en-ru/corrections", drop("Nile", "Нил"))
            assert [own[0] for own in exported(out)] == ["Lisbon", "Oz"]
        finally:
            process.terminate()
        assert urlsplit(address).path not in process.stderr.read()
    assert process.returncode == 0


def test_only_the_pages_are_served_and_only_with_the_token(out):
    with reviewing(out) as address:
        bare = address.rsplit("/", 2)[0]
        for page in ("", "en-ru/report.html", "en-ru/lexicon.tsv"):
            assert [ask(f"{start}{page}")[0] for start in (address, f"{bare}/")] == [200, 403]
        assert ask(f"{bare}/wrong/en-ru/corrections", drop("Nile", "Нил"))[0] == 403
        for page in ("en-ru/run.json", "en-ru/../index.html", "en-de/report.html"):
            assert ask(address + page)[0] == 404
        assert ask(f"{address}en-de/corrections", drop("Nile", "Nil"))[0] == 404
        for rows in ({}, [[1]], [["Nile", "Нил", "drop"]], drop("", "Нил")):
            assert ask(f"{address}en-ru/corrections", rows)[0] == 400
        with pytest.raises(exonym.InputError, match=r"cannot be used.*choose another"):
            exonym.review(out, port=urlsplit(address).port)
    assert not list(out.glob("*/corrections*"))


def test_a_file_edited_during_the_sitting_is_left_as_it_is(out):
    with reviewing(out) as address:
        ask(url := f"{address}en-ru/corrections", drop("Nile", "Нил"))
        (file,) = out.glob("en-ru/corrections*")
        file.write_text(edited := file.read_text("utf-8") + "# checked", "utf-16")
        write_corrections(out, "ru", "half a line")
        assert "corrections.tsv, line 1" in ask(url, drop("Oz", "Оз"))[1]
    write_corrections(out, "ru")
    assert file.read_text("utf-16") == edited
    assert [own[0] for own in exported(out)] == ["Lisbon"]


def test_a_released_result_is_reviewed_with_no_new_run(page, tmp_path):
    out = shutil.copytree(ROOT / "tests/released/0.1.0/result", tmp_path / "out")
    with reviewing(out) as address:
        page.goto(f"{address}en-ru/report.html#search=Narnia")
        assert "Narnia" in [own[0] for own in exported(out)]
        with page.expect_response(lambda response: "undo" in (response.request.post_data or "")):
            page.get_by_role("button", name="Undo").click()
    assert "Narnia" not in [own[0] for own in exported(out)]
