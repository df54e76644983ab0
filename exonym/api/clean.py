"""`exonym.clean`."""

import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from exonym.api.status import pairs_of, started_after
from exonym.errors import ExonymError, InputError, redact
from exonym.languages.pair import LanguagePair
from exonym.outputs.results import last_result, pairs_in, result_folder
from exonym.store.artifacts import Store, digest_of
from exonym.store.copies import spare_copies
from exonym.store.files import absolute, is_draft, is_local, locate
from exonym.store.leases import holding, is_live, leases
from exonym.store.records import Record, read_record
from exonym.store.s3 import explaining_s3

_RUN_ID = re.compile(r"\d{8}T\d{6}Z-[0-9a-f]{6}")
_DATA_FILE = re.compile(r"([0-9a-f]{2})/(\1[0-9a-f]{30})(\.\w+)?")
_RESULT_FIELDS = {"id", "finished", "files", "artifacts", "inputs"}
_LONGEST_START = 24 * 3600  # a run downloads its input before it takes its lease


def clean(
    out: str | os.PathLike[str] = "out",
    *,
    keep: int = 1,
    dry_run: bool = False,
    on_file: Callable[[str], object] | None = None,
) -> dict[str, int]:
    """Keep `keep` results of each language, what they need, and unfinished runs' work.

    The current result is always kept, and then the newest. Only files that Exonym wrote are
    deleted. `on_file` is given the path of each that goes, or would go. Returns how many results,
    files and bytes were freed, or would be.
    """
    if keep < 1:
        raise InputError("At least one result must be kept.")
    store = Store(absolute(os.fspath(out)))
    with explaining_s3(store.out):
        if not _was_written_to(store):
            raise InputError(
                f"{redact(store.out)} holds no results; give the --out of `exonym mine`."
            )
    with nullcontext() if dry_run else holding(store, "clean"):
        runs = leases(store, "run")
        if any(map(is_live, runs.values())):
            raise ExonymError(f"A run is in progress in {redact(store.out)}; nothing was removed.")
        results = _Results(store)
        for pair in pairs_in(store.out):
            results.sort_out(pair, keep)
        unfinished = {path: lease for path, lease in runs.items() if _is_open(store, lease)}
        since = min((lease["started"] for lease in unfinished.values()), default=float("inf"))
        needed = {key for record in results.kept for key in record["artifacts"]}
        # Manifests go first, so that a clean cut short leaves only spare data files.
        doomed = dict(_spare_artifacts(store, needed, since)) | results.old_files
        doomed |= dict(_spare_downloads(store, results.kept, since))
        for path in doomed:
            if on_file:
                on_file(path if is_local(store.out) else store.filesystem.unstrip_protocol(path))
            if not dry_run:
                store.remove(path)
        if not dry_run:
            for path in runs.keys() - unfinished.keys():
                store.remove(path)
            for folder in {Path(path).parent for path in doomed} if is_local(store.out) else ():
                with suppress(OSError):  # it holds something else
                    folder.rmdir()
    return {"results": results.old, "files": len(doomed), "bytes": sum(doomed.values())}


def _was_written_to(store: Store) -> bool:
    """Other programs also make folders such as `artifacts` and `en-de/runs`."""
    return (
        any(_result_in(result_folder(store.out, pair)) for pair in pairs_in(store.out))
        or bool(leases(store, "run"))
        or any(_spare_artifacts(store, set(), float("inf")))
        or any(spare_copies(f"{store.out}/downloads", (), float("inf")))
    )


def _result_in(folder: str) -> Record | None:
    record = read_record(f"{folder}/run.json")
    return record if record and record.keys() >= _RESULT_FIELDS else None


def _is_open(store: Store, lease: Record) -> bool:
    """Whether some language of a run that ended has had no result since."""
    results = (last_result(store.out, pair) for pair in pairs_of(lease))
    return any(not result or started_after(lease, result) for result in results)


@dataclass
class _Results:
    store: Store
    kept: list[Record] = field(default_factory=list)
    old: int = 0
    old_files: dict[str, int] = field(default_factory=dict)

    def sort_out(self, pair: LanguagePair, keep: int) -> None:
        folder, filesystem = result_folder(self.store.out, pair), self.store.filesystem
        runs = locate(f"{folder}/runs")[1]
        listed = filesystem.ls(runs, detail=False) if filesystem.isdir(runs) else []
        ids = filter(_RUN_ID.fullmatch, (entry.rsplit("/", 1)[-1] for entry in listed))
        records = {run_id: _result_in(f"{folder}/runs/{run_id}") for run_id in ids}
        if not (current := _result_in(folder)):  # any of them may be the good one
            self.kept += filter(None, records.values())
            return
        records.pop(current["id"], None)
        whole = sorted(((r["finished"], i) for i, r in records.items() if r), reverse=True)
        spared = [records.pop(run_id) for _, run_id in whole[: keep - 1]]
        self.kept += filter(None, [current, *spared])
        for run_id, record in records.items():
            # A folder without a record was cut short while it was written.
            own = {*(record or current)["files"], "run.json"}
            files = {
                name: size
                for name, size in _sizes(self.store, f"{runs}/{run_id}").items()
                if name in own or is_draft(name)
            }
            self.old += bool(files)
            for name in sorted(files, key="run.json".__eq__):
                self.old_files[f"{runs}/{run_id}/{name}"] = files[name]


def _spare_artifacts(store: Store, needed: set[str], since: float) -> Iterator[tuple[str, int]]:
    named: set[str] = set()
    kept: set[str] = set()
    for name, size in _sizes(store, f"{store.root}/manifests").items():
        key = name.removesuffix(".json")
        if is_draft(name):
            yield f"{store.root}/manifests/{name}", size
        elif (artifact := store.read_manifest(key)) and artifact.key == key:
            paths = set(map(store.data_path, artifact.files.values()))
            if key in needed or artifact.made >= since:
                kept |= paths
            else:
                named |= paths
                yield store.manifest_path(key), size
    for name, size in _sizes(store, f"{store.root}/data").items():
        path = f"{store.root}/data/{name}"
        if path not in kept and (path in named or is_draft(name) or _has_own_hash(store, name)):
            yield path, size


def _has_own_hash(store: Store, name: str) -> bool:
    """A data file that no manifest names is known for ours by its name."""
    if not (found := _DATA_FILE.fullmatch(name)):
        return False
    with store.filesystem.open(f"{store.root}/data/{name}", "rb") as file:
        return digest_of(file) == found[2]


def _spare_downloads(store: Store, kept: list[Record], since: float) -> Iterator[tuple[str, int]]:
    """One that was used after the last result may belong to a run that is only starting."""
    finished = (datetime.fromisoformat(record["finished"]).timestamp() for record in kept)
    starting = max([time.time() - _LONGEST_START, *finished])
    inputs = (given["file"] for record in kept for given in record["inputs"])
    return spare_copies(f"{store.out}/downloads", inputs, min(starting, since - _LONGEST_START))


def _sizes(store: Store, folder: str) -> dict[str, int]:
    """By path within the folder."""
    found = store.filesystem.find(folder, detail=True)
    return {
        path.removeprefix(f"{folder}/"): info["size"]
        for path, info in found.items()
        if path.startswith(f"{folder}/") and info["type"] == "file"
    }
