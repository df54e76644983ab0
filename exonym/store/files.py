"""Opening and writing files on any fsspec file system."""

import io
import re
import shutil
import uuid
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

import fsspec
from fsspec.implementations.local import LocalFileSystem

from exonym.errors import InputError, redact, refuse_unclear_token
from exonym.store.hub import check_repository
from exonym.store.s3 import denial, despite_conflicts, is_s3, s3_options
from exonym.store.web import client_options, escape_password, is_web, open_web, refusal

_ONE_REQUEST_BYTES = 16 << 20
_SHORT_TAR = {"tgz": "gz", "tbz": "bz2", "tbz2": "bz2", "txz": "xz", "tzst": "zst"}
_DRAFT = re.compile(r"(^|/)\.[0-9a-f]{32}\.draft$")
_S3_CREDENTIALS = re.compile(r"s3a?://(?!arn:)[^/]*(@|:.*@)")


def locate(url: str) -> tuple[Any, str]:
    """The file system of a path or URL, and the path within it."""
    if _S3_CREDENTIALS.search(url):  # s3fs would take them for a bucket, and quote them
        raise InputError(
            f"{redact(url)} cannot take credentials in its URL; set AWS_ACCESS_KEY_ID and "
            "AWS_SECRET_ACCESS_KEY."
        )
    refuse_unclear_token(url)
    url = escape_password(url)
    protocol = url.split("::")[-1].partition("://")[0]
    options = {}
    if protocol in ("http", "https"):
        options[protocol] = client_options()
    try:
        if is_s3(url):
            options[protocol] = s3_options()
        if member := re.fullmatch("zip://(.*?)::(/.*)", url):
            state = Path(member[2]).stat()
            return _open_zip(member[2], state.st_mtime_ns, state.st_size), member[1]
        filesystem, path = fsspec.core.url_to_fs(url, **options)
    except ImportError as error:
        hint = "Install it with: pip install '.[s3]'" if is_s3(url) else str(error)
        raise InputError(f"{redact(url)} needs a package that is missing. {hint}") from None
    except ValueError as error:
        # The library's message may quote a part of a password.
        reason = error if redact(url) == url else "it is not a valid address"
        raise InputError(f"{redact(url)} cannot be opened: {reason}.") from None
    except FileNotFoundError:  # an archive is opened at once
        outer = url.split("::")[-1]
        refused = refusal(outer) if is_web(outer) else None
        raise refused or InputError(f"{redact(outer)} does not exist.") from None
    if url.startswith("hf://"):
        check_repository(filesystem, path)
    return filesystem, path


@lru_cache(maxsize=4)
def _open_zip(path: str, *_state: int) -> Any:
    """Reading a zip's index anew for each member would take time in the square of their number."""
    return fsspec.filesystem("zip", fo=fsspec.core.OpenFile(LocalFileSystem(), path))


def exists(url: str) -> bool:
    filesystem, path = locate(url)
    return bool(filesystem.exists(path))


def is_local(url: str) -> bool:
    return isinstance(locate(url.split("::")[-1])[0], LocalFileSystem)


def without_compression(name: str) -> str:
    return re.sub(r"\.(gz|xz|bz2|zst)$", "", name, flags=re.IGNORECASE)


def absolute(url: str) -> str:
    if "://" not in url:
        return str(Path(url).expanduser().absolute())
    refuse_unclear_token(url)
    url = escape_password(url)
    return url if "?" in url else url.rstrip("/")


def file_name(url: str) -> str:
    return redact(escape_password(url).split("::")[0]).rsplit("/", 1)[-1]


def open_raw(url: str) -> IO[bytes]:
    if is_web(url):
        return open_web(url)
    filesystem, path = locate(url)
    try:
        file: IO[bytes] = filesystem.open(path, "rb")
        if "::" in url:  # a zip closes when nothing refers to it
            setattr(file, "archive", filesystem)  # noqa: B010
    except FileNotFoundError:
        raise InputError(f"{redact(url)} does not exist.") from None
    except (PermissionError, IsADirectoryError, NotADirectoryError) as error:
        if is_s3(url):
            raise denial(url) from None
        reason = redact(str(error.strerror or error))
        raise InputError(f"{redact(url)} cannot be read: {reason}.") from None
    except io.UnsupportedOperation:
        raise InputError(f"{redact(url)} is a pipe; save it as a file, and name that.") from None
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError):  # a member's own header
        raise InputError(f"{redact(url)} is damaged or cut short.") from None
    return file


@contextmanager
def open_bytes(url: str) -> Iterator[IO[bytes]]:
    """A file's bytes, uncompressed as its name says."""
    ending = Path(file_name(url)).suffix[1:].lower()
    compression = fsspec.utils.infer_compression(f"file.{_SHORT_TAR.get(ending, ending)}")
    unpack = fsspec.compression.compr[compression]
    with open_raw(url) as file:
        try:
            yield unpack(io.BufferedReader(_Stream(file), 1 << 18), mode="r")
        except Exception as error:
            if _is_damage(error):
                raise InputError(f"{redact(url)} is damaged or cut short: {error}.") from None
            raise


class _Stream(io.RawIOBase):
    """Only reads forwards, which is all that a web server may allow."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self._file.read(len(buffer))
        buffer[: len(block)] = block
        return len(block)


def _is_damage(error: Exception) -> bool:
    kinds = ("EOFError", "BadGzipFile", "LZMAError", "ZstdError", "BadZipFile")
    broken_bz2 = isinstance(error, OSError) and "Invalid data stream" in str(error)
    return type(error).__name__ in kinds or type(error).__module__ == "zlib" or broken_bz2


def replace_file(url: str, source: IO[bytes]) -> None:
    """Write a file so that a reader sees the old one or the new one, never a part."""
    filesystem, path = locate(url)
    if not isinstance(filesystem, LocalFileSystem):
        # An object appears only when its upload is complete.
        if len(start := source.read(_ONE_REQUEST_BYTES)) < _ONE_REQUEST_BYTES:
            despite_conflicts(lambda: filesystem.pipe_file(path, start))
            return
        upload = filesystem.open(path, "wb", autocommit=False)
        try:
            with upload:
                upload.write(start)
                shutil.copyfileobj(source, upload)
            upload.commit()
        except BaseException:
            with suppress(Exception):  # S3 keeps the parts, unseen and billed, until told not to
                upload.discard()
            raise
        return
    with local_draft(Path(path)) as draft:
        with draft.open("wb") as file:
            shutil.copyfileobj(source, file)
        draft.replace(path)


def is_draft(path: str) -> bool:
    return bool(_DRAFT.search(path))


@contextmanager
def local_draft(path: Path) -> Iterator[Path]:
    """A passing name beside `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)
