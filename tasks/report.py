"""Report: the page that shows a lexicon with its evidence."""

import io
from typing import Any

from exonym.engine.stage import Stage
from exonym.lexicon.corrections import Correction
from exonym.outputs.report import render_report, shown_facts
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.parquet import open_parquet
from exonym.tasks.language import LanguageRun


def _report(
    store: Store, lexicon: Blob, run: dict[str, Any], corrections: list[Correction]
) -> Artifact:
    with store.open(lexicon) as file:
        page = render_report(open_parquet(file), run, corrections)
    return Artifact({"report.html": store.put(io.BytesIO(page.encode()), ".html")})


REPORT = Stage("report", 7, _report)


def report(language: LanguageRun, lexicon: Artifact, record: dict[str, Any]) -> Artifact:
    corrections = language.plan.corrections.get(language.code, [])
    return language.runner.run(
        REPORT, lexicon=lexicon["lexicon.parquet"], run=shown_facts(record), corrections=corrections
    )
