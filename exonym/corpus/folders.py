"""The files in a folder and its subfolders."""

import os
import re
from collections import deque
from collections.abc import Collection

from exonym.errors import InputError, redact
from exonym.store.files import is_local, locate

# Far above any collection of corpora, so that a home folder named by mistake is refused soon.
MAX_FILES = 100_000
# What a run writes would otherwise be mined by the next.
_RESULTS = ({"run.json", "lexicon.tsv"}, {"failure.json"}, {"artifacts", "index.html"})
_DOWNLOAD = re.compile(r"/downloads/([0-9a-f]{12}|[0-9a-f]{32})$")
_HIDDEN = re.compile(r"\.|~\$|__MACOSX$|__pycache__$|node_modules$")


def is_hidden(name: str) -> bool:
    return bool(_HIDDEN.match(name))


def entries(folder: str) -> dict[str, bool]:
    """Each name in a folder, and whether it is a folder too."""
    filesystem, path = locate(f"{folder}/")
    try:
        listed = filesystem.ls(path, detail=True) if filesystem.isdir(path) else []
    except PermissionError:
        raise InputError(f"{redact(folder)} cannot be read: permission denied.") from None
    kinds = {
        entry["name"].rstrip("/").rsplit("/", 1)[-1]: entry["type"] == "directory"
        or (bool(entry.get("islink")) and filesystem.isdir(entry["name"]))
        for entry in listed
        if entry["name"].rstrip("/") != path.rstrip("/")
    }
    return dict(sorted(kinds.items()))


def list_folder(top: str, apart: Collection[str]) -> tuple[list[str], list[str]]:
    """The files, and why any folder is passed over. `apart` are places that hold no corpus."""
    real = os.path.realpath if is_local(top) else str
    files, skipped, count = [], [], 0
    waiting, seen, kept_apart = deque([top]), {real(top)}, {real(place) for place in apart}
    while waiting:
        folder = waiting.popleft()
        try:
            names = entries(folder)
        except InputError as error:
            skipped.append(str(error))
            continue
        if folder != top and (_DOWNLOAD.search(folder) or any(r <= set(names) for r in _RESULTS)):
            skipped.append(f"{redact(folder)} holds Exonym's own output.")
            continue
        if (count := count + len(names)) > MAX_FILES:
            raise InputError(
                f"{redact(top)} is past the limit of {MAX_FILES:,} files; name a folder inside it."
            )
        for name, is_folder in names.items():
            url = f"{folder}/{name}"
            if real(url) in kept_apart:
                skipped.append(f"{redact(url)} is this run's output, gold or list of names.")
            elif not is_folder:
                files.append(url)
            elif is_hidden(name):
                skipped.append(f"{redact(url)} is a hidden or system folder.")
            elif real(url) in seen:
                skipped.append(f"{redact(url)} is another path to a folder that is read.")
            else:
                seen.add(real(url))
                waiting.append(url)
    return files, skipped
