"""Refusing a user's Dask cluster that could not do the work."""

import logging
import warnings
from collections.abc import Sequence
from typing import Any

from exonym.engine.dask.cluster import GPU, Cluster
from exonym.engine.dask.worker import try_gpu, unseen
from exonym.errors import InputError, redact

_WAIT_SECONDS = 30
_MUST_MATCH = ("python", "dask", "distributed", "exonym")
_log = logging.getLogger(__name__)


def check_cluster(cluster: Cluster, urls: Sequence[str]) -> None:
    """Every worker must run our versions, and see each of `urls`. Also counts the GPUs."""
    address = redact(str(cluster.address))
    try:
        with warnings.catch_warnings(action="ignore"):  # Dask's own word on versions
            client = cluster.client()
        client.wait_for_workers(1, timeout=_WAIT_SECONDS)
    except (OSError, ValueError):
        raise InputError(f"No Dask scheduler with a worker answers at {address}.") from None
    versions = client.get_versions(packages=["exonym"])
    ours = _releases(versions["client"])
    for worker, found in versions["workers"].items():
        for package, theirs in _releases(found).items():
            if theirs != ours[package]:
                raise InputError(
                    f"The worker {worker} has {package} {theirs}, but this process has "
                    f"{ours[package]}; install the same version on both."
                )
    for worker, missing in client.run(unseen, list(urls)).items():
        if missing:
            place = redact(missing[0]).split("/artifacts/")[0]
            raise InputError(
                f"The worker {worker} cannot see {place}. Use a location that all "
                "workers share, such as s3://, and give them its credentials."
            )
    cluster.gpus = _usable_gpus(cluster)
    cluster.capacity()


def _usable_gpus(cluster: Cluster) -> int:
    """Every GPU must work or none is used, since Dask may give a task to any of them."""
    workers = cluster.gpu_workers()
    problems = cluster.client().run(try_gpu, workers=list(workers)) if workers else {}
    for worker, problem in problems.items():
        if problem:
            _log.warning("No GPU is used, because of the one on %s: %s", worker, problem)
            return 0
    return int(sum(worker["resources"][GPU] for worker in workers.values()))


def _releases(versions: dict[str, Any]) -> dict[str, str]:
    found = {name: versions["packages"].get(name) or "(none)" for name in _MUST_MATCH}
    return found | {"python": ".".join(found["python"].split(".")[:2])}
