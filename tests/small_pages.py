"""The pages of a small result, with no mining."""

from types import SimpleNamespace

from playwright.sync_api import expect
from small_results import publish
from support import record

from exonym.lexicon.corrections import read_corrections
from exonym.outputs.index_page import write_index
from exonym.store.artifacts import Artifact, Store
from exonym.store.records import write_record
from exonym.tasks.report import report


def publish_pages(out, language, rows, **facts):
    """As `publish`, with the report and the index. Returns the report's address."""
    folder, store = publish(out, language, rows) / f"en-{language}", Store(str(out))
    run = record(out, language) | {
        "signature": "exonym",
        "pairs": {"kept": 100, "dropped": {}},
        "lexicon": {"names": len(rows), "rows": len(rows)},
        "evaluation": None,
        "warnings": [],
        "losses": [],
        "stages": {},
    }
    write_record(f"{folder}/run.json", run := run | facts)
    scope = SimpleNamespace(
        code=language,
        plan=SimpleNamespace(corrections={language: read_corrections(f"{folder}/corrections.tsv")}),
        runner=SimpleNamespace(run=lambda stage, **inputs: stage.function(store, **inputs)),
    )
    lexicon = Artifact({"lexicon.parquet": store.put_file(folder / "lexicon.parquet")})
    with store.open(report(scope, lexicon, run)["report.html"]) as file:
        (folder / "report.html").write_bytes(file.read())
    write_index(str(out))
    return (folder / "report.html").as_uri()


def expect_names(page, *names):
    expect(page.locator(".entry td:first-child")).to_have_text(list(names))
