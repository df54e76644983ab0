"""`exonym.score`: how well MT systems translate names."""

import logging
import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from exonym.api.arguments import Location, with_reading
from exonym.checking.parallel_files import (
    TextFile,
    blank_line_warnings,
    misaligned,
    refuse_swapped,
    script_warnings,
    step_warnings,
    tagging_warnings,
)
from exonym.checking.systems import ReferenceNames, system_figures
from exonym.config.plan import make_plan
from exonym.config.profile import load_settings
from exonym.corpus.cleaning import normalise
from exonym.engine.dask.cluster import usable_cores
from exonym.engine.local import local_run
from exonym.errors import InputError, redact
from exonym.flows.methods import unpublished_entries
from exonym.languages.codes import parse_language
from exonym.languages.language import load_language
from exonym.languages.pair import LanguagePair
from exonym.store.text import ENCODING_ADVICE, read_lines
from exonym.tasks.record import signature

_log = logging.getLogger(__name__)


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
    original, translation, *systems = _parallel_files(
        [os.fspath(source), os.fspath(reference), *urls], reading.encoding
    )
    refuse_swapped(original, translation, codes[0])
    warnings = [] if names else list(tagging_warnings(original, codes[0]))
    for file, other in ((translation, original), *((own, translation) for own in systems)):
        warnings += blank_line_warnings(file, original)
        warnings += script_warnings(file, load_language(codes[1]))
        warnings += step_warnings(file, other, misaligned(file, other, other is translation))
    for warning in dict.fromkeys(warnings):
        _log.warning("%s", warning)
    shared, cited = find_names(
        original.sentences, translation.sentences, codes, names, profile, overrides, cache, workers
    )
    if not shared.wanted:
        raise InputError(
            f"No name of {original.name} was found in {translation.name}, so there is nothing to "
            "score. The reference must translate the source, line by line."
        )
    return {
        "names": len(shared.wanted),
        "signature": cited,
        "systems": [
            {"file": name} | system_figures(shared.wanted, shared.judge(lines))
            for name, lines in systems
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
    pair = LanguagePair(*codes)
    with tempfile.TemporaryDirectory(prefix="exonym-") as scratch:
        (folder := Path(scratch, "text")).mkdir()
        # Named so, no language is taken for a kind of file, as Tabasaran (tab) might be.
        for code, lines in zip(codes, (sources, references), strict=True):
            path = folder / f"test.{pair}.{code}.txt"
            path.write_text("".join(f"{own}\n" for own in lines), "utf-8")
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
    return shared, f"{signature(plan)}|pair:{pair}|found:{shared.key()[:8]}"


def _parallel_files(urls: Sequence[str], encoding: str) -> list[TextFile]:
    """Empty lines at a file's end are an editor's, unless the source has text there."""
    files = [TextFile(redact(url), list(_lines(url, encoding))) for url in urls]
    source, originals = files[0]
    if not (size := max((n for n, line in enumerate(originals, 1) if line), default=0)):
        raise InputError(f"{source} holds no sentences.")
    for name, lines in files:
        if len(lines) < size or any(lines[len(originals) :]):
            raise InputError(
                f"{source} has {size:,} lines but {name} has {len(lines):,}; "
                "the files must be line-aligned."
            )
    return [TextFile(name, lines[:size]) for name, lines in files]


def _lines(url: str, encoding: str) -> Iterator[str]:
    for line in read_lines(url, encoding, ENCODING_ADVICE):
        yield line.strip(" \t\r\n") if normalise(line) else ""
