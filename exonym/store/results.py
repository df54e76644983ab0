"""Published results: `OUT/en-xx/`, with `run.json` written last."""

import io
import json
import uuid
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from exonym.errors import InputError, shown
from exonym.files import locate, replace_file
from exonym.store.artifacts import Blob, Store

FORMAT_VERSION = 1
Record = dict[str, Any]


def result_folder(out: str, language: str) -> str:
    return f"{out}/en-{language}"


def languages_in(out: str) -> list[str]:
    filesystem, path = locate(out)
    listed = filesystem.ls(path, detail=True) if filesystem.isdir(path) else []
    names = [entry["name"].rsplit("/", 1)[-1] for entry in listed if entry["type"] == "directory"]
    return sorted(name.removeprefix("en-") for name in names if name.startswith("en-"))


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def check_writable(out: str) -> None:
    probe = f"{out}/artifacts/.{uuid.uuid4().hex}.draft"
    filesystem, path = locate(probe)
    try:
        replace_file(probe, io.BytesIO(b"?"))
        filesystem.rm_file(path)
    except Exception as error:
        reason = str(getattr(error, "strerror", None) or error).rstrip(".")
        raise InputError(shown(f"The output {out} cannot be written: {reason}.")) from None


def read_record(url: str) -> Record | None:
    filesystem, path = locate(url)
    try:
        record: Record = json.loads(filesystem.cat_file(path))
        version = record["version"]
    except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError):
        return None
    if version > FORMAT_VERSION:
        raise InputError(f"{shown(url)} was written by a newer Exonym; upgrade to read it.")
    return record


def write_record(url: str, record: Record) -> None:
    text = json.dumps({"version": FORMAT_VERSION} | record, ensure_ascii=False, indent=1)
    replace_file(url, io.BytesIO(f"{text}\n".encode()))


def last_result(out: str, language: str) -> Record | None:
    return read_record(f"{result_folder(out, language)}/run.json")


def published_folders(out: str, codes: Sequence[str]) -> dict[str, str]:
    """The folder of each language's last result, which no later run writes over."""
    results = {code: last_result(out, code) for code in languages_in(out)}
    folders = {c: f"{result_folder(out, c)}/{r['path']}" for c, r in results.items() if r}
    if not folders:
        raise InputError(f"{shown(out)} holds no results; give the --out of `exonym mine`.")
    if not codes:
        return folders
    from exonym.corpus.languages import parse_language

    wanted = [parse_language(code) for code in codes]
    for code in set(wanted) - folders.keys():
        raise InputError(f"{shown(out)} has no result for {code}, only {', '.join(folders)}.")
    return {code: folders[code] for code in wanted}


def publish_result(
    store: Store, language: str, files: Mapping[str, Blob], record: Record
) -> Record:
    """Write `runs/<id>/`, then the stable names, then `run.json`. Equal results share an id."""
    folder = result_folder(store.out, language)
    names = {name: blob.name for name, blob in files.items()}
    last = last_result(store.out, language)
    fresh = f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}-{uuid.uuid4().hex[:6]}"
    run_id = last["id"] if last and last["files"] == names else fresh
    record = {"id": run_id, "path": f"runs/{run_id}", "finished": now(), "files": names} | record
    for destination in (f"{folder}/runs/{run_id}", folder):
        for name, blob in files.items():
            with store.open(blob) as file:
                replace_file(f"{destination}/{name}", file)
        write_record(f"{destination}/run.json", record)
    store.remove(locate(f"{folder}/failure.json")[1])
    return record


def record_failure(out: str, language: str, problems: list[str]) -> None:
    record = {"language": language, "finished": now(), "problems": problems}
    write_record(f"{result_folder(out, language)}/failure.json", record)
