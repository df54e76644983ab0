"""`exonym.status`."""

import os
from datetime import datetime

from exonym.errors import InputError, redact
from exonym.languages.pair import ENGLISH, LanguagePair
from exonym.outputs.results import (
    damage_message,
    is_whole,
    last_result,
    pairs_in,
    result_folder,
)
from exonym.store.artifacts import Store
from exonym.store.files import absolute
from exonym.store.leases import is_live, leases
from exonym.store.records import Record, read_record


def status(out: str | os.PathLike[str] = "out") -> dict[str, Record]:
    """For each language: its `state`, last good `result`, and the `problems` of a later run.

    The key is the language's code, or a pair such as `de-ru` if the source is not English.
    """
    store = open_store(out)
    runs = leases(store, "run").values()
    report = {}
    for pair in sorted({*pairs_in(store.out), *(own for run in runs for own in pairs_of(run))}):
        result = last_result(store.out, pair)
        failure = read_record(f"{result_folder(store.out, pair)}/failure.json")
        own = [lease for lease in runs if pair in pairs_of(lease)]
        if not (result or failure or own):  # a folder of the user's own
            continue
        state = "failed" if failure else "ok"
        if any(map(is_live, own)):
            state = "running"
        elif not failure and (not result or any(started_after(lease, result) for lease in own)):
            state = "interrupted"
        problems = failure["problems"] if failure else []
        if result and not is_whole(f"{result_folder(store.out, pair)}/{result['path']}", result):
            state = "damaged" if state == "ok" else state
            problems.append(damage_message(store.out, result))
        report[pair.target if pair.source == ENGLISH else str(pair)] = {
            "pair": str(pair),
            "state": state,
            "result": result
            and {k: v for k, v in result.items() if k not in ("artifacts", "shards")},
            "problems": problems,
        }
    return report


def open_store(out: str | os.PathLike[str]) -> Store:
    store = Store(absolute(os.fspath(out)))
    if not pairs_in(store.out) and not store.filesystem.exists(store.root):
        raise InputError(f"{redact(store.out)} holds no results; give the --out of `exonym mine`.")
    return store


def pairs_of(lease: Record) -> list[LanguagePair]:
    return [LanguagePair.of(lease | {"language": code}) for code in lease["languages"]]


def started_after(lease: Record, result: Record) -> bool:
    return bool(lease["started"] > datetime.fromisoformat(result["finished"]).timestamp())
