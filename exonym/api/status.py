"""`exonym.status`."""

import os
from datetime import datetime

from exonym.errors import InputError, redact
from exonym.outputs.results import (
    damage_message,
    is_whole,
    languages_in,
    last_result,
    result_folder,
)
from exonym.store.artifacts import Store
from exonym.store.files import absolute
from exonym.store.leases import is_live, leases
from exonym.store.records import Record, read_record


def status(out: str | os.PathLike[str] = "out") -> dict[str, Record]:
    """For each language: its `state`, last good `result`, and the `problems` of a later run."""
    store = open_store(out)
    runs = leases(store, "run").values()
    report = {}
    for code in sorted({*languages_in(store.out), *(c for r in runs for c in r["languages"])}):
        result = last_result(store.out, code)
        failure = read_record(f"{result_folder(store.out, code)}/failure.json")
        own = [lease for lease in runs if code in lease["languages"]]
        if not (result or failure or own):  # a folder of the user's own
            continue
        state = "failed" if failure else "ok"
        if any(map(is_live, own)):
            state = "running"
        elif not failure and (not result or any(started_after(lease, result) for lease in own)):
            state = "interrupted"
        problems = failure["problems"] if failure else []
        if result and not is_whole(f"{result_folder(store.out, code)}/{result['path']}", result):
            state = "damaged" if state == "ok" else state
            problems.append(damage_message(store.out, result))
        report[code] = {
            "state": state,
            "result": result
            and {k: v for k, v in result.items() if k not in ("artifacts", "shards")},
            "problems": problems,
        }
    return report


def open_store(out: str | os.PathLike[str]) -> Store:
    store = Store(absolute(os.fspath(out)))
    if not languages_in(store.out) and not store.filesystem.exists(store.root):
        raise InputError(f"{redact(store.out)} holds no results; give the --out of `exonym mine`.")
    return store


def started_after(lease: Record, result: Record) -> bool:
    return bool(lease["started"] > datetime.fromisoformat(result["finished"]).timestamp())
