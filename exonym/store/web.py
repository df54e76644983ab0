"""Reading files from web servers, and saying why one cannot be had."""

import io
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from http.client import responses
from typing import IO, Any
from urllib.parse import quote

import fsspec

from exonym.errors import ExonymError, InputError, redact

# A large corpus may take hours to arrive, so only a silence counts as a failure.
SILENCE_SECONDS = 60
_BUSY = (408, 429)
_ADVICE = {
    401: "give the right user and password, or token, in the URL",
    403: "check the address, and that the URL's password or token gives access",
    407: "give the proxy's user and password in HTTPS_PROXY or HTTP_PROXY",
}
# What follows the first colon is a password, unless it is a port.
_PASSWORD = re.compile(r"(https?://[^/?#:@\[]*:)(?!\d+(?:[/?#]|$))([^@]*)(?=@)")


class Refused(InputError):
    """The server will not give this file."""


class Missing(Refused):
    """The server has no such file."""


def is_web(url: str) -> bool:
    return url.startswith(("http://", "https://"))


def escape_password(url: str) -> str:
    """A `/`, `?` or `#` in a password would otherwise end the host's name."""
    return _PASSWORD.sub(lambda found: found[1] + quote(found[2], safe="%"), url)


def client_options() -> dict[str, Any]:
    """Options for fsspec's HTTP file system. `trust_env` honours the proxy variables."""
    from aiohttp import ClientTimeout

    timeout = ClientTimeout(total=None, sock_connect=SILENCE_SECONDS, sock_read=SILENCE_SECONDS)
    return {"client_kwargs": {"timeout": timeout, "trust_env": True}}


def open_web(url: str) -> IO[bytes]:
    """A stream that only reads forwards. A failure that may pass is no `InputError`."""
    return open_versioned(url)[0]


def open_versioned(url: str) -> tuple[IO[bytes], str | None]:
    """The stream, and a mark that changes when the file does, if the server gives one."""
    filesystem = fsspec.filesystem("http", **client_options())
    with _explained(url):
        # Given a size, fsspec does not ask for one, which would hide the server's status.
        file = filesystem.open(escape_password(url), block_size=0, size=-1, raise_for_status=True)
    return io.BufferedReader(_Answer(url, file)), _version(file.r.headers)


def _version(headers: Mapping[str, str]) -> str | None:
    tag, modified = headers.get("ETag"), headers.get("Last-Modified")
    is_settled = False
    with suppress(ValueError, TypeError):  # a file can change twice within its time stamp's second
        age = parsedate_to_datetime(headers.get("Date", "")) - parsedate_to_datetime(modified or "")
        is_settled = age.total_seconds() > 1
    return f"{tag} {modified} {headers.get('Content-Length')}" if tag or is_settled else None


@contextmanager
def fetching(url: str) -> Iterator[IO[bytes]]:
    with without_retry(), open_web(url) as file:
        yield file


@contextmanager
def without_retry() -> Iterator[None]:
    """For the time before a run, when nothing is tried again."""
    try:
        yield
    except InputError:
        raise
    except ExonymError as error:
        raise InputError(str(error)) from None


def refusal(url: str) -> Refused | None:
    """Why the server will not give a file, or None if it will."""
    try:
        with fetching(url):
            return None
    except Refused as error:
        return error


class _Answer(io.RawIOBase):
    def __init__(self, url: str, file: IO[bytes]) -> None:
        self._url, self._file = url, file

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _explained(self._url):
            block = self._file.read(len(buffer))
        buffer[: len(block)] = block
        return len(block)

    def close(self) -> None:
        self._file.close()
        super().close()


@contextmanager
def _explained(url: str) -> Iterator[None]:
    """aiohttp's own messages quote the URL, or parts of it, so none is passed on."""
    import aiohttp

    reasons: dict[Any, str] = {
        (TimeoutError, fsspec.FSTimeoutError): f"no answer for {SILENCE_SECONDS} seconds",
        aiohttp.ClientProxyConnectionError: "the proxy cannot be reached",
        aiohttp.ClientSSLError: "the server's TLS or certificate is not trusted",
        aiohttp.ClientConnectorError: "the server cannot be reached",
        aiohttp.TooManyRedirects: "the server redirects without end",
        aiohttp.ClientResponseError: "the answer is not HTTP",
    }
    try:
        yield
    except ValueError:
        raise InputError(
            f"{redact(url)} is not a valid address; percent-encode any password in it."
        ) from None
    except (aiohttp.ClientError, OSError, fsspec.FSTimeoutError) as error:
        if isinstance(error, aiohttp.ClientResponseError) and error.status >= 400:
            raise _status_error(url, error.status) from None
        known = (why for kind, why in reasons.items() if isinstance(error, kind))
        reason = next(known, "the answer was cut short")
        raise ExonymError(f"{redact(url)} could not be fetched: {reason}.") from None


def _status_error(url: str, status: int) -> ExonymError:
    answer = f"{status} {responses.get(status, 'Error')}"
    if status in (404, 410):
        return Missing(f"{redact(url)} does not exist ({answer}).")
    if status >= 500 or status in _BUSY:
        return ExonymError(f"{redact(url)} could not be fetched ({answer}); try again later.")
    return Refused(
        f"{redact(url)} was refused ({answer}); {_ADVICE.get(status, 'check the address')}."
    )
