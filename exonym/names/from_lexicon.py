"""The name model that a run publishes, learned from the words of its lexicon."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

import regex

from exonym.names.learning import facts_of
from exonym.names.pair_hmm import PairHmm
from exonym.names.training import train_hmm
from exonym.text.scripts import LATIN

COLUMNS = ["source", "target", "count", "score", "kept", "form"]
_MOST_ROWS = 40_000
_MOST_PAIRS = 15_000
_OWN_SCRIPT_SHARE = 0.1  # with so many rows in another script, the Latin ones are copies
_GAP = regex.compile(r"([\s\p{Pd}·・‧•]+)")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}\p{Cf}'’]{0,39}")


class PairedRow(NamedTuple):
    """A row whose two sides have as many words."""

    words: list[tuple[str, str]]
    gaps: list[str]  # what the target has for each space of the source


def learn_from_lexicon(rows: Iterable[Mapping[str, Any]]) -> tuple[PairHmm, dict[str, Any]] | None:
    """There is no model if no kept row is a transliteration.

    The spellers learn only from rows in which every word sounds like its partner. Beside a
    translated word a name is often inflected, or an adjective.
    """
    kept = (row for row in rows if row["kept"] and row["form"] != "base form not seen")
    commonest = heapq.nlargest(_MOST_ROWS, kept, lambda row: (row["count"], row["score"]))
    paired = _without_copies_or_common_nouns(list(_paired(commonest)))
    pairs = list(dict.fromkeys(pair for row in paired for pair in row.words))[:_MOST_PAIRS]
    if not pairs:
        return None
    training = train_hmm(pairs, romanised=True, unsupervised=True)
    facts = facts_of(pairs, training, tied=False, unsupervised=True)
    alike = set(facts["examples"])
    if not (whole := [row for row in paired if alike.issuperset(row.words)]):
        return None
    gaps = Counter(gap for row in whole for gap in row.gaps)
    return training.hmm, facts | {
        "examples": list(dict.fromkeys(chain.from_iterable(row.words for row in whole))),
        "word_gap": max(gaps, key=gaps.__getitem__, default=" "),
    }


def _paired(rows: Iterable[Mapping[str, Any]]) -> Iterator[PairedRow]:
    for row in rows:
        source, target = _GAP.split(row["source"]), _GAP.split(row["target"])
        if len(source) != len(target):
            continue
        parts = list(zip(source, target, strict=True))
        # An acronym or an initial is spelled by the names of its letters.
        words = [p for p in parts[::2] if all(map(_WORD.fullmatch, p)) and not p[0].isupper()]
        if words:
            yield PairedRow(words, [written for read, written in parts[1::2] if read == " "])


def _without_copies_or_common_nouns(rows: list[PairedRow]) -> list[PairedRow]:
    """A word that loses its capital, where most keep theirs, was translated."""
    own_script = [row for row in rows if not any(LATIN.search(word) for _, word in row.words)]
    if len(own_script) >= _OWN_SCRIPT_SHARE * len(rows):
        rows = own_script
    names = [
        row for row in rows if not any(a[0].isupper() and b[0].islower() for a, b in row.words)
    ]
    return names if 2 * len(names) > len(rows) else rows
