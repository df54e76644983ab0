"""Published results: `OUT/en-ru/` and the like, with `run.json` written last."""

import io
import uuid
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from exonym.errors import InputError, redact
from exonym.languages.pair import ENGLISH, LanguagePair
from exonym.store.artifacts import Blob, Store, digest_of
from exonym.store.files import file_name, locate, replace_file
from exonym.store.records import Record, read_record, write_record
from exonym.store.s3 import explaining_s3


class Published(NamedTuple):
    folder: str
    record: Record


def result_folder(out: str, pair: LanguagePair) -> str:
    return f"{out}/{pair}"


def pairs_in(out: str) -> list[LanguagePair]:
    filesystem, path = locate(out)
    with explaining_s3(out):  # every command that reads results comes here first
        try:
            listed = filesystem.ls(path, detail=True)
        except (FileNotFoundError, NotADirectoryError):
            listed = []
    names = [entry["name"].rsplit("/", 1)[-1] for entry in listed if entry["type"] == "directory"]
    return sorted(filter(None, map(LanguagePair.named, names)))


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
        raise InputError(redact(f"The output {out} cannot be written: {reason}.")) from None


def last_result(out: str, pair: LanguagePair) -> Record | None:
    return read_record(f"{result_folder(out, pair)}/run.json")


def is_whole(folder: str, record: Record) -> bool:
    """Whether a folder holds a result's files. A record without sizes is checked by its hashes."""
    filesystem, path = locate(folder)
    try:
        if sizes := record.get("sizes"):
            return all(filesystem.size(f"{path}/{name}") == size for name, size in sizes.items())
        for name, content in record["files"].items():
            with filesystem.open(f"{path}/{name}", "rb") as file:
                if not content.startswith(digest_of(file)):
                    return False
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def whole_copy(out: str, record: Record) -> str | None:
    """A result's own folder, which no later run writes over, or else the copy beside run.json."""
    folder = result_folder(out, LanguagePair.of(record))
    return next((f for f in (f"{folder}/{record['path']}", folder) if is_whole(f, record)), None)


def damage_message(out: str, record: Record) -> str:
    folder = redact(f"{result_folder(out, LanguagePair.of(record))}/{record['path']}")
    return f"Files of {folder} are missing or damaged; mine again to restore them from the cache."


def source_in(out: str, asked: str | None) -> str:
    """The language that was mined from. English, or a folder's only source, need not be named."""
    sources: list[str] = []
    for pair in pairs_in(out):
        if pair.source not in sources and last_result(out, pair):
            sources.append(pair.source)
    if not sources:
        raise InputError(f"{redact(out)} holds no results; give the --out of `exonym mine`.")
    source = asked or (ENGLISH if sources[1:] else sources[0])
    if source not in sources:
        from exonym.languages.codes import parse_code

        if (source := parse_code(source)) not in sources:
            choice = " or ".join(sources)
            raise InputError(f"{redact(out)} has no result from {source}; give --source {choice}.")
    return source


def published_results(
    out: str, codes: Sequence[str], source: str | None = None
) -> dict[str, Published]:
    """The last result of these languages, or of all."""
    source = source_in(out, source)
    pairs = (pair for pair in pairs_in(out) if pair.source == source)
    records = {pair.target: record for pair in pairs if (record := last_result(out, pair))}
    if codes:
        from exonym.languages.codes import parse_language

        wanted = [code if code in records else parse_language(code, source) for code in codes]
        for code in set(wanted) - records.keys():
            raise InputError(f"{redact(out)} has no result for {code}, only {', '.join(records)}.")
        records = {code: records[code] for code in wanted}
    results = {}
    for code, record in records.items():
        if not (folder := whole_copy(out, record)):
            raise InputError(damage_message(out, record))
        results[code] = Published(folder, record)
    return results


def publish_result(
    store: Store, files: Mapping[str, Blob], record: Record, is_current: bool = True
) -> Record:
    """Write `runs/<id>/`, then the stable names, then `run.json`. Equal results share an id.

    A result that is not to become current gets only the first of these.
    """
    folder = result_folder(store.out, pair := LanguagePair.of(record))
    names = {name: blob.name for name, blob in files.items()}
    last = last_result(store.out, pair)
    if last and last["files"] == names and is_whole(f"{folder}/{last['path']}", last):
        run_id, destinations = last["id"], [folder]
    else:
        run_id = f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}-{uuid.uuid4().hex[:6]}"
        destinations = [f"{folder}/runs/{run_id}", *([folder] if is_current else [])]
    sizes = {name: blob.size for name, blob in files.items()}
    place = {"id": run_id, "path": f"runs/{run_id}", "finished": now()}
    record = place | {"files": names, "sizes": sizes} | record
    for destination in destinations:
        for name, blob in files.items():
            with store.open(blob) as file:
                replace_file(f"{destination}/{name}", file)
        write_record(f"{destination}/run.json", record)
    outdated = {"failure.json", *(last["files"] if last else ())} - files.keys()
    for name in outdated if is_current else ():
        store.remove(locate(f"{folder}/{file_name(name)}")[1])
    return record


def record_failure(out: str, pair: LanguagePair, problems: list[str]) -> None:
    record = {"language": pair.target, "finished": now(), "problems": problems}
    write_record(f"{result_folder(out, pair)}/failure.json", record)
