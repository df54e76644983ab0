"""`index.html`: the state of each language, and the commonest names in all of them."""

import heapq
import io
from collections import Counter
from collections.abc import Mapping

import pyarrow as pa
import pyarrow.compute as pc

from exonym.errors import InputError
from exonym.outputs.current import Lexicon, current_lexicon
from exonym.outputs.lexicon import reading_lexicon
from exonym.outputs.rendering import pack, render_page
from exonym.outputs.results import (
    Published,
    damage_message,
    languages_in,
    last_result,
    result_folder,
    whole_copy,
)
from exonym.store.files import replace_file
from exonym.store.records import read_record

# The page is written after every run, so it stays near a megabyte however many languages there are.
MOST_NAMES, MOST_CELLS = 10_000, 120_000


def write_index(out: str) -> None:
    languages, lexicons = {}, {}
    for code in languages_in(out):
        run = last_result(out, code)
        failure = read_record(f"{result_folder(out, code)}/failure.json")
        problem = None
        try:
            if run and (folder := whole_copy(out, run)):
                lexicons[code] = current_lexicon(out, code, Published(folder, run))
            elif run:
                problem = damage_message(out, run)
        except InputError as error:  # one language's bad file must not fail another's run
            problem = str(error)
        if run or failure:
            languages[code] = {"run": run, "failure": failure, "problem": problem}
    names, is_whole = _commonest(lexicons)
    columns = [_best_targets(lexicon, names) for lexicon in lexicons.values()]
    page = render_page(
        "index.html",
        languages=languages,
        codes=list(lexicons),
        rows=pack(list(zip(names, *columns, strict=True))),
        limit=None if is_whole else len(names),
    )
    replace_file(f"{out}/index.html", io.BytesIO(page.encode()))


def _commonest(lexicons: Mapping[str, Lexicon]) -> tuple[list[str], bool]:
    """Of each language's commonest names, those with most mentions; and whether that is all."""
    most = min(MOST_NAMES, MOST_CELLS // max(len(lexicons), 1))
    mentions: Counter[str] = Counter()
    is_whole = True
    for lexicon in lexicons.values():
        rows = _kept_rows(lexicon, ["source", "count"])
        is_whole &= len(rows) <= most
        first = pc.select_k_unstable(rows, most, [("count", "descending"), ("source", "ascending")])
        for row in rows.take(first).to_pylist():
            mentions[row["source"]] += row["count"]
    names = heapq.nsmallest(most, mentions, lambda name: (-mentions[name], name))
    return names, is_whole and len(mentions) <= most


def _best_targets(lexicon: Lexicon, names: list[str]) -> list[str]:
    rows = _kept_rows(lexicon, ["source", "target"])
    best = rows["target"].take(pc.index_in(pa.array(names, pa.string()), rows["source"]))
    return [target or "" for target in best.to_pylist()]


def _kept_rows(lexicon: Lexicon, columns: list[str]) -> pa.Table:
    """A name's best row first. As `Lexicon.entries`, which is too slow for millions of rows."""
    with reading_lexicon(lexicon.folder) as parquet:
        stored = parquet.read([*columns, "kept"], use_threads=False)
    is_changed = pc.is_in(stored["source"], pa.array(lexicon.changed, pa.string()))
    changed = [entry for own in lexicon.changed.values() for entry in own]
    rows = pa.concat_tables(
        [stored.filter(pc.invert(is_changed)), pa.Table.from_pylist(changed, stored.schema)]
    )
    return rows.filter(rows["kept"])
