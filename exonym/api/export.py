"""`exonym.export`."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, get_args

from exonym.api.arguments import Location, as_codes
from exonym.errors import InputError, suggest
from exonym.lexicon.entries import Entry
from exonym.outputs import Format, glossaries, tagged_corpus
from exonym.outputs.lexicon import COLUMNS, reading_lexicon
from exonym.outputs.results import published_results
from exonym.projection.labels import LEAST_CHANCE
from exonym.store.artifacts import Store
from exonym.store.files import absolute, writing
from exonym.text.case import fold_case


def export(
    out: Location,
    output: Location,
    *,
    format: Format,
    language: str | None = None,
    min_score: float | None = None,
    min_count: int = 0,
    types: str | Sequence[str] = (),
) -> dict[str, Any]:
    """Write one language's last result, and return the `files`, `written` and `left_out`.

    `min_score` takes the place of the run's threshold, and may lie under it.
    """
    if format not in get_args(Format):
        raise InputError(f"'{format}' is no export format; {suggest(format, get_args(Format))}")
    store = Store(absolute(os.fspath(out)))
    results = published_results(store.out, [language] if language else [])
    if len(results) > 1:
        raise InputError(f"Choose one language with --lang: {', '.join(results)}.")
    ((code, (folder, record)),) = results.items()
    known = {*record["settings"]["tagger"]["types"].values(), "MISC"} - {""}
    known.update((record.get("listed") or {}).get("types", ()))
    kinds = {kind for asked in as_codes(types) for kind in _types_called(asked.strip(), known)}

    def chosen(*more: str) -> Iterator[Entry]:
        with reading_lexicon(folder) as parquet:
            for batch in parquet.iter_batches(
                5000, use_threads=False, columns=[*COLUMNS, "kept", "corrected", *more]
            ):
                for entry in batch.to_pylist():
                    by_score = min_score is not None and not entry["corrected"]
                    is_sure = entry["score"] >= min_score if by_score else entry["kept"]
                    if (
                        is_sure
                        and entry["count"] >= min_count
                        and entry["type"] in (kinds or [entry["type"]])
                    ):
                        yield entry

    path = Path(output)
    beside = {"conll": f"{path.stem}.en{path.suffix}", "pharaoh": f"{path.name}.tokens"}
    paths = [path, path.with_name(beside[format])] if format in beside else [path]
    with ExitStack() as stack:
        drafts = [stack.enter_context(writing(own)) for own in paths]
        files = [stack.enter_context(d.open("w", encoding="utf-8", newline="")) for d in drafts]
        counts: Counter[str] = Counter()
        if format == "conll":
            forms = {
                (fold_case(e["source"]), v["text"])
                for e in chosen("variants")
                for v in e["variants"]
            }
            is_decided = record["settings"]["tagger"].get("method") == "corpus"
            least = LEAST_CHANCE if is_decided else 0
            counts = tagged_corpus.write_conll(
                store,
                record["shards"],
                lambda row: row["type"] in (kinds or known) and row["confidence"] >= least,
                lambda row: (
                    row["chance"] >= LEAST_CHANCE
                    and (fold_case(row["source"]), row["target"]) in forms
                ),
                list(files),
            )
        elif format == "pharaoh":
            counts = tagged_corpus.write_pharaoh(store, record["shards"], list(files))
        else:
            getattr(glossaries, f"write_{format}")(files[0], chosen(), code, counts)
    written = counts.pop("written", 0)
    return {"files": [str(own) for own in paths], "written": written, "left_out": dict(+counts)}


def _types_called(asked: str, known: set[str]) -> set[str]:
    if not (found := {kind for kind in known if fold_case(kind) == fold_case(asked)}):
        raise InputError(f"No name has the type '{asked}'; {suggest(asked, known)}")
    return found
