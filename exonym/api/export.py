"""`exonym.export`."""

import logging
import os
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, get_args

from exonym.api.arguments import Location, as_codes
from exonym.errors import InputError, redact, suggest
from exonym.languages.codes import parse_code
from exonym.outputs import Format, glossaries, tagged_corpus, termbases
from exonym.outputs.glossaries import Glossary
from exonym.outputs.merging import distinct_results, merged_lexicons, parts_of
from exonym.outputs.results import last_result, pairs_in, source_in
from exonym.outputs.selection import Filters, commonest_names, glossary_rows
from exonym.store.files import absolute
from exonym.store.user_files import (
    is_stream,
    output_path,
    refuse_emptying,
    writing,
    writing_side_file,
)
from exonym.text.case import fold_case

_WRITERS = {
    "xlent": glossaries.write_xlent,
    "glossary": glossaries.write_deepl,
    "csv": glossaries.write_csv,
    "xlsx": glossaries.write_xlsx,
    "jsonl": glossaries.write_jsonl,
    "parquet": glossaries.write_parquet,
    "tmx": termbases.write_tmx,
    "tbx": termbases.write_tbx,
}
_TABLES: tuple[Format, ...] = ("csv", "xlsx", "jsonl", "parquet")
_MULTILINGUAL: tuple[Format, ...] = (*_TABLES, "tmx", "tbx")
# The formats that a suffix fits. It implies the first.
_SUFFIXES: dict[str, tuple[Format, ...]] = {
    **{f".{name}": (name,) for name in _MULTILINGUAL},
    ".jsonl": ("jsonl", "sentences"),
    ".parquet": ("parquet", "sentences"),
    ".tsv": ("glossary", "xlent", "conll"),
    ".conll": ("conll",),
}

_log = logging.getLogger(__name__)


def export(
    out: Location | Sequence[Location],
    output: Location,
    *,
    format: Format | None = None,
    language: str | Sequence[str] | None = None,
    source: str | None = None,
    from_language: str | None = None,
    min_score: float | None = None,
    min_count: int = 0,
    types: str | Sequence[str] = (),
    no_copies: bool = False,
    seen_only: bool = False,
    new_only: bool = False,
    names_only: bool = False,
    top: int | None = None,
    keep_unsure: bool = False,
) -> dict[str, Any]:
    """Write the last result as corrected today, and return the `files`, `written` and `left_out`.

    Several folders are merged. `source` is the language that was mined from, and `from_language`
    the one that the glossary starts from. `min_score` takes the place of the run's threshold, and
    may lie under it. `top` keeps the commonest of the names that pass the other filters.
    `keep_unsure` also writes the sentence pairs that are not safe to train on.
    """
    if top is not None and top < 1:
        raise InputError(f"--top counts names, so it must be 1 or more, not {top}.")
    given = [out] if isinstance(out, str | os.PathLike) else out
    if not (outs := list(dict.fromkeys(absolute(os.fspath(own)) for own in given))):
        raise InputError("Name the folder that was mined into.")
    format = _format_of(path := output_path(output), format)
    mined, first, languages = _direction(outs, source, from_language, as_codes(language or ()))
    if len(languages) > 1 and format not in _MULTILINGUAL:
        raise InputError(
            f"The format {format} holds one pair of languages; for several, choose from "
            f"{', '.join(_MULTILINGUAL)}."
        )
    if first != mined and format not in _WRITERS:
        raise InputError(f"The format {format} is the corpus as it was mined, and takes no --from.")
    if names_only and format not in _TABLES:
        raise InputError(f"--names-only is for the tables: {', '.join(_TABLES)}.")
    if keep_unsure and format not in ("conll", "sentences"):
        raise InputError("--keep-unsure is for the tagged corpus: conll and sentences.")
    lexicons = merged_lexicons(outs, [code for code in (first, *languages) if code != mined], mined)
    has = {c: any(own.has(c) for own in lexicons.values()) for c in ("sense", "status")}
    for part in (part for own in lexicons.values() for part in parts_of(own) if new_only):
        if part.has("source") and not part.has("status"):
            raise InputError(
                "--new-only needs results that were mined with --known, but "
                f"{redact(part.out)}/{part.pair} was not, or its termbase lacks that language."
            )
    known = {kind for lexicon in lexicons.values() for kind in lexicon.types}
    kinds = {kind for asked in as_codes(types) for kind in _types_called(asked.strip(), known)}
    filters = Filters(min_score, min_count, kinds, no_copies, seen_only, new_only)
    rows = glossary_rows(lexicons, None if first == mined else first, languages, filters)
    if top:
        rows = commonest_names(rows, top, filters.left_out)
    beside, inputs = _side_file(path, format, [first, *languages]), _mined_files(outs)
    with ExitStack() as stack:
        drafts = [stack.enter_context(writing(path, inputs))]
        if beside:
            drafts.append(stack.enter_context(writing_side_file(path, beside, inputs)))
        if format in _WRITERS:
            glossary = Glossary(first, languages, rows, has["sense"], has["status"], names_only)
            if beside:
                termbases.write_tbx(drafts[0], glossary, beside)
                termbases.write_xcs(drafts[1], [first, *languages])
            else:
                _WRITERS[format](drafts[0], glossary)
            counts = glossary.counts + filters.left_out
        else:
            names = {row.source for row in rows} if top else None
            results = distinct_results(lexicons[languages[0]])
            pairs = tagged_corpus.tagged_pairs(
                results, filters, names, keep_unsure, counts := Counter()
            )
            if format == "pharaoh":
                counts = tagged_corpus.write_pharaoh(results, *drafts)
            elif format == "conll":
                tagged_corpus.write_conll(pairs, *drafts)
            elif path.suffix.lower() == ".parquet":
                tagged_corpus.write_parquet(pairs, *drafts)
            else:
                tagged_corpus.write_json_lines(pairs, *drafts)
        if not (written := counts.pop("written", 0)):
            refuse_emptying(path, drafts[0])
    paths = [str(path), *([str(path.with_name(beside))] if beside else [])]
    unit = "entries" if format in _WRITERS else "sentence pairs"
    return {"files": paths, "written": written, "unit": unit, "left_out": dict(+counts)}


def _side_file(path: Path, format: Format, codes: Sequence[str]) -> str | None:
    """The name of the second file, if the format has one."""
    if format == "tbx":
        is_needed = not termbases.STANDARD_LANGUAGES.issuperset(codes) and not is_stream(path)
        return f"{path.name}.xcs" if is_needed else None
    names = {"conll": f"{path.stem}.{codes[0]}{path.suffix}", "pharaoh": f"{path.name}.tokens"}
    return names.get(format)


def _mined_files(outs: Sequence[str]) -> list[str]:
    records = (last_result(out, pair) or {} for out in outs for pair in pairs_in(out))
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


def _direction(
    outs: Sequence[str], source: str | None, first: str | None, targets: Sequence[str]
) -> tuple[str, str, list[str]]:
    """The language that was mined from, the glossary's first, and its others.

    Where only one can be meant, it need not be named.
    """
    mined = source_in(outs[0], source)
    stored = [
        p.target for out in outs for p in pairs_in(out) if p.source == mined and last_result(out, p)
    ]

    def language(code: str) -> str:
        return code if code in stored else parse_code(code)

    first, asked = language(first) if first else mined, list(map(language, targets))
    others = [code for code in dict.fromkeys(asked) if code != first]
    if asked and not others:
        raise InputError(f"The source is {first} too; give another --lang, or another --from.")
    if not asked and len(others := sorted(set(stored)) if first == mined else [mined]) > 1:
        raise InputError(f"Choose one language or more with --lang: {', '.join(others)}.")
    return mined, first, others


def _types_called(asked: str, known: set[str]) -> set[str]:
    if not (found := {kind for kind in known if fold_case(kind) == fold_case(asked)}):
        raise InputError(f"No name has the type '{asked}'; {suggest(asked, known)}")
    return found
