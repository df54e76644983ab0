"""The copies of input in `OUT/downloads`. A note beside each tells `clean` that it is ours."""

import re
import time
from collections.abc import Iterable, Iterator
from typing import IO

from exonym.store.files import exists, is_draft, locate, replace_file
from exonym.store.records import read_record, write_record

_NOTE = ".exonym.json"
_FOLDER = re.compile(r"/([0-9a-f]{12,32})/[^/]*$")


def reuse_copy(copy: str, origin: str = "") -> bool:
    """Whether the copy is there. `origin` is the file that it was made from."""
    if is_there := exists(copy):
        _write_note(copy, origin)
    return is_there


def save_copy(copy: str, source: IO[bytes], origin: str = "") -> None:
    _write_note(copy, origin)  # first, so that `clean` finds the draft of a killed process
    replace_file(copy, source)


def _write_note(copy: str, origin: str) -> None:
    folder, name = copy.rsplit("/", 1)
    note = {"file": name, "origin": _folder_of(origin), "used": time.time()}
    write_record(f"{folder}/{_NOTE}", note)


def _folder_of(url: str) -> str:
    found = _FOLDER.search(url)
    return found[1] if found else ""


def spare_copies(downloads: str, inputs: Iterable[str], since: float) -> Iterator[tuple[str, int]]:
    """The paths and sizes of the copies that `inputs` do not need, and that were unused `since`."""
    filesystem, root = locate(downloads)
    listed = filesystem.find(root, maxdepth=2, detail=True)
    notes = {
        _folder_of(path): note
        for path in listed
        if path == f"{root}/{_folder_of(path)}/{_NOTE}"
        and (note := read_record(downloads + path.removeprefix(root)))
    }
    needed = [*map(_folder_of, inputs), *(f for f, note in notes.items() if note["used"] >= since)]
    while needed:
        if note := notes.pop(needed.pop(), None):
            needed.append(note["origin"])
    # Notes go last, so that a clean cut short can be finished.
    for path in sorted(listed, key=lambda path: path.endswith(_NOTE)):
        name, note = path.rsplit("/", 1)[-1], notes.get(_folder_of(path))
        if note and (name in (note["file"], _NOTE) or is_draft(name)):
            yield path, listed[path]["size"]
