"""The errors that Exonym raises on purpose."""

import difflib
import re
from collections.abc import Iterable


class ExonymError(Exception):
    """A failure whose message is written for the user."""


class InputError(ExonymError):
    """Bad input or usage. Trying again cannot help."""


class Stopped(ExonymError):
    """The run was told to stop."""

    def __init__(self, message: str = "The run was stopped.") -> None:
        super().__init__(message)


def describe(error: BaseException) -> str:
    """An error on one line."""
    text = " ".join(str(error).split())
    return shown(text if isinstance(error, ExonymError) else f"{type(error).__name__}: {text}")


def shown(text: str) -> str:
    """Text without the passwords and query strings of its URLs, fit for a log."""
    return re.sub(r"(://[^\s?]*)\?[^\s'\"]*", r"\1", re.sub(r"://[^/\s@]*:[^/\s]*@", "://", text))


def suggest(word: str, choices: Iterable[str]) -> str:
    """Name the nearest choice, or list them all when none is near."""
    known = sorted(choices)
    if nearest := difflib.get_close_matches(word, known, n=1):
        return f"did you mean '{nearest[0]}'?"
    return f"choose from {', '.join(known)}."
