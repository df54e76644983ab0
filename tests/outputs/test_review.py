"""Decisions in the report, and what their file does to an export. The rows are model-written."""

import json

import pytest
from playwright.sync_api import expect
from small_pages import expect_names, publish_pages
from small_results import row, write_corrections

import exonym

ROWS = [
    row("Lisbon", "Лиссабон", count=9, score=0.99),
    row("Moscow", "Москве", count=8, score=0.7),
    row("Monday", "понедельник", count=7, score=0.56),
    row("Girona", "Жирона", count=2, score=0.48),
]


def entry(page, name):
    return page.locator(".entry").filter(has=page.get_by_role("cell", name=name, exact=True))


def click(page, name, button):
    entry(page, name).get_by_role("button", name=button).click()


def edit(page, name, target):
    click(page, name, "Edit")
    page.get_by_label("Translation").fill(target)
    page.get_by_role("button", name="Apply").click()


def saved_and_exported(page, out, **filters):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    download.value.save_as(out / "en-ru" / download.value.suggested_filename)
    exonym.export(out, out / "names.jsonl", **filters)
    rows = map(json.loads, (out / "names.jsonl").read_text("utf-8").splitlines())
    return [(own["source"], own["target"], own["type"], own["count"]) for own in rows]


@pytest.fixture(autouse=True)
def _no_correction_is_warned_of(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call")] == []


def test_by_keyboard_with_the_doubtful_rows_first(page, tmp_path):
    page.goto(publish_pages(tmp_path, "ru", ROWS))
    expect_names(page, "Lisbon", "Moscow", "Monday")
    page.get_by_label("doubtful rows first").press("Space")
    expect_names(page, "Girona", "Monday", "Moscow", "Lisbon")
    entry(page, "Girona").focus()
    page.keyboard.type("kde")
    page.keyboard.insert_text("Москва")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("du")
    expect_names(page, "Girona", "Monday", "Moscow", "Lisbon")
    page.reload()
    expect_names(page, "Lisbon", "Girona", "Monday", "Moscow")
    expect(page.get_by_role("button", pressed=True)).to_have_text(["Keep", "Drop", "Edit"])
    assert saved_and_exported(page, tmp_path, min_count=3) == [
        ("Girona", "Жирона", "LOC", 2),
        ("Lisbon", "Лиссабон", "LOC", 9),
        ("Moscow", "Москва", "LOC", 8),
    ]


def test_by_mouse_with_second_thoughts(page, tmp_path):
    page.goto(publish_pages(tmp_path, "ru", ROWS))
    edit(page, "Moscow", "Масква")
    edit(page, "Moscow", " Моск\u200eва ")
    edit(page, "Monday", "Пн")
    click(page, "Monday", "Drop")
    click(page, "Lisbon", "Drop")
    click(page, "Lisbon", "Drop")
    expect(page.locator("#tally")).to_have_text("2 corrections")
    edit(page, "Lisbon", " ")
    expect(page.get_by_label("Translation")).to_be_focused()
    page.get_by_label("Translation").fill("Лиссабон")
    page.get_by_label("Kind of name").select_option("ORG")
    page.get_by_role("button", name="Apply").click()
    assert saved_and_exported(page, tmp_path) == [
        ("Lisbon", "Лиссабон", "ORG", 9),
        ("Moscow", "Москва", "LOC", 8),
    ]


def test_earlier_corrections_are_included_and_can_be_changed(page, tmp_path):
    (tmp_path / "en-ru").mkdir()
    earlier = ["Narnia\tНарния\tkeep\tLOC", "Oz\tОс\tkeep\tLOC", "Monday\t*\tdrop"]
    write_corrections(tmp_path, "ru", *earlier, "Lisbon\tЛиссабон\tdrop", "#Moscow\tМоскве\tdrop")
    page.goto(publish_pages(tmp_path, "ru", ROWS))
    entry(page, "Lisbon").press("u")
    edit(page, "Oz", "Оз")
    assert saved_and_exported(page, tmp_path) == [
        ("Lisbon", "Лиссабон", "LOC", 9),
        ("Moscow", "Москве", "LOC", 8),
        ("Narnia", "Нарния", "LOC", 0),
        ("Oz", "Оз", "LOC", 0),
    ]


def test_a_later_run_gives_the_file_the_last_word(page, tmp_path):
    page.goto(publish_pages(tmp_path, "ru", ROWS))
    click(page, "Lisbon", "Drop")
    click(page, "Monday", "Drop")
    write_corrections(tmp_path, "ru", "Lisbon\tЛиссабон\tkeep")
    page.goto(publish_pages(tmp_path, "ru", ROWS))
    assert [own[0] for own in saved_and_exported(page, tmp_path)] == ["Lisbon", "Moscow"]


def test_names_that_a_table_could_misread(page, tmp_path):
    names = ["#MeToo", "# 1", '"Weird Al" Yankovic', '"Up"', "Source", "=A1", "Paris, Texas"]
    page.goto(publish_pages(tmp_path, "ru", [row(name, "Имя") for name in names]))
    for name in names:
        edit(page, name, f'"{name}"; да')
    wanted = [(name, f'"{name}"; да', "LOC", 5) for name in sorted(names)]
    assert saved_and_exported(page, tmp_path) == wanted
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.locator(".entry")).to_have_count(len(names))
    page.locator("#file").set_input_files(tmp_path / "en-ru/corrections.tsv")
    assert saved_and_exported(page, tmp_path) == wanted


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_is_newer_than_the_page_is_loaded(page, tmp_path, encoding):
    page.goto(publish_pages(tmp_path, "ru", ROWS))
    click(page, "Moscow", "Drop")
    file = tmp_path / "newer.tsv"
    file.write_text("Monday\t*\tDrop\r\nLisbon\r\n", encoding)
    page.locator("#file").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text("Nothing was loaded. Line 2")
    file.write_text("Monday\t*\tDrop\r\n\r\n# why\r\nMoscow\tМоскве\tkeep\r\n", encoding)
    page.locator("#file").set_input_files(file)
    expect(page.locator("#notice")).to_contain_text("keeps its own decision on 1 pair")
    assert saved_and_exported(page, tmp_path) == [("Lisbon", "Лиссабон", "LOC", 9)]


def test_two_tabs_lose_no_decision(page, tmp_path):
    address, other = publish_pages(tmp_path, "ru", ROWS), page.context.new_page()
    for tab in (page, other):
        tab.goto(address)
        expect_names(tab, "Lisbon", "Moscow", "Monday")
    click(other, "Monday", "Drop")
    expect(page.locator("#tally")).to_have_text("1 correction")
    click(page, "Moscow", "Drop")
    assert saved_and_exported(page, tmp_path) == [("Lisbon", "Лиссабон", "LOC", 9)]


def test_with_no_storage_the_page_warns_and_still_saves(page, tmp_path):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    page.goto(publish_pages(tmp_path, "ru", ROWS))
    click(page, "Monday", "Drop")
    expect(page.get_by_role("alert")).to_contain_text("cannot keep your decisions")
    assert [own[0] for own in saved_and_exported(page, tmp_path)] == ["Lisbon", "Moscow"]
