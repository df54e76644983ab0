"""`exonym.mine`: check the request, start what it needs, and run the flow."""

import asyncio
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager

from exonym.api.arguments import Corpora, Location, as_codes, as_corpora, with_reading
from exonym.engine.dask.cluster import Cluster
from exonym.engine.prefect.server import PrefectServer, turn_telemetry_off
from exonym.engine.progress import Progress, Step
from exonym.engine.results import LanguageResult
from exonym.errors import redact


def mine(
    corpora: Corpora,
    *,
    languages: str | Sequence[str] = (),
    source: str | None = None,
    out: Location = "out",
    profile: Location = "default",
    overrides: Mapping[str, object] | None = None,
    gold: Location | None = None,
    names: Location | None = None,
    known: Location | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    max_pairs: int | None = None,
    min_score: float | None = None,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
    replace: bool = False,
    on_progress: Callable[[Step], None] | None = None,
) -> dict[str, LanguageResult]:
    """Mine a lexicon for each language, and publish it under `out`.

    With `replace`, a result from other text becomes current even if it loses most of the names.
    Raises `InputError` before any work, or `MiningError` once the other languages are published.
    """
    turn_telemetry_off()
    locations, codes = as_corpora(corpora, out), as_codes(languages)
    overrides = with_reading(
        overrides, source=source, min_score=min_score, columns=columns, encoding=encoding
    )
    gold_url, names_url, known_url = (
        None if file is None else os.fspath(file) for file in (gold, names, known)
    )
    dask = Cluster(workers, cluster)
    # The server starts in the background while the request is checked.
    with _outside_event_loop(), closing(PrefectServer()) as server:
        from exonym.config.plan import make_plan
        from exonym.engine.dask.session import cluster_run

        plan = make_plan(
            locations,
            codes,
            os.fspath(out),
            os.fspath(profile),
            overrides,
            gold_url,
            max_pairs,
            names_url,
            replace,
            known_url,
        )
        with cluster_run(plan, dask, Progress(*filter(None, [on_progress]))) as run:
            from exonym.flows.mine import mine as flow

            with server.connection():
                # Prefect stores these for display. The work follows `plan`.
                flow(
                    [redact(location) for location in locations],
                    list(plan.corpora),
                    redact(plan.store.out),
                    redact(plan.profile),
                    [redact(f"{key}={value}") for key, value in overrides.items()],
                    gold_url and redact(gold_url),
                    max_pairs,
                    cluster and redact(cluster),
                    workers,
                    names_url and redact(names_url),
                    replace=replace,
                    source=plan.source,
                    known=known_url and redact(known_url),
                )
    return run.results


@contextmanager
def _outside_event_loop() -> Iterator[None]:
    """Prefect's calls turn into coroutines where a loop is running, as in a notebook.

    The loop is blocked until the run ends, so it is hidden. Another thread would miss Ctrl-C.
    """
    loop = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    try:
        yield
    finally:
        asyncio._set_running_loop(loop)
