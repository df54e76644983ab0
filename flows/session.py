"""Setting up a run on a cluster, from the command line or from a deployment."""

import io
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from exonym.files import locate, replace_file
from exonym.flows.context import Run, current_run
from exonym.plan import Plan
from exonym.progress import Progress
from exonym.services.cluster import Cluster
from exonym.services.cluster_checks import check_cluster
from exonym.store.leases import holding


@contextmanager
def cluster_run(plan: Plan, cluster: Cluster, progress: Progress) -> Iterator[Run]:
    with closing(cluster):
        if cluster.address:
            _check_workers(plan, cluster)
            plan.models.cluster_gpus = cluster.gpus
        cluster.gpus = 0 if plan.models.device == "cpu" else cluster.gpus or 1
        plan.models.fetch()
        if not plan.is_ingested():
            cluster.start()
        with holding(plan.store, "run", list(plan.corpora)):
            run = Run(plan, partial(_runner, plan, cluster), cluster.workers, progress)
            token = current_run.set(run)
            try:
                yield run
            finally:
                current_run.reset(token)


def _runner(plan: Plan, cluster: Cluster, *arguments: Any) -> Any:
    from exonym.tasks.prefect_runner import PrefectRunner

    return PrefectRunner(cluster, plan.settings.resources.retry_seconds, *arguments)


def _check_workers(plan: Plan, cluster: Cluster) -> None:
    """A worker may have a folder of the same name, so it must find a file made just now."""
    probe = f"{plan.store.url}/{uuid.uuid4().hex}.draft"
    corpora = {url for group in plan.corpora.values() for corpus in group for url in corpus.urls}
    models = (plan.settings.tagger.model, plan.settings.semantic.model)
    folders = [str(Path(model).resolve()) for model in models if Path(model).is_dir()]
    replace_file(probe, io.BytesIO(b"?"))
    try:
        check_cluster(cluster, [probe, *sorted(corpora), *folders])
    finally:
        plan.store.remove(locate(probe)[1])
