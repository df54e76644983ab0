"""`index.html`: the state of each language, and the commonest names in all of them."""

import heapq
import io
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from operator import itemgetter

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from exonym.errors import InputError
from exonym.languages.pair import ENGLISH, LanguagePair
from exonym.lexicon.corrections import corrections_in
from exonym.lexicon.entries import BLANKS, Entry
from exonym.outputs.current import Lexicon, current_lexicon
from exonym.outputs.lexicon import COLUMNS, reading_lexicon
from exonym.outputs.rendering import pack, render_page
from exonym.outputs.results import (
    Published,
    damage_message,
    last_result,
    pairs_in,
    result_folder,
    whole_copy,
)
from exonym.outputs.selection import Filters, glossary_rows
from exonym.store.files import open_raw, replace_file
from exonym.store.keys import key_of
from exonym.store.records import Record, read_record

# The page is written after every run, so it stays near a megabyte however many languages there are.
MOST_NAMES, MOST_CELLS = 10_000, 120_000
_SUMMARY_VERSION = 2
_SUMMARY_COLUMNS = [*COLUMNS, "corrected", "form", "sense", "context"]


@dataclass
class _Excerpt(Lexicon):
    """A lexicon of a few rows, which are all kept."""

    rows: pa.Table

    def entries(self, *more: str) -> Iterator[Entry]:
        return (BLANKS | row for row in sorted(self.rows.to_pylist(), key=itemgetter("source")))


def write_index(out: str) -> None:
    pairs = pairs_in(out)
    most = min(MOST_NAMES, MOST_CELLS // max(len(pairs), 1))
    # The table of names has one source: that of the most languages.
    source = max(sources := [pair.source for pair in pairs], key=sources.count, default="")
    languages: dict[LanguagePair, Record] = {}
    summaries: dict[str, pa.Table] = {}
    mentions: Counter[str] = Counter()
    for pair in pairs:
        run = problem = None
        failure = read_record(f"{result_folder(out, pair)}/failure.json")
        try:
            if (run := last_result(out, pair)) and pair.source == source:
                summaries[pair.target] = _summary(out, run)
                # One more than is shown tells whether any are left out.
                mentions.update(_commonest(summaries[pair.target], most + 1))
        except InputError as error:  # one language's bad file must not fail another's run
            problem = str(error)
        if run or failure or problem:
            languages[pair] = {"run": run, "failure": failure, "problem": problem}
    names = heapq.nsmallest(most, mentions, lambda name: (-mentions[name], name))
    page = render_page(
        "index.html",
        languages=languages,
        source=source or ENGLISH,
        codes=list(summaries),
        rows=pack(_table(summaries, names)),
        limit=most if len(mentions) > most else None,
    )
    replace_file(f"{out}/index.html", io.BytesIO(page.encode()))


def _summary(out: str, run: Record) -> pa.Table:
    """The kept rows of a language's commonest names.

    They are stored, so that a lexicon is read again only when it or its corrections change.
    """
    if not (folder := whole_copy(out, run)):
        raise InputError(damage_message(out, run))
    corrections = corrections_in(result_folder(out, pair := LanguagePair.of(run)))
    key = key_of(_SUMMARY_VERSION, MOST_NAMES, run["files"]["lexicon.parquet"], corrections)
    url = f"{out}/artifacts/index/{pair}.parquet"
    with suppress(OSError, InputError, pa.ArrowException), open_raw(url) as file:
        stored = pq.ParquetFile(pa.BufferReader(file.read())).read(use_threads=False)
        if (stored.schema.metadata or {}).get(b"key") == key.encode():
            return stored
    rows = _kept_rows(current_lexicon(out, Published(folder, run)), _SUMMARY_COLUMNS)
    rows = rows.filter(_is_among(rows, _commonest(rows, MOST_NAMES + 1)))
    pq.write_table(rows.replace_schema_metadata({"key": key}), content := io.BytesIO())
    replace_file(url, io.BytesIO(content.getvalue()))
    return rows


def _commonest(rows: pa.Table, most: int) -> dict[str, int]:
    names = rows.group_by("source", use_threads=False).aggregate([("count", "sum")])
    first = names.sort_by([("count_sum", "descending"), ("source", "ascending")])[:most]
    return {row["source"]: row["count_sum"] for row in first.to_pylist()}


def _table(summaries: Mapping[str, pa.Table], names: Sequence[str]) -> list[list[str]]:
    """The rows that `export` gives for these names, in their order."""
    excerpts = {
        code: _Excerpt("", "", {}, [], {}, [], own.filter(_is_among(own, names)))
        for code, own in summaries.items()
    }
    places = {name: place for place, name in enumerate(names)}
    rows = (
        [source, kind, *(targets[code]["target"] if code in targets else "" for code in summaries)]
        for source, kind, targets in glossary_rows(excerpts, None, list(summaries), Filters())
    )
    return sorted(rows, key=lambda row: places[row[0]])


def _kept_rows(lexicon: Lexicon, columns: list[str]) -> pa.Table:
    with reading_lexicon(lexicon.folder) as parquet:
        held = [column for column in columns if column in parquet.schema_arrow.names]
        stored = parquet.read([*held, "kept"], use_threads=False)
    unchanged = stored.filter(pc.invert(_is_among(stored, lexicon.changed)))
    changed = [entry for own in lexicon.changed.values() for entry in own]
    rows = pa.concat_tables([unchanged, pa.Table.from_pylist(changed, stored.schema)])
    return rows.filter(rows["kept"])


def _is_among(rows: pa.Table, names: Iterable[str]) -> pa.ChunkedArray:
    return pc.is_in(rows["source"], pa.array(list(names), pa.string()))
