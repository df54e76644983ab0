import pyarrow.parquet as pq
from browser import keep_picture, page_in_chromium
from playwright.sync_api import expect
from support import record

from exonym.outputs.report import MOST_ENTRIES, render_report


def test_search_sort_filter_and_evidence(mined):
    with page_in_chromium() as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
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
        expect(page.locator(".entry")).to_have_count(1)
        first.click()
        english, russian = page.locator(".example").first.locator("mark").all_inner_texts()
        assert (english, russian[:8]) == ("Lisbon", "Лиссабон")
        expect(page.locator(".evidence")).to_contain_text("phonetic")

        page.goto((mined.folder / "en-ar/report.html").as_uri())
        first.click()
        expect(page.locator(".example [lang=ar]").first).to_have_css("direction", "rtl")
        keep_picture(page, "report-arabic")
        assert all(url.startswith("file:") and url.endswith(".html") for url in requests)


def test_a_large_lexicon_of_hostile_text(mined, tmp_path):
    hostile = "😀</script><img src=x onerror=\"document.title='run'\"><!--"
    model = pq.read_table(mined.folder / "en-ru/lexicon.parquet").to_pylist()[0]
    example = {
        "source": f"{hostile} Aa",
        "source_start": len(hostile) + 1,
        "source_end": len(hostile) + 3,
    }
    top = model | {"source": hostile, "count": 999, "examples": [model["examples"][0] | example]}
    entries = [*(model | {"source": f"N{i}"} for i in range(MOST_ENTRIES + 1233)), top]
    run = record(mined.folder, "ru") | {"seconds": {}, "warnings": [hostile]}
    (tmp_path / "report.html").write_text(render_report(entries, run), "utf-8")
    with page_in_chromium() as page:
        page.goto((tmp_path / "report.html").as_uri())
        page.locator(".entry").first.click()
        assert page.locator(".entry td").first.inner_text() == hostile
        assert page.locator("mark").first.inner_text() == "Aa"
        assert (page.locator("img").count(), page.locator(".entry").count()) == (0, 100)
        expect(page.get_by_text("The other 1,234 are in lexicon.parquet")).to_be_visible()
