"""The report in a browser. The rows are model-written."""

import pytest
from browser import keep_picture
from playwright.sync_api import expect
from small_pages import expect_names, publish_pages
from small_results import row

import exonym
from exonym.languages.folding import fold
from exonym.outputs import report

ROWS = [
    row("Lisbon", "Лиссабон", count=9),
    row("World Health Organization", "Всемирная организация здравоохранения", "ORG", 8),
    row("Marie Curie", "Мария Кюри", "PER", 7, form="inferred") | {"lexical": 1, "phonetic": 0.5},
]
# What is typed, and the one name that it finds.
SEARCHES = {
    "o'brien": ("Conan O’Brien", "Конан О’Брайен"),
    "walesa": ("Lech Wałęsa", "Лех Валенса"),
    "tromso": ("Port of Tromsø", "порт Тромсё"),
    "guinea bissau": ("Republic of Guinea-Bissau", "Республика Гвинея-Бисау"),
    "new-york": ("New York Times", "Нью-Йорк таймс"),
    "माली": ("Mali", "माली गणराज्य"),
    "माले": ("Male", "माले शहर"),
    "محمد": ("Muhammad Ali", "مُحَمَّد عَلِي"),
    "ISIK": ("Ayhan Işık", "Айхан Ышык"),
    "андреи": ("Andrei Sakharov", "Андрей Сахаров"),
    "银行": ("World Bank", "世界银行"),
}


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    return publish_pages(tmp_path_factory.mktemp("out"), "ru", ROWS)


def test_a_mined_sample_is_searched_sorted_and_filtered(mined, page):
    page.goto((mined.folder / "index.html").as_uri())
    page.get_by_role("link", name="Russian").click()
    first = page.locator(".entry").first
    expect(page.locator(".charts section")).to_have_count(4)
    first.click()
    keep_picture(page, "report")
    page.get_by_role("button", name="English").click()
    assert first.inner_text().startswith("A")
    page.get_by_label("Type").select_option("PER")
    assert set(page.locator(".entry td:nth-child(3)").all_inner_texts()) == {"PER"}
    page.get_by_label("Type").select_option("")
    page.get_by_label("Search").fill("лиссабоне")
    expect_names(page, "Lisbon")
    first.click()
    expect(page.locator(".evidence")).to_contain_text("phonetic")
    english, russian = page.locator(".example").first.locator("mark").all_inner_texts()
    assert (english, russian[:8]) == ("Lisbon", "Лиссабон")

    page.goto((mined.folder / "en-ar/report.html").as_uri())
    first.click()
    expect(page.locator(".example [lang=ar]").first).to_have_css("direction", "rtl")


def test_hostile_text_stays_text(page, tmp_path):
    hostile = "😀</script><img src=x onerror=\"document.title='run'\"><!--"
    entry = row(hostile, hostile, type=hostile)
    edges = {"source_start": len(hostile) + 1, "source_end": len(hostile) + 3}
    entry["examples"][0] |= {"source": f"{hostile} Aa"} | edges
    page.goto(publish_pages(tmp_path, "ru", [entry], warnings=[hostile]))
    expect_names(page, hostile)
    page.locator(".entry td").first.click()
    expect(page.locator("mark")).to_have_text(["Aa", hostile])
    assert page.locator("img").count() == 0
    page.get_by_role("link", name="All languages").click()
    expect(page.locator("#rows tr > *")).to_have_text([hostile] * 3)
    assert page.locator("img").count() == 0


def test_tab_leaves_a_row_and_ctrl_c_copies(page, address):
    page.goto(address)
    rows = page.locator(".entry")
    rows.first.press("Tab")
    expect(rows.nth(1)).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(rows.first).to_be_focused()
    rows.first.locator("td").first.select_text()
    rows.first.press("Control+c")
    page.keyboard.press("Control+k")
    expect(page.locator("#tally")).to_have_text("0 corrections")
    page.get_by_label("Search").press("Control+v")
    expect(page.get_by_label("Search")).to_have_value("Lisbon")


@pytest.mark.parametrize("name", ["en-ru/report.html", "index.html"])
def test_no_word_breaks_on_a_phone(page, address, name):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(address.replace("en-ru/report.html", name))
    expect(page.locator("#rows tr")).to_have_count(len(ROWS))
    broken = page.evaluate("""() => {
      const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      const [range, broken] = [new Range(), []];
      for (let text; text = texts.nextNode(); ) {
        for (const word of text.data.matchAll(/\\p{L}+/gu)) {
          range.setStart(text, word.index);
          range.setEnd(text, word.index + word[0].length);
          if (range.getClientRects().length > 1) broken.push(word[0]);
        }
      }
      return broken;
    }""")
    assert broken == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_page_and_lookup_overlook_the_same_differences(page, tmp_path):
    page.goto(publish_pages(tmp_path, "ru", [row(*pair) for pair in SEARCHES.values()]))
    for typed, (source, target) in SEARCHES.items():
        page.get_by_label("Search").fill(typed)
        expect_names(page, source)
        assert [entry["source"] for entry in exonym.lookup(typed, out=tmp_path)] == [source]
        assert page.evaluate("fold", f"{source} {target}") == fold(source + target)


def test_the_table_follows_the_filters_after_back_and_forward(page, address):
    def expect_only_curie():
        expect_names(page, "Marie Curie")
        expect(page.get_by_label("Type")).to_have_value("PER")
        expect(page.get_by_label("Search")).to_have_value("r")

    page.goto(address.replace("en-ru/report.html", "index.html"))
    page.get_by_role("link", name="Russian").click()
    page.get_by_label("Search").fill("r")
    page.get_by_label("Type").select_option("PER")
    expect_only_curie()
    page.go_back()
    page.go_forward()
    expect_only_curie()
    page.get_by_role("link", name="All languages").click()
    expect(page.get_by_role("heading", name="Exonym lexicons")).to_be_visible()
    page.go_back()
    expect_only_curie()
    page.goto(f"{address}#search=lisbon")
    expect_names(page, "Lisbon")
    page.go_back()
    expect_only_curie()


def test_a_lexicon_that_shrank_says_so_once(page, tmp_path):
    warning = "The lexicon shrank from 90 names to 3."
    for warnings in ([warning], []):  # the second is a rerun that changed nothing
        page.goto(publish_pages(tmp_path, "ru", ROWS, warnings=warnings, losses=[warning]))
        expect(page.locator(".warning:visible")).to_have_text([warning])


def test_every_warning_is_shown_as_text(page, tmp_path):
    warnings = [f"<b>File {number}</b> was passed over." for number in range(30)]
    page.goto(publish_pages(tmp_path, "ru", ROWS, warnings=warnings))
    expect(page.locator(".warning:visible")).to_have_text(warnings)


def test_the_check_page_runs_right_to_left_and_folds_its_search(page, tmp_path):
    english = ["The BBC met Lech Wałęsa today.", "The BBC went to Lisbon today."]
    arabic = ["BBC التقت الرئيس اليوم.", "BBC ذهبت إلى المدينة اليوم."]
    glossary = ["Lech Wałęsa\tلِيخ فاونسا", "Lisbon\tلشبونة"]
    for name, lines in (("news.en", english), ("news.ar", arabic), ("names.tsv", glossary)):
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
    exonym.check(tmp_path / "names.tsv", tmp_path / "news", output=tmp_path / "page.html")
    page.goto((tmp_path / "page.html").as_uri())
    expect(page.locator("p[lang=ar]").first).to_have_css("direction", "rtl")
    expect(page.locator("p[lang=en]").first).to_have_css("direction", "ltr")
    expect(page.locator("article:visible")).to_have_count(2)
    for typed in ("lech-walesa", "ليخ"):
        page.get_by_label("Search").fill(typed)
        expect(page.locator("article:visible b")).to_have_text(["Lech Wałęsa"])


def test_its_terms_are_explained(page, address):
    page.goto(address)
    page.get_by_text("What the words mean").click()
    for term in ("lexical", "semantic", "phonetic", "inferred"):
        expect(page.locator(f"dt:text-is('{term}') + dd")).to_be_visible()
    remark = page.locator(".entry small", has_text="inferred")
    expect(remark).to_have_attribute("title", page.locator("#inferred").inner_text())
    remark.click()
    expect(page.locator(".evidence")).to_contain_text(page.locator("#phonetic").inner_text())


def test_every_entry_can_be_found(page, tmp_path):
    rows = [row(f"N{i}", f"Н{i}", count=20_000 - i) for i in range(report.MOST_WITH_EVIDENCE + 99)]
    page.goto(publish_pages(tmp_path, "ru", rows))
    expect(page.locator("#shown")).to_contain_text("Showing 100 of 10,099 entries")
    page.get_by_role("button", name="Show more").click()
    expect_names(page, *(own["source"] for own in rows[:600]))
    for name, evidence in (("N9999", "N9999!"), ("N10098", "exonym lookup")):
        page.get_by_label("Search").fill(name)
        expect_names(page, name)
        page.locator(".entry").press("Enter")
        expect(page.locator(".evidence")).to_contain_text(evidence)


def test_past_its_limit_the_page_says_what_it_leaves_out(page, tmp_path, monkeypatch):
    monkeypatch.setattr(report, "MOST_ENTRIES", 2)
    page.goto(publish_pages(tmp_path, "ru", ROWS))
    expect_names(page, "Lisbon", "World Health Organization")
    expect(page.get_by_text("the 2 commonest of 3 entries")).to_be_visible()
    page.locator(".entry").last.press("Enter")
    expect(page.locator("mark").first).to_have_text("World Health Organization")


def test_an_empty_lexicon(page, tmp_path):
    page.goto(publish_pages(tmp_path, "ru", []))
    expect(page.locator("#shown")).to_have_text("Showing 0 of 0 entries.")


def test_a_name_with_several_senses_is_marked(tmp_path, page):
    state = row("Georgia", "Джорджия", count=3) | {"sense": 2, "context": ["Atlanta", "Alabama"]}
    page.goto(publish_pages(tmp_path, "ru", [ROWS[0], state]))
    expect_names(page, "Lisbon", "Georgiaone of several senses: Atlanta, Alabama")
