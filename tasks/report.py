"""Report: the page that shows a lexicon with its evidence."""

import io
from typing import Any

from exonym.engine.stage import Stage
from exonym.lexicon.corrections import Correction
from exonym.outputs.report import render_report
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.parquet import open_parquet
from exonym.tasks.language import Language


def _report(
    store: Store, lexicon: Blob, run: dict[str, Any], corrections: list[Correction]
) -> Artifact:
    with store.open(lexicon) as file:
        page = render_report(open_parquet(file), run, corrections)
    return Artifact({"report.html": store.put(io.BytesIO(page.encode()), ".html")})


REPORT = Stage("report", 3, _report)


def report(language: Language, lexicon: Artifact, record: dict[str, Any]) -> Artifact:
    """The page shows only what a cached rerun would show too."""
    run = {key: record[key] for key in ("language", "signature", "pairs", "lexicon", "evaluation")}
    run["warnings"] = list(dict.fromkeys([*record["warnings"], *record["losses"]]))
    run["seconds"] = {stage: round(done["seconds"], 1) for stage, done in record["stages"].items()}
    corrections = language.plan.corrections.get(language.code, [])
    return language.runner.run(
        REPORT, lexicon=lexicon["lexicon.parquet"], run=run, corrections=corrections
    )
