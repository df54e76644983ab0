"""The errors that Exonym raises on purpose."""

import difflib
import re
from collections.abc import Iterable

# A password may be typed unescaped, so where a URL can be read in two ways, more is hidden.
_CREDENTIALS = re.compile(
    r"""(?<!zip)(?<!tar)(?<!file)://(?:
        [^\s/?:\[]*:(?!:)(?:                            # a user, and a password that
            (?![\d\s])[^@\n]*@                          # holds anything,
          | (?!\d+[/?])[^\s@]*@                         # or starts with a digit,
          | \d+(?:/[^\s?]*|\?[^\s/]*)@(?=[^\s/?]+/)     # or could be a port,
        )(?:[^\s?]*@(?=[^\s/?]+/)|[^\s/]*@(?=[^\s/?]+/)|[^\s/?]*@)?  # and may hold more @
      | [^\s/?]*@                                       # a token
    )""",
    re.VERBOSE,
)
_QUERY = re.compile(r"""(://[^\s?]*|://[^\n?]*(?=\?\S+=))\?(?:[^\s'"]|['"](?=[\w&=%]))*""")

# A token that holds a `/` or `?` reads as a host and a path. It shows by a host that is none,
# or by a real host after the @.
_UNCLEAR_TOKEN = re.compile(
    r"""(?:(?<=http)|(?<=https)|(?<=ftp))://(?:
        (?!localhost/)[^\s/?.:@\[]*[/?][^\s@]*@(?=[^\s/?@]+/)
      | [^\s/?:@]*/[^\s?@]*@(?=(?:[\w.-]+\.[a-z]{2,}|(?:\d+\.){3}\d+|[\w.-]+(?=:))(?::\d+)?/)
    )""",
    re.VERBOSE,
)
# Matches the text that `redact` changes. It has no flags, so that a JSON schema can hold it.
CREDENTIAL_PATTERN = "|".join(
    re.sub(r"#.*|\s", "", each.pattern) for each in (_CREDENTIALS, _UNCLEAR_TOKEN, _QUERY)
)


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
    return redact(text if isinstance(error, ExonymError) else f"{type(error).__name__}: {text}")


def redact(text: str) -> str:
    """Text without the users, passwords, tokens and query strings of its URLs, fit for a log."""
    return _QUERY.sub(r"\1", _UNCLEAR_TOKEN.sub("://", _CREDENTIALS.sub("://", text)))


def refuse_unclear_token(url: str) -> None:
    """The first part of such a token would be looked up as a host, and the rest sent to it."""
    if _UNCLEAR_TOKEN.search(url):
        raise InputError(
            f"{redact(url)} seems to have a token with / or ? in it; write those as %2F and %3F. "
            "If the @ is a part of the path, write it as %40."
        )


def without_password(url: str) -> str:
    """A URL fit to be hashed: a password can be guessed from a hash, and names no other file."""
    return re.sub(r"(://[^/?:]*):[^/?]*@", r"\1@", url)


def suggest(word: str, choices: Iterable[str]) -> str:
    """Name the nearest choice, or list them all when none is near."""
    known = sorted(choices)
    if nearest := difflib.get_close_matches(word, known, n=1):
        return f"did you mean '{nearest[0]}'?"
    return f"choose from {', '.join(known)}."
