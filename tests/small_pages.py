"""The pages of a small result, with no mining."""

import json
import threading
from contextlib import contextmanager
from types import SimpleNamespace

from playwright.sync_api import expect

import exonym
from exonym.config.settings import Settings
from exonym.lexicon.corrections import corrections_in
from exonym.lexicon.entries import entries_table
from exonym.outputs.index_page import write_index
from exonym.outputs.results import publish_result
from exonym.outputs.review_server import ReviewServer
from exonym.store.artifacts import Store
from exonym.tasks.publish import PUBLISH
from exonym.tasks.report import report


def publish_pages(out, language, rows, **facts):
    """A whole result, with the folder's corrections. Returns the report's address."""
    folder, store = out / f"en-{language}", Store(str(out))
    corrections = corrections_in(str(folder))
    lexicon = PUBLISH.function(store, [store.put_table(entries_table(rows))], 0.5, corrections)
    run = {
        "language": language,
        "settings": Settings().model_dump(mode="json"),
        "signature": "exonym",
        "pairs": {"kept": 100, "dropped": {}},
        "lexicon": {"names": len(rows), "rows": len(rows)},
        "evaluation": None,
        "warnings": [],
        "losses": [],
        "stages": {},
    }
    run |= facts
    scope = SimpleNamespace(
        code=language,
        plan=SimpleNamespace(corrections={language: corrections}),
        runner=SimpleNamespace(run=lambda stage, **inputs: stage.function(store, **inputs)),
    )
    publish_result(store, lexicon.files | report(scope, lexicon, run).files, run)
    write_index(str(out))
    return (folder / "report.html").as_uri()


@contextmanager
def reviewing(out):
    """The address of a running `exonym review`."""
    with ReviewServer(str(out), 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server.address
        finally:
            server.shutdown()


def exported(out, **filters):
    exonym.export(out, out / "names.jsonl", **filters)
    rows = map(json.loads, (out / "names.jsonl").read_text("utf-8").splitlines())
    return [(own["source"], own["target"], own["type"], own["count"]) for own in rows]


def expect_names(page, *names):
    expect(page.locator(".entry td:first-child")).to_have_text(list(names))
