"""Excel and OpenDocument workbooks, read by calamine.

Calamine holds a whole sheet as a grid, and ends its process when memory runs out. One cell in a far
corner is enough for that, so it runs apart from ours, under limits.
"""

import json
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from exonym.corpus.sources import ending_of
from exonym.errors import InputError, redact
from exonym.store.files import open_bytes

WORKBOOK_ENDINGS = ("xlsx", "xlsm", "xlsb", "xls", "ods")
_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip, and Excel before 2007
# Room for a full sheet: 1,048,576 pairs, at 400 bytes of text and markup each.
_UNPACKED_BYTES = 500_000_000
_MEMORY_BYTES = 2_000_000_000
_SECONDS = 120
_PROCESS = Path(__file__).with_name("workbook_process.py")
_ADVICE = "save the sheet as CSV"


def is_workbook(url: str) -> bool:
    with open_bytes(url) as file:
        return ending_of(url) in WORKBOOK_ENDINGS or file.read(4) in _STARTS


def read_sheets(
    url: str, sheet: str | None = None, rows: int = 0
) -> Iterator[tuple[str, int, list[str]]]:
    """The sheet, number and cells of each row: of one sheet, or of all that are not hidden."""
    with tempfile.NamedTemporaryFile() as copy, tempfile.TemporaryFile() as printed:
        _copy(url, copy)
        arguments = [copy.name, str(_MEMORY_BYTES), str(rows), *([sheet] if sheet else [])]
        if problem := _run(arguments, printed):
            raise InputError(f"{redact(url)} {problem}.")
        printed.seek(0)
        yield from map(json.loads, printed)


def _copy(url: str, copy: IO[bytes]) -> None:
    with open_bytes(url) as file:
        while copy.tell() <= _UNPACKED_BYTES and (block := file.read(1 << 20)):
            copy.write(block)
    size = copy.tell()
    copy.flush()
    # What is no sound zip is left to calamine, to read as .xls or to refuse.
    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError), zipfile.ZipFile(copy) as z:
        size = max(size, sum(member.file_size for member in z.infolist()))
    if size > _UNPACKED_BYTES:
        raise InputError(
            f"{redact(url)} unpacks to more than the limit of {_UNPACKED_BYTES:,} bytes; {_ADVICE}."
        )


def _run(arguments: list[str], printed: IO[bytes]) -> str | None:
    """What went wrong, if anything."""
    command = [sys.executable, "-P", str(_PROCESS), *arguments]
    try:
        done = subprocess.run(
            command, stdout=printed, stderr=subprocess.PIPE, timeout=_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        return f"takes more than the limit of {_SECONDS} seconds to read; {_ADVICE}"
    said = done.stderr.decode(errors="replace").strip()
    if done.returncode < 0 or "MemoryError" in said or "Cell limit exceeded" in said:
        return (
            f"needs more than the limit of {_MEMORY_BYTES:,} bytes of memory; "
            f"delete any stray cell far from the table, or {_ADVICE}"
        )
    reason = said.rpartition("\n")[2].rstrip(".")
    if done.returncode:
        return f"is damaged, locked by a password, or not a workbook: {reason}"
    return None
