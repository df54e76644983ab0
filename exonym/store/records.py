"""Small JSON files that carry a version: run records, failures and leases."""

import io
import json
from typing import Any

from exonym.errors import InputError, redact
from exonym.store.files import locate, replace_file

FORMAT_VERSION = 1
Record = dict[str, Any]


def read_record(url: str) -> Record | None:
    filesystem, path = locate(url)
    try:
        record: Record = json.loads(filesystem.cat_file(path))
        is_newer = record["version"] > FORMAT_VERSION
    except (FileNotFoundError, NotADirectoryError, ValueError, KeyError, TypeError):
        return None
    if is_newer:
        raise InputError(f"{redact(url)} was written by a newer Exonym; upgrade to read it.")
    return record


def write_record(url: str, record: Record) -> None:
    text = json.dumps({"version": FORMAT_VERSION} | record, ensure_ascii=False, indent=1)
    replace_file(url, io.BytesIO(f"{text}\n".encode()))
