"""Several results of one pair of languages, read as one lexicon."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from exonym.errors import InputError, redact
from exonym.lexicon.entries import Entry, entry_order
from exonym.lexicon.known import STATUSES
from exonym.outputs.current import Lexicon, current_lexicons
from exonym.outputs.results import published_results
from exonym.store.keys import key_of


@dataclass
class Merged(Lexicon):
    """Its own fields are those of the first part."""

    parts: Sequence[Lexicon]

    @property
    def types(self) -> set[str]:
        return set().union(*(part.types for part in self.parts))

    def has(self, column: str) -> bool:
        return any(part.has(column) for part in self.parts)

    def entries(self, *more: str) -> Iterator[Entry]:
        def marked(part: Lexicon) -> Iterator[Entry]:
            text = text_of(part)
            return (entry | {"text": text} for entry in part.entries(*more))

        rows = heapq.merge(*map(marked, self.parts), key=itemgetter("source"))
        for _, group in groupby(rows, itemgetter("source")):
            by_target = groupby(sorted(group, key=itemgetter("target")), itemgetter("target"))
            # A score is a chance within one corpus. Between corpora, the counts decide.
            yield from sorted(
                (_together(list(own)) for _, own in by_target),
                key=lambda e: (not e["kept"], not e["corrected"], -e["count"], entry_order(e)),
            )


def merged_lexicons(outs: Sequence[str], codes: Sequence[str], source: str) -> dict[str, Lexicon]:
    """Each language comes from those folders that have it, and each folder must have one."""
    if len(outs) == 1:
        return current_lexicons(outs[0], codes, source)
    parts: dict[str, list[Lexicon]] = {code: [] for code in codes}
    for out in outs:
        mined = published_results(out, [], source)
        own = [code for code in codes if code in mined] or codes
        for code, lexicon in current_lexicons(out, own, source).items():
            parts[code].append(lexicon)
    for code in (code for code in codes if not parts[code]):
        raise InputError(f"None of {', '.join(map(redact, outs))} has a result for {code}.")
    return {code: Merged(**vars(own[0]), parts=own) for code, own in parts.items()}


def parts_of(lexicon: Lexicon) -> Sequence[Lexicon]:
    return lexicon.parts if isinstance(lexicon, Merged) else [lexicon]


def distinct_results(lexicon: Lexicon) -> list[Lexicon]:
    """The results behind a lexicon. Of two from the same files, the one named last."""
    return list({text_of(part): part for part in parts_of(lexicon)}.values())


def text_of(lexicon: Lexicon) -> str:
    """Alike for two results of the same files, whose mentions must not count twice."""
    files = sorted(own.get("sha256") or own["state"] for own in lexicon.record.get("inputs", ()))
    return key_of(files) if files else lexicon.folder


def _together(rows: Sequence[Entry]) -> Entry:
    """A correction has the last word, and of two, that of the folder named last.

    Results share their mistakes, so the score is the best one's, and no sum.
    """
    corrected = [row for row in rows if row["corrected"]]
    best = corrected[-1] if corrected else max(rows, key=itemgetter("kept", "score"))
    distinct = {row["text"]: row for row in sorted(rows, key=itemgetter("count"))}.values()
    merged = best | {"count": sum(row["count"] for row in distinct)}
    if "variants" in best:
        counts = Counter[str]()
        for row in distinct:
            counts.update({variant["text"]: variant["count"] for variant in row["variants"]})
        merged["variants"] = [{"text": text, "count": n} for text, n in counts.most_common()]
    if any(row.get("form") == "seen" for row in rows):
        merged["form"] = "seen"
    statuses = {row.get("status") for row in rows}
    return merged | {"status": next((own for own in STATUSES if own in statuses), "")}
