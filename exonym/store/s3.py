"""What S3 needs beyond fsspec: working without keys, retrying conflicts, and plain errors."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from exonym.errors import InputError, redact

_PROTOCOLS = ("s3", "s3a")
_CONFLICT_SECONDS = (0.1, 0.3, 1, 3)
_KEY_SEARCH_SECONDS = 300  # a machine's role may be out of reach for a moment


def is_s3(url: str) -> bool:
    return url.split("::")[-1].partition("://")[0] in _PROTOCOLS


def s3_options() -> dict[str, Any]:
    # Other processes write to the same bucket, so a remembered listing would be stale.
    return {"use_listings_cache": False} | ({} if _has_keys() else {"anon": True})


def _has_keys() -> bool:
    variables = frozenset(item for item in os.environ.items() if item[0].startswith("AWS_"))
    return _finds_keys(variables, time.monotonic() // _KEY_SEARCH_SECONDS)


@lru_cache(maxsize=1)
def _finds_keys(*_state: object) -> bool:
    import fsspec
    from botocore.exceptions import BotoCoreError
    from botocore.session import Session

    if fsspec.config.conf.get("s3", {}).keys() & {"key", "username", "profile", "anon"}:
        return True  # fsspec's own settings decide
    try:
        return Session().get_credentials() is not None
    except BotoCoreError as error:
        raise InputError(f"The S3 keys cannot be used: {str(error).rstrip('.')}.") from None


def denial(url: str) -> InputError:
    advice = (
        "check that your keys give access to it"
        if _has_keys()
        else "it is not public, so set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"
    )
    return InputError(f"{redact(url)} was refused; {advice}.")


@contextmanager
def explaining_s3(url: str) -> Iterator[None]:
    """For the time before a run, when nothing is tried again. Other URLs pass through."""
    try:
        yield
    except Exception as error:
        if is_s3(url) and isinstance(error, PermissionError):
            raise denial(url) from None
        if type(error).__module__ == "botocore.exceptions":
            reason = str(error).rstrip(".")
            raise InputError(f"{redact(url)} cannot be reached: {redact(reason)}.") from None
        raise


def despite_conflicts(write: Callable[[], object]) -> None:
    """S3 answers 409 while another write to the same key is under way."""
    for seconds in _CONFLICT_SECONDS:
        try:
            write()
            return
        except OSError as error:
            answer = getattr(error.__cause__, "response", None)
            if not isinstance(answer, dict) or _status(answer) != 409:
                raise
        time.sleep(seconds)
    write()


def _status(answer: dict[str, Any]) -> object:
    return answer.get("ResponseMetadata", {}).get("HTTPStatusCode")
