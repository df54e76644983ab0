"""Setting up a run on a cluster, from the command line or from a deployment."""

import io
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

from exonym.engine.dask.checks import check_cluster
from exonym.engine.dask.cluster import Cluster
from exonym.engine.progress import Progress
from exonym.engine.run import R, Request, Run, current_run
from exonym.engine.warnings import collecting_warnings
from exonym.store.files import locate, replace_file
from exonym.store.leases import holding


@contextmanager
def cluster_run(plan: R, cluster: Cluster, progress: Progress) -> Iterator[Run[R]]:
    with closing(cluster), collecting_warnings(plan.warnings):
        if cluster.address:
            _check_workers(plan, cluster)
        device = plan.fetch_models(cluster.gpus if cluster.address else None)
        cluster.gpus = 0 if device == "cpu" else cluster.gpus or 1
        if not plan.is_ingested():
            cluster.start()
        with holding(plan.store, "run", source=plan.source, languages=list(plan.corpora)):
            run = Run(plan, partial(_runner, cluster), cluster.workers, progress)
            token = current_run.set(run)
            try:
                yield run
            finally:
                current_run.reset(token)


def _runner(cluster: Cluster, *arguments: Any) -> Any:
    from exonym.engine.prefect.runner import PrefectRunner

    return PrefectRunner(cluster, *arguments)


def _check_workers(plan: Request, cluster: Cluster) -> None:
    """A worker may have a folder of the same name, so it must find a file made just now."""
    probe = f"{plan.store.url}/{uuid.uuid4().hex}.draft"
    replace_file(probe, io.BytesIO(b"?"))
    try:
        check_cluster(cluster, [probe, *plan.shared_urls()])
    finally:
        plan.store.remove(locate(probe)[1])
