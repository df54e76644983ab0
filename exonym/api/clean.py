"""`exonym.clean`."""

import os
from collections.abc import Iterator
from contextlib import nullcontext

from exonym.api.status import open_store, started_after
from exonym.errors import ExonymError, InputError, redact
from exonym.outputs.results import (
    languages_in,
    last_result,
    result_folder,
)
from exonym.store.artifacts import Store
from exonym.store.files import locate
from exonym.store.leases import holding, is_live, leases
from exonym.store.records import Record, read_record


def clean(
    out: str | os.PathLike[str] = "out", *, keep: int = 1, dry_run: bool = False
) -> dict[str, int]:
    """Keep each language's `keep` newest results, what they need, and unfinished runs' work.

    Returns how many results, files and bytes were freed, or would be.
    """
    if keep < 1:
        raise InputError("At least one result must be kept.")
    store = open_store(out)
    with nullcontext() if dry_run else holding(store, "clean"):
        runs = leases(store, "run")
        if any(map(is_live, runs.values())):
            raise ExonymError(f"A run is in progress in {redact(store.out)}; nothing was removed.")
        needed, old_results = _results(store, keep)
        unfinished = {path: lease for path, lease in runs.items() if _is_open(store, lease)}
        since = min((lease["started"] for lease in unfinished.values()), default=float("inf"))
        doomed = dict(_unneeded(store, needed, since))
        for folder in old_results:
            doomed |= _sizes(store, folder)
        if not dry_run:
            # Manifests go first, so that a clean cut short leaves only spare data files.
            for path in [*doomed, *(runs.keys() - unfinished.keys())]:
                store.remove(path)
            for folder in filter(store.filesystem.exists, old_results):
                store.filesystem.rm(folder, recursive=True)
    return {"results": len(old_results), "files": len(doomed), "bytes": sum(doomed.values())}


def _is_open(store: Store, lease: Record) -> bool:
    """Whether some language of a run that ended has had no result since."""
    results = (last_result(store.out, code) for code in lease["languages"])
    return any(not result or started_after(lease, result) for result in results)


def _results(store: Store, keep: int) -> tuple[set[str], list[str]]:
    """The artifact keys of the results to keep, and the folders of the others."""
    needed: set[str] = set()
    old = []
    for code in languages_in(store.out):
        folder, current = result_folder(store.out, code), last_result(store.out, code)
        path = locate(f"{folder}/runs")[1]
        listed = store.filesystem.ls(path, detail=False) if store.filesystem.exists(path) else []
        ids = sorted((entry.rsplit("/", 1)[-1] for entry in listed), reverse=True)
        ids.sort(key=lambda run_id: not current or run_id != current["id"])
        for record in (current, *(read_record(f"{folder}/runs/{i}/run.json") for i in ids[:keep])):
            needed.update(record["artifacts"] if record else ())
        old += [f"{path}/{run_id}" for run_id in ids[keep:]]
    return needed, old


def _unneeded(store: Store, needed: set[str], since: float) -> Iterator[tuple[str, int]]:
    manifests, data = (_sizes(store, f"{store.root}/{part}") for part in ("manifests", "data"))
    for key in store.list_keys():
        artifact = store.read_manifest(key)
        if artifact and (key in needed or artifact.made >= since):
            manifests.pop(store.manifest_path(key), None)
            for blob in artifact.files.values():
                data.pop(store.data_path(blob), None)
    yield from (manifests | data).items()


def _sizes(store: Store, folder: str) -> dict[str, int]:
    return {path: info["size"] for path, info in store.filesystem.find(folder, detail=True).items()}
