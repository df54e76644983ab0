"""`index.html`: the state of each language, and the commonest names in all of them."""

import heapq
import io
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter

import pyarrow as pa
import pyarrow.compute as pc

from exonym.errors import InputError
from exonym.languages.pair import ENGLISH
from exonym.lexicon.entries import Entry
from exonym.outputs.current import Lexicon, current_lexicon
from exonym.outputs.lexicon import COLUMNS, reading_lexicon
from exonym.outputs.rendering import pack, render_page
from exonym.outputs.results import (
    Published,
    damage_message,
    languages_in,
    last_result,
    result_folder,
    whole_copy,
)
from exonym.outputs.selection import Filters, glossary_rows
from exonym.store.files import replace_file
from exonym.store.records import Record, read_record

# The page is written after every run, so it stays near a megabyte however many languages there are.
MOST_NAMES, MOST_CELLS = 10_000, 120_000


@dataclass
class _Excerpt(Lexicon):
    """The kept rows of a few names, chosen in Arrow, as a lexicon may have millions."""

    names: Sequence[str]

    def entries(self, *more: str) -> Iterator[Entry]:
        rows = _kept_rows(self, [*COLUMNS, "corrected", *more])
        chosen = rows.filter(_is_among(rows, self.names))
        return iter(sorted(chosen.to_pylist(), key=itemgetter("source")))


def write_index(out: str) -> None:
    codes = languages_in(out)
    most = min(MOST_NAMES, MOST_CELLS // max(len(codes), 1))
    languages: dict[str, Record] = {}
    lexicons: dict[str, Lexicon] = {}
    mentions: Counter[str] = Counter()
    for code in codes:
        run = problem = None
        failure = read_record(f"{result_folder(out, code)}/failure.json")
        try:
            if run := last_result(out, code):
                lexicon = _lexicon_of(out, run)
                mentions.update(_commonest(lexicon, most + 1))  # one more, to tell if any are left
                lexicons[code] = lexicon
        except InputError as error:  # one language's bad file must not fail another's run
            problem = str(error)
        if run or failure or problem:
            languages[code] = {"run": run, "failure": failure, "problem": problem}
    names = heapq.nsmallest(most, mentions, lambda name: (-mentions[name], name))
    page = render_page(
        "index.html",
        languages=languages,
        codes=list(lexicons),
        rows=pack(_table(lexicons, names)),
        limit=most if len(mentions) > most else None,
    )
    replace_file(f"{out}/index.html", io.BytesIO(page.encode()))


def _lexicon_of(out: str, run: Record) -> Lexicon:
    if not (folder := whole_copy(out, run)):
        raise InputError(damage_message(out, run))
    return current_lexicon(out, run["language"], Published(folder, run))


def _commonest(lexicon: Lexicon, most: int) -> dict[str, int]:
    rows = _kept_rows(lexicon, ["source", "count"])
    names = rows.group_by("source", use_threads=False).aggregate([("count", "sum")])
    first = names.sort_by([("count_sum", "descending"), ("source", "ascending")])[:most]
    return {row["source"]: row["count_sum"] for row in first.to_pylist()}


def _table(lexicons: Mapping[str, Lexicon], names: Sequence[str]) -> list[list[str]]:
    """The rows that `export` gives for these names, in their order."""
    excerpts = {code: _Excerpt(**vars(own), names=names) for code, own in lexicons.items()}
    places = {name: place for place, name in enumerate(names)}
    rows = (
        [source, kind, *(targets[code]["target"] if code in targets else "" for code in lexicons)]
        for source, kind, targets in glossary_rows(excerpts, ENGLISH, list(lexicons), Filters())
    )
    return sorted(rows, key=lambda row: places[row[0]])


def _kept_rows(lexicon: Lexicon, columns: list[str]) -> pa.Table:
    with reading_lexicon(lexicon.folder) as parquet:
        stored = parquet.read([*columns, "kept"], use_threads=False)
    unchanged = stored.filter(pc.invert(_is_among(stored, lexicon.changed)))
    changed = [entry for own in lexicon.changed.values() for entry in own]
    rows = pa.concat_tables([unchanged, pa.Table.from_pylist(changed, stored.schema)])
    return rows.filter(rows["kept"])


def _is_among(rows: pa.Table, names: Iterable[str]) -> pa.ChunkedArray:
    return pc.is_in(rows["source"], pa.array(list(names), pa.string()))
