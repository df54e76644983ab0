"""How the public functions take files and languages."""

import os
from collections.abc import Sequence

Location = str | os.PathLike[str]
"""A path, or a URL that fsspec opens."""


def as_locations(given: Location | Sequence[Location]) -> list[str]:
    return [os.fspath(x) for x in ([given] if isinstance(given, str | os.PathLike) else given)]


def as_codes(given: str | Sequence[str]) -> list[str]:
    return given.split(",") if isinstance(given, str) else list(given)
