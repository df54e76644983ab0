"""How the public functions take files and languages."""

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from exonym.errors import InputError

if TYPE_CHECKING:
    from pandas import DataFrame

Location = str | os.PathLike[str]
"""A path, or a URL that fsspec opens."""
Corpora: TypeAlias = "Location | DataFrame | Sequence[Location | DataFrame]"


def as_locations(given: Location | Sequence[Location]) -> list[str]:
    return [os.fspath(x) for x in ([given] if isinstance(given, str | os.PathLike) else given)]


def as_corpora(given: Corpora, out: Location) -> list[str]:
    """Locations. A DataFrame is saved among the downloads of `out`, and read as that file."""
    locations = []
    # By its columns, a DataFrame is told from a list without loading pandas.
    if not isinstance(given, Iterable) or isinstance(given, str) or hasattr(given, "columns"):
        corpora: Iterable[object] = [given]
    else:
        corpora = given
    for corpus in corpora:
        if isinstance(corpus, str | os.PathLike):
            locations.append(os.fspath(corpus))
            continue
        from pandas import DataFrame

        from exonym.corpus.frames import save_frame
        from exonym.outputs.results import check_writable
        from exonym.store.files import absolute

        if not isinstance(corpus, DataFrame):
            kind = type(corpus).__name__
            raise InputError(f"A corpus is a path, a URL or a pandas DataFrame, not a {kind}.")
        check_writable(folder := absolute(os.fspath(out)))
        locations.append(save_frame(corpus, f"{folder}/downloads"))
    return locations


def as_codes(given: str | Sequence[str]) -> list[str]:
    return given.split(",") if isinstance(given, str) else list(given)
