"""`exonym.mine`: check the request, start what it needs, and run the flow."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial

from exonym.errors import InputError, shown
from exonym.plan import Location, make_plan
from exonym.progress import Progress, Step
from exonym.results import LanguageResult
from exonym.services.cluster import Cluster, usable_cores
from exonym.services.prefect_server import PrefectServer, turn_telemetry_off


def mine(
    corpora: Location | Sequence[Location],
    *,
    languages: str | Sequence[str] = (),
    out: Location = "out",
    profile: Location = "default",
    overrides: Mapping[str, object] | None = None,
    gold: Location | None = None,
    workers: int | None = None,
    max_pairs: int | None = None,
    on_progress: Callable[[Step], None] | None = None,
) -> dict[str, LanguageResult]:
    """Mine a lexicon for each language, and publish it under `out`.

    Raises `InputError` before any work, or `MiningError` once the other languages are published.
    """
    turn_telemetry_off()
    if workers is not None and workers < 1:
        raise InputError("There must be at least one worker.")
    given = [corpora] if isinstance(corpora, str | os.PathLike) else corpora
    locations = [os.fspath(location) for location in given]
    codes = languages.split(",") if isinstance(languages, str) else list(languages)
    gold_url = None if gold is None else os.fspath(gold)
    with ExitStack() as stack:
        # The servers start in the background while the request is checked.
        server = PrefectServer()
        stack.callback(server.stop)
        plan = make_plan(
            locations, codes, os.fspath(out), os.fspath(profile), overrides, gold_url, max_pairs
        )
        plan.fetch_models()
        cluster = Cluster(workers or usable_cores())
        stack.callback(cluster.stop)
        if not plan.store.filesystem.exists(f"{plan.store.root}/manifests"):
            cluster.start()

        from exonym.flows.context import Run, current_run
        from exonym.flows.mine import mine as mine_flow
        from exonym.flows.parent import task_runner
        from exonym.tasks.prefect_runner import PrefectRunner

        runner = partial(PrefectRunner, cluster, plan.settings.resources.retry_seconds)
        run = Run(plan, runner, cluster.workers, Progress(*filter(None, [on_progress])))
        stack.callback(current_run.reset, current_run.set(run))
        with server.connection():
            mine_flow.with_options(task_runner=task_runner(run))(
                [shown(location) for location in locations],
                list(plan.corpora),
                shown(plan.store.out),
                plan.profile,
            )
    return run.results
