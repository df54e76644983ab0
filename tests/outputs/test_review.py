"""Decisions in the report, and what their file does to an export. The rows are model-written."""

import os
import time

import pytest
from browser import keep_picture, new_page, open_firefox, wait_until
from playwright.sync_api import expect
from small_pages import expect_names, exported, publish_pages, reviewing
from small_results import row, write_corrections

ROWS = [
    row("Lisbon", "Лиссабон", count=9, score=0.99),
    row("Moscow", "Москве", count=8, score=0.7),
    row("Monday", "понедельник", count=7, score=0.56),
    row("Girona", "Жирона", count=2, score=0.48),
]


def entry(page, name):
    return page.locator(".entry").filter(has=page.get_by_text(name, exact=True))


def click(page, name, button):
    entry(page, name).get_by_role("button", name=button).click()


def edit(page, name, target):
    click(page, name, "Edit")
    page.get_by_label("Translation").fill(target)
    page.get_by_role("button", name="Apply").click()


def save(page, out, button="Save"):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    file = out / "en-ru" / download.value.suggested_filename
    assert not file.exists()
    download.value.save_as(file)
    return file


def saved_and_exported(page, out, **filters):
    save(page, out)
    return exported(out, **filters)


def expect_tally(page, text):
    expect(page.locator("#tally")).to_have_text(text)


def expect_pressed(page, *labels):
    expect(page.get_by_role("button", pressed=True)).to_have_text(list(labels))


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
    expect(page.locator("#tally")).to_have_text("2 corrections, 2 changes not saved")
    edit(page, "Lisbon", " ")
    expect(page.get_by_label("Translation")).to_be_focused()
    page.get_by_label("Translation").fill("Лиссабон")
    page.get_by_label("Kind of name").select_option("ORG")
    page.get_by_role("button", name="Apply").click()
    assert saved_and_exported(page, tmp_path) == [
        ("Lisbon", "Лиссабон", "ORG", 9),
        ("Moscow", "Москва", "LOC", 8),
    ]


def test_earlier_corrections_are_shown_and_can_be_changed(page, tmp_path):
    (tmp_path / "en-ru").mkdir()
    earlier = ["Narnia\tНарния\tkeep\tLOC", "Oz\tОс\tkeep\tLOC", "Monday\t*\tdrop"]
    write_corrections(tmp_path, "ru", *earlier, "Lisbon\tЛиссабон\tdrop", "#Moscow\tМоскве\tdrop")
    page.goto(publish_pages(tmp_path, "ru", ROWS))
    expect_names(page, "Lisbon", "Moscow", "Monday", "Narnia", "Oz")
    entry(page, "Lisbon").press("u")
    edit(page, "Oz", "Оз")
    assert saved_and_exported(page, tmp_path) == [
        ("Lisbon", "Лиссабон", "LOC", 9),
        ("Moscow", "Москве", "LOC", 8),
        ("Narnia", "Нарния", "LOC", 0),
        ("Oz", "Оз", "LOC", 0),
    ]


MINED_AGAIN = [ROWS[0], row("Moscow", "Москвы", count=8, score=0.8), *ROWS[2:]]


@pytest.mark.parametrize("is_served", [False, True])
def test_two_reviewers_two_sittings_a_rerun_and_a_typed_file(page, chromium, tmp_path, is_served):
    def sitting(tab, *decisions):
        with reviewing(tmp_path) as served:
            tab.goto(f"{served}en-ru/report.html#under=on" if is_served else f"{address}#under=on")
            tab.reload()
            for function, *arguments in decisions:
                function(tab, *arguments)
            if not is_served:
                save(tab, tmp_path)
            expect(tab.locator("#tally")).not_to_contain_text("not saved")

    (tmp_path / "en-ru").mkdir()
    write_corrections(tmp_path, "ru", "# Мои заметки", "Lisbon\tЛиссабон\tdrop", "")
    typed, other = tmp_path / "en-ru/corrections.tsv", new_page(chromium)
    address, before = publish_pages(tmp_path, "ru", ROWS), typed.read_bytes()
    sitting(page, (edit, "Moscow", "Москва"), (click, "Lisbon", "Undo"))
    sitting(other, (click, "Monday", "Drop"), (click, "Girona", "Drop"))
    assert typed.read_bytes() == before
    typed.write_bytes(before + "Oz\tОз\tkeep\tLOC\n".encode())
    publish_pages(tmp_path, "ru", MINED_AGAIN)
    sitting(page, (click, "Girona", "Keep"))
    sitting(other, (click, "Monday", "Undo"))
    other.context.close()
    wanted = [
        ("Girona", "Жирона", "LOC", 2),
        ("Lisbon", "Лиссабон", "LOC", 9),
        ("Monday", "понедельник", "LOC", 7),
        ("Moscow", "Москва", "LOC", 8),
        ("Oz", "Оз", "LOC", 0),
    ]
    assert exported(tmp_path) == wanted
    for age, file in enumerate(sorted(typed.parent.glob("corrections*"), reverse=True)):
        os.utime(file, (time.time() - age,) * 2)  # as a copy of the folder may leave them
    page.goto(publish_pages(tmp_path, "ru", MINED_AGAIN))
    assert exported(tmp_path) == wanted
    expect_tally(page, "3 corrections")
    expect(page.get_by_role("button", name="Download all again")).to_be_hidden()


def test_in_firefox(tmp_path):
    def press(name, button):
        path = f"//tr[td[1]='{name}']//button[.='{button}']"
        firefox.find_element("xpath", path).click()

    out = tmp_path / "out"
    with open_firefox(tmp_path / "downloads") as firefox:
        firefox.navigate(publish_pages(out, "ru", ROWS))
        press("Monday", "Drop")
        press("Lisbon", "Drop")
        press("Moscow", "Edit")
        firefox.find_element("css selector", ".editor input").clear()
        firefox.find_element("css selector", ".editor input").send_keys("Москва\ue007")
        firefox.find_element("css selector", "[data-action=edit]")
        firefox.refresh()
        firefox.find_element("css selector", "[data-action=edit]")
        firefox.find_element("id", "save").click()
        (file,) = wait_until(lambda: [f for f in tmp_path.glob("*/*.tsv") if f.stat().st_size])
        file.rename(out / "en-ru" / file.name)
        write_corrections(out, "ru", "# Мои заметки", "Oz\tОз\tkeep\tLOC")
        publish_pages(out, "ru", MINED_AGAIN)
        with reviewing(out) as address:
            firefox.navigate(f"{address}en-ru/report.html")
            press("Lisbon", "Undo")
            wait_until(lambda: firefox.find_element("id", "tally").text == "3 corrections")
    assert exported(out) == [
        ("Lisbon", "Лиссабон", "LOC", 9),
        ("Moscow", "Москва", "LOC", 8),
        ("Oz", "Оз", "LOC", 0),
    ]


def test_an_unsaved_change_outlasts_a_rerun_and_a_deleted_line_stays_deleted(page, tmp_path):
    page.goto(publish_pages(tmp_path, "ru", ROWS))
    click(page, "Lisbon", "Drop")
    click(page, "Monday", "Drop")
    save(page, tmp_path).unlink()  # a download that went astray
    file = save(page, tmp_path, "Download all again")
    assert [own[0] for own in exported(tmp_path)] == ["Moscow"]
    file.write_text(file.read_text("utf-8").replace("Monday", "# Monday"), "utf-8")
    click(page, "Lisbon", "Keep")
    page.goto(publish_pages(tmp_path, "ru", ROWS))
    assert [own[0] for own in saved_and_exported(page, tmp_path)] == ["Lisbon", "Monday", "Moscow"]


def test_a_withdrawn_decision_leaves_another_reviewers_alone(page, tmp_path):
    page.goto(publish_pages(tmp_path, "ru", ROWS))
    write_corrections(tmp_path, "ru", "Monday\tпонедельник\tdrop")
    for button in ("Keep", "Undo"):
        click(page, "Monday", button)
    click(page, "Moscow", "Drop")
    assert [own[0] for own in saved_and_exported(page, tmp_path)] == ["Lisbon"]


def test_an_edit_spares_the_other_sense_and_is_taken_back_by_touch(chromium, tmp_path):
    rows = [row("Jordan", "Иордании", count=9), row("Jordan", "Джордан", "PER")]
    later = [row("Jordan", "Иорданию", count=7), *rows]
    context = chromium.new_context(has_touch=True, viewport={"width": 390, "height": 800})
    page = context.new_page()
    page.goto(publish_pages(tmp_path, "ru", rows))
    edit(page, "Иордании", "Иордания")
    save(page, tmp_path)
    page.goto(publish_pages(tmp_path, "ru", later))
    assert exported(tmp_path) == [("Jordan", "Иордания", "LOC", 9), ("Jordan", "Джордан", "PER", 5)]
    expect_pressed(page, "Edit", "Drop")
    keep_picture(page, "review-on-a-phone")
    page.get_by_role("button", name="Undo").first.tap()
    expect_pressed(page)
    targets = [own[1] for own in saved_and_exported(page, tmp_path)]
    assert targets == ["Иордании", "Иорданию", "Джордан"]
    context.close()


def test_the_filters_follow_an_edited_type_and_the_unrounded_score(page, tmp_path):
    page.goto(publish_pages(tmp_path, "ru", [*ROWS, row("Nile", "Нил", score=0.6951)]))
    page.get_by_label("Score from").fill("0.7")
    expect_names(page, "Lisbon", "Moscow")
    click(page, "Lisbon", "Edit")
    page.get_by_label("Kind of name").select_option("ORG")
    page.get_by_role("button", name="Apply").click()
    for kind, name in (("LOC", "Moscow"), ("ORG", "Lisbon")):
        page.get_by_label("Type").select_option(kind)
        expect_names(page, name)
    page.reload()
    expect_names(page, "Lisbon")


def test_a_served_page_that_loses_its_server_still_saves(page, tmp_path):
    publish_pages(tmp_path, "ru", ROWS)
    with reviewing(tmp_path) as address:
        page.goto(address)
        page.get_by_role("link", name="Russian").click()
        click(page, "Monday", "Drop")
        expect_tally(page, "1 correction")
        expect(page.get_by_role("button", name="Save")).to_be_hidden()
        keep_picture(page, "review")
        page.route("**/corrections", lambda route: route.abort())
        click(page, "Moscow", "Drop")
        expect(page.get_by_role("alert")).to_contain_text("does not answer")
    assert [own[0] for own in saved_and_exported(page, tmp_path)] == ["Lisbon"]


def test_decisions_that_an_earlier_release_left_in_the_browser_are_adopted(page, tmp_path):
    page.goto(publish_pages(tmp_path, "ru", ROWS))
    rule = {"written": "Monday", "action": "drop", "type": ""}
    page.evaluate(
        "(all) => localStorage[`exonym.decisions.1 ${location.pathname}`] = JSON.stringify(all)",
        [["Monday\tпонедельник", {"rule": rule, "overrides": ""}]],
    )
    page.reload()
    assert [own[0] for own in saved_and_exported(page, tmp_path)] == ["Lisbon", "Moscow"]


def test_names_that_a_table_could_misread(page, tmp_path):
    names = ["#MeToo", "# 1", '"Weird Al" Yankovic', '"Up"', "Source", "=A1", "Paris, Texas"]
    page.goto(publish_pages(tmp_path, "ru", [row(name, "Имя") for name in names]))
    for name in names:
        edit(page, name, f'"{name}"; да')
    wanted = [(name, f'"{name}"; да', "LOC", 5) for name in sorted(names)]
    assert saved_and_exported(page, tmp_path) == wanted
    for file in tmp_path.glob("en-ru/corrections*"):
        file.unlink()
    with reviewing(tmp_path) as address:
        page.goto(f"{address}en-ru/report.html")
        for name in names:
            edit(page, name, f'"{name}"; да')
        expect_tally(page, f"{len(names)} corrections")
    assert exported(tmp_path) == wanted


def test_two_tabs_lose_no_decision(page, tmp_path):
    address, other = publish_pages(tmp_path, "ru", ROWS), page.context.new_page()
    for tab in (page, other):
        tab.goto(address)
        expect_names(tab, "Lisbon", "Moscow", "Monday")
    click(other, "Monday", "Drop")
    expect(page.locator("#tally")).to_contain_text("1 correction")
    click(page, "Moscow", "Drop")
    assert saved_and_exported(page, tmp_path) == [("Lisbon", "Лиссабон", "LOC", 9)]


def test_with_no_storage_the_page_warns_and_still_saves(page, tmp_path):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    page.goto(publish_pages(tmp_path, "ru", ROWS))
    click(page, "Monday", "Drop")
    expect(page.get_by_role("alert")).to_contain_text("cannot keep your decisions")
    assert [own[0] for own in saved_and_exported(page, tmp_path)] == ["Lisbon", "Moscow"]
