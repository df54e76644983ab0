"""`exonym.score`: how well MT systems translate names."""

import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from exonym.api.arguments import Location, with_reading
from exonym.checking.systems import ReferenceNames, system_figures
from exonym.config.plan import make_plan
from exonym.config.profile import load_settings
from exonym.engine.dask.cluster import usable_cores
from exonym.engine.local import local_run
from exonym.errors import InputError, redact
from exonym.flows.methods import unpublished_entries
from exonym.languages.codes import parse_language
from exonym.languages.language import load_language
from exonym.store.keys import key_of
from exonym.store.text import ENCODING_ADVICE, read_lines
from exonym.tasks.record import signature


def score(
    source: Location,
    reference: Location,
    hypotheses: Location | Sequence[Location],
    *,
    language: str,
    source_language: str | None = None,
    names: Location | None = None,
    encoding: str | None = None,
    profile: Location = "default",
    overrides: Mapping[str, object] | None = None,
    cache: Location | None = None,
    workers: int | None = None,
) -> dict[str, Any]:
    """Find the names that the source and the reference share, and look for them in each system's.

    Returns the number of `names`, a `signature`, and the `systems` in the order given.
    """
    given = [hypotheses] if isinstance(hypotheses, str | os.PathLike) else hypotheses
    if not (urls := [os.fspath(own) for own in given]):
        raise InputError("Name the file of one system or more, after the reference.")
    overrides = with_reading(overrides, source=source_language, encoding=encoding)
    reading = load_settings(os.fspath(profile), overrides).corpus
    codes = reading.source, parse_language(language, reading.source)
    sources, references, *systems = _parallel_lines(
        [os.fspath(source), os.fspath(reference), *urls], reading.encoding
    )
    shared, cited = find_names(
        sources, references, codes, names, profile, overrides, cache, workers
    )
    if not shared.wanted:
        raise InputError(
            f"No name of {redact(os.fspath(source))} was found in {redact(os.fspath(reference))}; "
            "give the source first, then its reference, line by line."
        )
    return {
        "names": len(shared.wanted),
        "signature": cited,
        "systems": [
            {"file": redact(url)} | system_figures(shared.wanted, shared.judge(lines))
            for url, lines in zip(urls, systems, strict=True)
        ],
    }


def find_names(
    sources: Sequence[str],
    references: Sequence[str],
    codes: tuple[str, str],
    names: Location | None = None,
    profile: Location = "default",
    overrides: Mapping[str, object] | None = None,
    cache: Location | None = None,
    workers: int | None = None,
) -> tuple[ReferenceNames, str]:
    """The names, and a signature that is the same only where they are."""
    with tempfile.TemporaryDirectory(prefix="exonym-") as scratch:
        (folder := Path(scratch, "text")).mkdir()
        for code, lines in zip(codes, (sources, references), strict=True):
            (folder / f"test.{code}").write_text("".join(f"{own}\n" for own in lines), "utf-8")
        plan = make_plan(
            [str(folder)],
            codes[1:],
            os.fspath(cache or Path(scratch, "cache")),
            os.fspath(profile),
            {**(overrides or {}), "corpus.encoding": "utf-8"},
            names=None if names is None else os.fspath(names),
        )
        with local_run(plan, workers or usable_cores()) as run:
            (entries,) = unpublished_entries(run).values()
        languages = load_language(codes[0]), load_language(codes[1])
        shared = ReferenceNames(entries, sources, references, languages)
    found = key_of(list(map(list, shared.wanted)))[:8]
    return shared, f"{signature(plan)}|pair:{'-'.join(codes)}|found:{found}"


def _parallel_lines(urls: Sequence[str], encoding: str) -> list[list[str]]:
    """Empty lines at a file's end are an editor's, unless the source has text there."""
    files = [[own.strip() for own in read_lines(url, encoding, ENCODING_ADVICE)] for url in urls]
    if not (size := max((n for n, line in enumerate(files[0], 1) if line), default=0)):
        raise InputError(f"{redact(urls[0])} holds no sentences.")
    for url, lines in zip(urls, files, strict=True):
        if len(lines) < size or any(lines[len(files[0]) :]):
            raise InputError(
                f"{redact(urls[0])} has {size:,} lines but {redact(url)} has {len(lines):,}; "
                "the files must be line-aligned."
            )
    return [lines[:size] for lines in files]
