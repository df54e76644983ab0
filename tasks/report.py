"""Report: the page that shows a lexicon with its evidence."""

import io
from typing import Any

from exonym.engine.stage import Stage
from exonym.outputs.report import render_report
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.language import Language


def _report(store: Store, lexicon: Blob, run: dict[str, Any]) -> Artifact:
    page = render_report(store.rows(lexicon), run)
    return Artifact({"report.html": store.put(io.BytesIO(page.encode()), ".html")})


REPORT = Stage("report", 2, _report)


def report(language: Language, lexicon: Artifact, record: dict[str, Any]) -> Artifact:
    """The page shows only what a cached rerun would show too."""
    keys = ("language", "signature", "pairs", "lexicon", "evaluation", "warnings")
    seconds = {stage: round(done["seconds"], 1) for stage, done in record["stages"].items()}
    run = {key: record[key] for key in keys} | {"seconds": seconds}
    return language.runner.run(REPORT, lexicon=lexicon["lexicon.parquet"], run=run)
