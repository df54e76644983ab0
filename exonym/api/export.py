"""`exonym.export`."""

import logging
import os
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TextIO, get_args

from exonym.api.arguments import Location, as_codes
from exonym.errors import InputError, suggest
from exonym.languages.codes import language_of, parse_language
from exonym.languages.pair import ENGLISH
from exonym.outputs import Format, glossaries, tagged_corpus, termbases
from exonym.outputs.current import Lexicon, current_lexicons
from exonym.outputs.results import languages_in, last_result, published_results
from exonym.outputs.selection import Filters, commonest_names, glossary_rows
from exonym.projection.labels import LEAST_CHANCE
from exonym.store.artifacts import Store
from exonym.store.files import absolute
from exonym.store.user_files import output_path, refuse_emptying, writing, writing_side_file
from exonym.text.case import fold_case

_WRITERS = {
    "xlent": glossaries.write_xlent,
    "glossary": glossaries.write_deepl,
    "csv": glossaries.write_csv,
    "xlsx": glossaries.write_xlsx,
    "jsonl": glossaries.write_jsonl,
    "tmx": termbases.write_tmx,
    "tbx": termbases.write_tbx,
}
_MULTILINGUAL: tuple[Format, ...] = ("csv", "xlsx", "jsonl", "tmx", "tbx")
# The formats that a suffix fits. It implies the first.
_SUFFIXES: dict[str, tuple[Format, ...]] = {
    **{f".{name}": (name,) for name in _MULTILINGUAL},
    ".tsv": ("glossary", "xlent", "conll"),
    ".conll": ("conll",),
}

_log = logging.getLogger(__name__)


def export(
    out: Location,
    output: Location,
    *,
    format: Format | None = None,
    language: str | Sequence[str] | None = None,
    from_language: str = "en",
    min_score: float | None = None,
    min_count: int = 0,
    types: str | Sequence[str] = (),
    no_copies: bool = False,
    seen_only: bool = False,
    top: int | None = None,
) -> dict[str, Any]:
    """Write the last result as corrected today, and return the `files`, `written` and `left_out`.

    `min_score` takes the place of the run's threshold, and may lie under it. `top` keeps that many
    names: the commonest of those that pass the other filters.
    """
    if top is not None and top < 1:
        raise InputError(f"--top counts names, so it must be 1 or more, not {top}.")
    path, store = output_path(output), Store(absolute(os.fspath(out)))
    format = _format_of(path, format)
    source, languages = _direction(store.out, from_language, as_codes(language or ()))
    if len(languages) > 1 and format not in _MULTILINGUAL:
        raise InputError(
            f"The format {format} holds one pair of languages; for several, choose from "
            f"{', '.join(_MULTILINGUAL)}."
        )
    if source != ENGLISH and format not in _WRITERS:
        raise InputError(f"The format {format} is the corpus as it was mined, and takes no --from.")
    lexicons = current_lexicons(store.out, [c for c in (source, *languages) if c != ENGLISH])
    known = {kind for lexicon in lexicons.values() for kind in lexicon.types}
    kinds = {kind for asked in as_codes(types) for kind in _types_called(asked.strip(), known)}
    filters = Filters(min_score, min_count, kinds, no_copies, seen_only)
    beside = {"conll": f"{path.stem}.en{path.suffix}", "pharaoh": f"{path.name}.tokens"}
    paths = [path, path.with_name(beside[format])] if format in beside else [path]
    inputs = _mined_files(store.out)
    with ExitStack() as stack:
        drafts = [stack.enter_context(writing(path, inputs))]
        if format in beside:
            drafts.append(stack.enter_context(writing_side_file(path, beside[format], inputs)))
        rows = glossary_rows(lexicons, source, languages, filters)
        if top:
            rows = commonest_names(rows, top, filters.left_out)
        if format in _WRITERS:
            has_senses = any(lexicon.has_senses for lexicon in lexicons.values())
            glossary = glossaries.Glossary(source, languages, rows, has_senses)
            _WRITERS[format](drafts[0], glossary)
            counts = glossary.counts + filters.left_out
        else:
            files = [stack.enter_context(glossaries.open_text(draft)) for draft in drafts]
            names = {row.source for row in rows} if top else None
            counts = _write_corpus(store, lexicons[languages[0]], format, filters, names, files)
        if not (written := counts.pop("written", 0)):
            refuse_emptying(path, drafts[0])
    return {"files": [str(own) for own in paths], "written": written, "left_out": dict(+counts)}


def _mined_files(out: str) -> list[str]:
    records = (last_result(out, code) or {} for code in languages_in(out))
    return [source["file"] for record in records for source in record.get("inputs", ())]


def _format_of(path: Path, asked: Format | None) -> Format:
    fitting = _SUFFIXES.get(path.suffix.lower())
    if asked is None:
        if not fitting:
            raise InputError(
                f"The name {path.name} does not tell the format; give --format, or end it in one "
                f"of {', '.join(_SUFFIXES)}."
            )
        return fitting[0]
    if asked not in get_args(Format):
        raise InputError(f"'{asked}' is no export format; {suggest(asked, get_args(Format))}")
    if fitting and asked not in fitting:
        _log.warning("%s is written as %s, though its suffix says %s.", path, asked, fitting[0])
    return asked


def _direction(out: str, source: str, targets: Sequence[str]) -> tuple[str, list[str]]:
    """The source language and the others. Where only one can be meant, it need not be named."""
    stored = languages_in(out)

    def language(code: str) -> str:
        if code in stored:
            return code
        return ENGLISH if language_of(code.strip()) == ENGLISH else parse_language(code)

    source, asked = language(source), [language(code) for code in targets]
    others = [code for code in dict.fromkeys(asked) if code != source]
    if asked and not others:
        raise InputError(f"The source is {source} too; give another --lang, or another --from.")
    if not asked:
        mined = published_results(out, []) if source == ENGLISH else ()
        others = list(mined) or [ENGLISH]
        if len(others) > 1:
            raise InputError(f"Choose one language or more with --lang: {', '.join(others)}.")
    return source, others


def _types_called(asked: str, known: set[str]) -> set[str]:
    if not (found := {kind for kind in known if fold_case(kind) == fold_case(asked)}):
        raise InputError(f"No name has the type '{asked}'; {suggest(asked, known)}")
    return found


def _write_corpus(
    store: Store,
    lexicon: Lexicon,
    format: Format,
    filters: Filters,
    names: set[str] | None,
    files: list[TextIO],
) -> Counter[str]:
    shards, types = lexicon.record["shards"], filters.types or lexicon.types
    if format == "pharaoh":
        return tagged_corpus.write_pharaoh(store, shards, files)
    allowed = filter(filters.allows, filters.entries(lexicon, "variants"))
    entries = (entry for entry in allowed if names is None or entry["source"] in names)
    forms = {(fold_case(e["source"]), v["text"]) for e in entries for v in e["variants"]}
    least = LEAST_CHANCE if lexicon.record["settings"]["tagger"].get("method") == "corpus" else 0
    return tagged_corpus.write_conll(
        store,
        shards,
        lambda row: row["type"] in types and row["confidence"] >= least,
        lambda row: (
            row["chance"] >= LEAST_CHANCE and (fold_case(row["source"]), row["target"]) in forms
        ),
        files,
    )
