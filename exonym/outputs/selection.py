"""Choosing a glossary's rows: filtered, merged by English name, reversed or pivoted."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from exonym.lexicon.entries import Entry
from exonym.lexicon.known import CONFIRMED, CONFLICT
from exonym.outputs.current import Lexicon, merge_languages
from exonym.outputs.senses import like_senses, sense_label
from exonym.text.case import fold_case


class GlossaryRow(NamedTuple):
    source: str
    type: str
    targets: dict[str, Entry]  # by language, each with its target, count, score and `corrected`

    @property
    def sense(self) -> str:
        """Empty unless the English name has several senses."""
        return next(filter(None, map(sense_label, self.targets.values())), "")


@dataclass
class Filters:
    """A kept correction passes every test of quality. `types` choose a subject, so they hold."""

    min_score: float | None = None
    min_count: int = 0
    types: Collection[str] = ()
    no_copies: bool = False
    seen_only: bool = False
    new_only: bool = False
    left_out: Counter[str] = field(default_factory=Counter)

    @property
    def choose_rows(self) -> bool:
        """Whether any filter but `types` is set."""
        flags = self.min_count, self.no_copies, self.seen_only, self.new_only
        return self.min_score is not None or any(flags)

    def entries(self, lexicon: Lexicon, *more: str) -> Iterator[Entry]:
        for entry in lexicon.entries("form", "concept", "sense", "context", "status", *more):
            if self.types and entry["type"] not in self.types:
                continue
            if not (entry["kept"] if entry["corrected"] else self._is_sure(entry)):
                continue
            if self.new_only and entry["status"] in (CONFIRMED, CONFLICT):
                self.left_out["rows of names that the termbase has"] += 1
            else:
                yield entry

    def allows(self, pair: Entry) -> bool:
        """What can be told only of the pair that is written, which in a pivot is no entry."""
        if pair["corrected"]:
            return True
        if self.no_copies and fold_case(pair["source"]) == fold_case(pair["target"]):
            self.left_out["copies"] += 1
            return False
        return bool(pair["score"] >= (self.min_score or 0))

    def _is_sure(self, entry: Entry) -> bool:
        is_sure = entry["kept"] if self.min_score is None else entry["score"] >= self.min_score
        if not is_sure or entry["count"] < self.min_count:
            return False
        if is_unseen := self.seen_only and entry["form"] != "seen":
            self.left_out["dictionary forms that the text lacks"] += 1
        return not is_unseen


def glossary_rows(
    lexicons: Mapping[str, Lexicon], source: str | None, languages: Sequence[str], filters: Filters
) -> Iterator[GlossaryRow]:
    """By source, best first. One language gets a row for each pair, and several get one a name.

    With no `source`, the rows run as they were mined.
    """
    names = merge_languages({code: filters.entries(own) for code, own in lexicons.items()})
    if source is None:
        for name, entries in names:
            pairs = {code: list(filter(filters.allows, own)) for code, own in entries.items()}
            yield from _rows(name, pairs, len(languages) > 1, filters.left_out)
        return
    mined = lexicons[source].pair.source
    rows = [row for _, own in names for row in _turned(own, mined, source, languages, filters)]
    # Two English names may give one pair, as US and USA do.
    distinct: dict[object, GlossaryRow] = {}
    for row in sorted(rows, key=_order):
        texts = tuple((code, pair["target"]) for code, pair in row.targets.items())
        distinct.setdefault((row.source, texts), row)
    filters.left_out["repeats"] += len(rows) - len(distinct)
    yield from distinct.values()


def commonest_names(
    rows: Iterable[GlossaryRow], top: int, left_out: Counter[str]
) -> Iterator[GlossaryRow]:
    """The rows of the sources with the most mentions in these rows, commonest first."""

    def names() -> Iterator[list[GlossaryRow]]:
        for _, own in groupby(rows, lambda row: row.source):
            left_out["rarer names"] += 1
            yield list(own)

    def mentions(own: list[GlossaryRow]) -> int:
        return sum(pair["count"] for row in own for pair in row.targets.values())

    for own in heapq.nlargest(top, names(), mentions):
        left_out["rarer names"] -= 1
        yield from own


def _turned(
    entries: Mapping[str, list[Entry]],
    mined: str,
    source: str,
    languages: Sequence[str],
    filters: Filters,
) -> Iterator[GlossaryRow]:
    """The rows to the other languages from the `source` translations of a name in `mined`."""
    for first in entries.get(source, ()):
        pairs = {}
        for code in languages:
            if code == mined:
                joined = [first | {"source": first["target"], "target": first["source"]}]
            else:
                others = entries.get(code, [])
                typed = [other for other in others if other["type"] == first["type"]]
                joined = [_pivot(first, e) for e in like_senses(first, entries[source], typed)]
                filters.left_out["pairs whose types differ"] += len(others) - len(typed)
                filters.left_out["pairs whose senses differ"] += len(typed) - len(joined)
            pairs[code] = list(filter(filters.allows, joined))
        yield from _rows(first["target"], pairs, len(languages) > 1, filters.left_out)


def _pivot(first: Entry, second: Entry) -> Entry:
    """Both halves must be right, so their chances multiply."""
    marked = first if first["sense"] else second
    return second | {
        "source": first["target"],
        "concept": first["concept"] or second["concept"],
        "sense": marked["sense"],
        "context": marked["context"],
        "count": min(first["count"], second["count"]),
        "score": round(first["score"] * second["score"], 4),
        "status": "",  # the termbase spoke of other pairs
        "corrected": first["corrected"] and second["corrected"],
    }


def _rows(
    source: str, pairs: Mapping[str, list[Entry]], is_merged: bool, left_out: Counter[str]
) -> Iterator[GlossaryRow]:
    if not is_merged:
        yield from (
            GlossaryRow(source, p["type"], {code: p}) for code, own in pairs.items() for p in own
        )
    elif pairs := {code: own for code, own in pairs.items() if own}:
        leading = max(pairs.values(), key=lambda own: (own[0]["corrected"], own[0]["count"]))
        # Where a language has both the country and the man, the row takes the same one as the rest.
        best = {code: _most_like(leading, own) for code, own in pairs.items()}
        left_out["second translations"] += sum(len(own) - 1 for own in pairs.values())
        yield GlossaryRow(source, leading[0]["type"], best)


def _most_like(leading: list[Entry], pairs: list[Entry]) -> Entry:
    typed = [pair for pair in pairs if pair["type"] == leading[0]["type"]]
    alike = like_senses(leading[0], leading, typed)
    return max(pairs, key=lambda pair: (pair["corrected"], pair in alike, pair in typed))


def _order(row: GlossaryRow) -> tuple[str, list[float]]:
    pairs = row.targets.values()
    return row.source, [-sum(p[key] for p in pairs) for key in ("corrected", "score", "count")]
