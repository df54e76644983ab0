"""A published lexicon as it stands today, with its corrections applied and no new run."""

import heapq
import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any

import pyarrow.parquet as pq

from exonym.languages.pair import LanguagePair
from exonym.lexicon.correcting import (
    correct,
    correction_warnings,
    names_in,
    take_back,
)
from exonym.lexicon.corrections import FILE_NAME, Correction, corrections_in, misplaced_corrections
from exonym.lexicon.entries import BLANKS, Entry, entry_order
from exonym.outputs.lexicon import COLUMNS, reading_lexicon
from exonym.outputs.results import Published, published_results, result_folder
from exonym.store.records import Record

_BATCH = 5000

_log = logging.getLogger(__name__)


@dataclass
class Lexicon:
    out: str
    folder: str
    record: Record
    corrections: list[Correction]
    changed: dict[str, list[Entry]]
    """Today's rows of each name that is or was corrected, in place of all its stored rows."""
    warnings: list[str]

    @property
    def pair(self) -> LanguagePair:
        return LanguagePair.of(self.record)

    @property
    def types(self) -> set[str]:
        return _types_of(self.record) | {rule.type for rule in self.corrections if rule.type}

    def has(self, column: str) -> bool:
        """Whether any row has a value in it. Older lexicons lack some columns."""
        with reading_lexicon(self.folder) as parquet:
            is_held = column in parquet.schema.names
            return is_held and any(greatest for _, _, greatest in _bounds(parquet, column))

    def entries(self, *more: str) -> Iterator[Entry]:
        """All rows, kept or not, by source and best first.

        Each has the columns of `lexicon.tsv`, `kept`, `corrected`, and those named in `more`.
        """
        columns = list(dict.fromkeys([*COLUMNS, "kept", "corrected", *more]))
        with reading_lexicon(self.folder) as parquet:
            held = [column for column in columns if column in parquet.schema_arrow.names]
            batches = parquet.iter_batches(_BATCH, use_threads=False, columns=held)
            stored = (e for b in batches for e in b.to_pylist() if e["source"] not in self.changed)
            changed = (entry for name in sorted(self.changed) for entry in self.changed[name])
            for entry in heapq.merge(stored, changed, key=itemgetter("source")):
                yield {column: entry.get(column, BLANKS.get(column)) for column in columns}


def current_lexicons(
    out: str, codes: Sequence[str] = (), source: str | None = None
) -> dict[str, Lexicon]:
    """The lexicons of these languages, or of all. Their corrections' problems are logged."""
    results = published_results(out, codes, source)
    lexicons = {code: current_lexicon(out, result) for code, result in results.items()}
    for lexicon in lexicons.values():
        for warning in lexicon.warnings:
            _log.warning("%s/%s", lexicon.pair, warning)
    return lexicons


def current_lexicon(out: str, result: Published) -> Lexicon:
    corrections = corrections_in(folder := result_folder(out, LanguagePair.of(result.record)))
    with reading_lexicon(result.folder) as parquet:
        names = names_in(corrections) | _corrected_names(parquet)
        mined = sorted(take_back(_rows_of(parquet, names)), key=entry_order)
    changed: dict[str, list[Entry]] = {name: [] for name in names}
    for entry in correct(mined, corrections):
        changed[entry["source"]].append(entry)
    pairs = {(entry["source"], entry["target"]) for entry in mined}
    warnings = correction_warnings(corrections, pairs, _types_of(result.record))
    warnings += misplaced_corrections(out, folder)
    if lost := [e for own in changed.values() for e in own if e["corrected"] and "mined" not in e]:
        warnings.append(
            f"{FILE_NAME}: mine again to take back the correction of '{lost[0]['source']}', "
            "as this lexicon's release did not store what a row was before."
        )
    return Lexicon(out, result.folder, result.record, corrections, changed, warnings)


def merge_languages(
    languages: Mapping[str, Iterable[Entry]],
) -> Iterator[tuple[str, dict[str, list[Entry]]]]:
    """Each name in order, with its entries, best first, in each language that has any."""

    def labelled(code: str) -> Iterator[tuple[str, str, Entry]]:
        return ((entry["source"], code, entry) for entry in languages[code])

    merged = heapq.merge(*map(labelled, languages), key=itemgetter(0))
    for name, group in groupby(merged, itemgetter(0)):
        yield name, {code: [row[2] for row in own] for code, own in groupby(group, itemgetter(1))}


def _types_of(record: Record) -> set[str]:
    listed = (record.get("listed") or {}).get("types", ())
    return {*record["settings"]["tagger"]["types"].values(), *listed, "MISC"} - {""}


def _corrected_names(parquet: pq.ParquetFile) -> set[str]:
    names: set[str] = set()
    for group, _, any_corrected in _bounds(parquet, "corrected"):
        if any_corrected:
            table = parquet.read_row_group(group, ["source", "corrected"], use_threads=False)
            names.update(row["source"] for row in table.to_pylist() if row["corrected"])
    return names


def _rows_of(parquet: pq.ParquetFile, names: set[str]) -> Iterator[Entry]:
    for group, first, last in _bounds(parquet, "source"):
        if any(first <= name <= last for name in names):
            table = parquet.read_row_group(group, use_threads=False)
            for row, source in enumerate(table["source"].to_pylist()):
                if source in names:
                    yield from table.slice(row, 1).to_pylist()


def _bounds(parquet: pq.ParquetFile, column: str) -> Iterator[tuple[int, Any, Any]]:
    """Each row group's least and greatest value, by which `lookup` leaves most groups unread."""
    place = parquet.schema.names.index(column)
    for group in range(parquet.num_row_groups):
        statistics = parquet.metadata.row_group(group).column(place).statistics
        yield group, statistics.min, statistics.max
