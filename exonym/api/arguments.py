"""How the public functions take files and languages."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from exonym.errors import InputError

if TYPE_CHECKING:
    from pandas import DataFrame

Location = str | os.PathLike[str]
"""A path, or a URL that fsspec opens."""
Corpora: TypeAlias = "Location | DataFrame | Sequence[Location | DataFrame]"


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


def check_page_name(output: Location | None) -> None:
    if output is not None and Path(output).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The report is a page, so {output} should end in .html.")


def with_reading(
    overrides: Mapping[str, object] | None,
    *,
    source: str | None = None,
    min_score: float | None = None,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
) -> dict[str, object]:
    """The overrides, and the arguments that are short for settings of `corpus`."""
    if not isinstance(columns, str | None):
        columns = [str(label) for label in columns]  # a DataFrame's may be numbers
    reading = {"source": source, "min_score": min_score, "columns": columns, "encoding": encoding}
    changes = {f"corpus.{key}": value for key, value in reading.items() if value is not None}
    return {**(overrides or {}), **changes}
