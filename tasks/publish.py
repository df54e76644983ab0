"""Publish: the partitions become the files that users open."""

import heapq
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from exonym.engine.stage import Stage
from exonym.lexicon.correcting import correct, correction_warnings, names_in
from exonym.lexicon.corrections import Correction, misplaced_corrections
from exonym.lexicon.entries import Entry, entry_order
from exonym.outputs.lexicon import write_lexicon
from exonym.outputs.results import result_folder
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.language import LanguageRun


def final_entries(
    store: Store, entries: list[Blob], threshold: float, corrections: list[Correction]
) -> Iterator[Entry]:
    """All partitions in order. The threshold is applied this late so that changing it is cheap."""
    merged = heapq.merge(*map(store.rows, entries), key=entry_order)
    kept, under = {"kept": True, "reason": ""}, {"kept": False}
    return correct((e | (kept if e["score"] >= threshold else under) for e in merged), corrections)


def _publish(
    store: Store, entries: list[Blob], threshold: float, corrections: list[Correction]
) -> Artifact:
    names = names_in(corrections)
    matched: list[list[str]] = []

    def noting_matches() -> Iterator[Entry]:
        for entry in final_entries(store, entries, threshold, []):
            if entry["source"] in names:
                matched.append([entry["source"], entry["target"]])
            yield entry

    with tempfile.TemporaryDirectory(prefix="exonym-") as folder:
        paths = [
            Path(folder, name) for name in ("lexicon.tsv", "lexicon.parquet", "lookup.parquet")
        ]
        counts = write_lexicon(correct(noting_matches(), corrections), *paths)
        files = {path.name: store.put_file(path) for path in paths}
        return Artifact(files, counts | {"matched": matched})


PUBLISH = Stage("publish", 7, _publish)


def choices(language: LanguageRun) -> dict[str, Any]:
    """The inputs of `final_entries` that the user sets."""
    corrections = language.plan.corrections.get(language.code, [])
    return {"threshold": language.settings.lexicon.threshold, "corrections": corrections}


def publish(language: LanguageRun, entries: list[Blob]) -> Artifact:
    return language.runner.run(PUBLISH, entries=entries, **choices(language))


def unmatched_corrections(language: LanguageRun, published: Artifact) -> list[str]:
    types = {*language.settings.tagger.types.values(), *language.plan.names.values()} - {""}
    matched = {(source, target) for source, target in published.facts["matched"]}
    out = language.plan.store.out
    misplaced = language.runner.with_retries(
        misplaced_corrections, out, result_folder(out, language.pair)
    )
    return correction_warnings(choices(language)["corrections"], matched, types) + misplaced
