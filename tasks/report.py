"""Report: the page that shows a lexicon with its evidence."""

import io
from typing import Any

from exonym.lexicon.report import render_report
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.stage import Stage


def report(store: Store, lexicon: Blob, run: dict[str, Any]) -> Artifact:
    page = render_report(store.rows(lexicon), run)
    return Artifact({"report.html": store.put(io.BytesIO(page.encode()), ".html")})


REPORT = Stage("report", 1, report)
