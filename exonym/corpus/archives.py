"""The files in a zip or tar archive. No member is ever written out under its own name."""

import re
import shutil
import stat
import tarfile
import tempfile
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any

from exonym.errors import InputError, redact, without_password
from exonym.store.copies import reuse_copy, save_copy
from exonym.store.files import file_name, locate, open_bytes, open_raw
from exonym.store.fingerprints import fingerprint_key
from exonym.store.keys import key_of

# Each limit is for an archive together with those inside it.
MAX_MEMBERS = 50_000
MAX_NESTING = 3
MAX_BYTES = 500 * 10**9
# Text packs to about a third and XML to a twentieth, so no corpus comes near this ratio.
MAX_RATIO, ANY_RATIO_BYTES = 100, 500 * 10**6
_MAX_HEADER_BYTES = 10**6  # tarfile holds a header in memory
_ARCHIVE = re.compile(r"\.(zip|tar(\.(gz|bz2|xz|zst))?|tgz|tbz2?|txz|tzst)$", re.I)
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)


class _PastLimit(InputError):
    """The whole archive is refused, however deep the cause lies."""


def is_archive(url: str) -> bool:
    return bool(_ARCHIVE.search(file_name(url)))


def list_archive(url: str, downloads: str) -> tuple[list[str], list[str]]:
    """A URL for each file, and why the other members are passed over."""
    filesystem, path = locate(url)
    allowed = min(MAX_BYTES, max(ANY_RATIO_BYTES, MAX_RATIO * filesystem.size(path)))
    listing = _Listing(url, downloads, allowed)
    return list(listing.files(url, 1)), listing.skipped


@dataclass
class _Listing:
    outermost: str
    downloads: str
    allowed_bytes: int
    size: int = 0
    members: int = 0
    skipped: list[str] = field(default_factory=list)

    def files(self, url: str, depth: int) -> Iterator[str]:
        if depth > MAX_NESTING:
            raise self._past(f"{MAX_NESTING} archives, one inside another")
        try:
            packed = self._as_zip(url)
            members = locate(f"zip://::{packed}")[0].zip.infolist()
        except (zipfile.BadZipFile, tarfile.TarError, RecursionError, ValueError):
            raise InputError(f"{redact(url)} is damaged or cut short.") from None
        except (NotImplementedError, OSError) as error:
            raise InputError(f"{redact(url)} cannot be unpacked: {redact(str(error))}.") from None
        self.size += sum(member.file_size for member in members)
        self.members += len(members)
        self._check(self.size, self.members)
        for name, member in sorted(
            {m.filename: m for m in members if m.filename[-1:] not in "/"}.items()
        ):
            inner = f"zip://{name}::{packed}"
            if reason := _unreadable(member):
                self.skipped.append(f"{name} in {redact(url)} {reason}.")
            elif not is_archive(inner) or file_name(inner).startswith("."):
                yield inner
            else:
                try:
                    yield from self.files(inner, depth + 1)
                except _PastLimit:
                    raise
                except InputError as error:
                    self.skipped.append(str(error))

    def _as_zip(self, url: str) -> str:
        """A tar has no index, and a zip inside another is slow to seek in, so each is copied."""
        name = file_name(url)
        is_zip = name.lower().endswith(".zip")
        if is_zip and "::" not in url:
            return url
        state = fingerprint_key(url)
        key = key_of(without_password(url), state)[:12]
        copy = f"{self.downloads}/{key}/{name}{'' if is_zip else '.zip'}"
        if state and reuse_copy(copy, url):
            return copy
        with open_raw(url) if is_zip else tempfile.TemporaryFile() as source:
            if not is_zip:
                self._repack(url, source)
                source.seek(0)
            save_copy(copy, source, url)
        return copy

    def _repack(self, url: str, target: IO[bytes]) -> None:
        size, members = self.size, self.members
        with (
            open_bytes(url) as raw,
            zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed,
            warnings.catch_warnings(action="ignore"),  # of a name that comes twice; the last counts
        ):
            stream: Any = _Rationed(raw, self._past(f"{_MAX_HEADER_BYTES:,} bytes in a header"))
            with tarfile.open(fileobj=stream, mode="r|", encoding="utf-8", errors="replace") as tar:
                for member in tar:
                    size, members = size + max(member.size, 0), members + 1
                    self._check(size, members)
                    stream.left = member.size + _MAX_HEADER_BYTES
                    _copy_member(tar, member, packed)
                # tarfile takes a broken header for the end, which is really two empty blocks.
                if tar.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
                    raise tarfile.ReadError
            raw.read(_MAX_HEADER_BYTES)  # the checksum of the compression comes last

    def _check(self, size: int, members: int) -> None:
        if members > MAX_MEMBERS:
            raise self._past(f"{MAX_MEMBERS:,} members")
        if size > self.allowed_bytes:
            raise self._past(f"{self.allowed_bytes:,} unpacked bytes for an archive of its size")

    def _past(self, limit: str) -> _PastLimit:
        return _PastLimit(
            f"{redact(self.outermost)} is past the limit of {limit}; if you trust it, unpack it "
            "and name the folder."
        )


@dataclass
class _Rationed:
    """A stream that gives only so many bytes."""

    file: IO[bytes]
    refusal: Exception
    left: int = _MAX_HEADER_BYTES

    def read(self, size: int) -> bytes:
        if self.left < 0:
            raise self.refusal
        self.left -= size
        return self.file.read(size)


def _copy_member(tar: tarfile.TarFile, member: tarfile.TarInfo, packed: zipfile.ZipFile) -> None:
    name = member.name.removeprefix("./") or "."
    if member.isfile() and (source := tar.extractfile(member)):
        with packed.open(name, "w", force_zip64=True) as file:
            shutil.copyfileobj(source, file)
    else:  # kept without content, so that it is counted and reported on every run
        entry = zipfile.ZipInfo(f"{name}/" if member.isdir() else name)
        entry.external_attr = stat.S_IFLNK << 16
        packed.writestr(entry, b"")


def _unreadable(member: zipfile.ZipInfo) -> str | None:
    if re.search(r"^[/\\]|(^|[/\\])\.\.([/\\]|$)", member.filename):
        return "has a path that leads outside the archive"
    if re.search(r"::|:/|\?|\n|:$", member.filename):
        return "has a name that cannot be part of a URL; unpack the archive"
    if stat.S_ISLNK(member.external_attr >> 16):
        return "is a link or a device, and not a file"
    if member.header_offset < 0:
        return "is damaged"
    if member.flag_bits & 1:
        return "needs a password; unpack the archive"
    if member.compress_type not in _METHODS:
        return "is packed by a method that Python lacks; unpack the archive"
    return None
