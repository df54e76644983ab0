"""`index.html` in a browser. The rows are model-written."""

import pytest
from playwright.sync_api import expect
from small_pages import expect_names, publish_pages
from small_results import row, write_corrections

from exonym.languages.pair import LanguagePair
from exonym.outputs import index_page
from exonym.outputs.results import record_failure


@pytest.fixture
def two_languages(tmp_path):
    jordans = [row("Jordan", "Джордан", "PER", 1, 0.95), row("Jordan", "Иордания", count=2)]
    publish_pages(tmp_path, "ru", [row("Lisbon", "Лиссабоне", count=30), *jordans])
    doubtful = row("Monday", "Pazartesi", score=0.2)
    publish_pages(tmp_path, "tr", [row("Jordan", "Ürdün"), row("Nile", "Nil"), doubtful])
    return tmp_path


def open_index(page, out):
    index_page.write_index(str(out))
    page.goto((out / "index.html").as_uri())


def test_a_row_for_each_name_as_export_gives_it(page, two_languages):
    write_corrections(two_languages, "ru", "Lisbon\tЛиссабон\tkeep")
    open_index(page, two_languages)
    expect(page.locator("#rows tr")).to_have_count(3)
    assert [own.locator("> *").all_inner_texts() for own in page.locator("#rows tr").all()] == [
        ["Lisbon", "LOC", "Лиссабон", "–"],
        ["Jordan", "LOC", "Иордания", "Ürdün"],
        ["Nile", "LOC", "–", "Nil"],
    ]
    page.get_by_label("Search").fill("urdun")
    expect(page.locator("#rows th")).to_have_text(["Jordan"])
    page.get_by_role("link", name="Ürdün").click()
    expect_names(page, "Jordan")


def test_a_table_that_is_cut_short_says_so(page, two_languages, monkeypatch):
    monkeypatch.setattr(index_page, "MOST_NAMES", 1)
    open_index(page, two_languages)
    expect(page.locator("#rows th")).to_have_text(["Lisbon"])
    expect(page.get_by_text("exonym export --lang ru,tr")).to_be_visible()


def test_a_failed_language_is_shown_as_failed(page, two_languages):
    for code in ("ru", "zh"):
        record_failure(str(two_languages), LanguagePair("en", code), ["The corpus is <empty>."])
    open_index(page, two_languages)
    expect(page.locator("#languages td:nth-child(2)")).to_have_text(["failed", "ok", "failed"])
    expect(page.locator(".failed").first).to_contain_text("earlier run's. The corpus is <empty>.")


def test_one_languages_bad_file_leaves_the_others_shown(page, two_languages):
    write_corrections(two_languages, "ru", "Lisbon")
    open_index(page, two_languages)
    expect(page.locator("#languages td:nth-child(2)")).to_have_text(["unreadable", "ok"])
    expect(page.locator(".failed")).to_contain_text("corrections.tsv, line 1")
    expect(page.locator("#rows a")).to_have_text(["Ürdün", "Nil"])


def test_only_a_lexicon_that_changed_is_read_again(two_languages, monkeypatch):
    index_page.write_index(str(two_languages))
    first, read, current = (
        (two_languages / "index.html").read_text(),
        [],
        index_page.current_lexicon,
    )
    monkeypatch.setattr(index_page, "current_lexicon", lambda *a: read.append(a[1]) or current(*a))
    index_page.write_index(str(two_languages))
    assert ((two_languages / "index.html").read_text(), read) == (first, [])
    write_corrections(two_languages, "ru", "Lisbon\tЛиссабон\tkeep")
    index_page.write_index(str(two_languages))
    publish_pages(two_languages, "tr", [row("Nile", "Nil")])
    index_page.write_index(str(two_languages))
    assert [result.record["language"] for result in read] == ["ru", "tr"]
