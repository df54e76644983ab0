"""A list of names, decided or the user's own, and their mentions in a text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from exonym.corpus.bitext import Names, Side
from exonym.tagging.english import FUNCTION_WORDS, is_ordinary
from exonym.tagging.runs import CapitalisedSpans, english_side
from exonym.text.arrays import Hashes, hash_texts, positions_in

_MIX = np.uint64(0x9E3779B97F4A7C15)
SURE_NAME = 0.7  # a name this sure hides the names within it
_SHORTEST_IN_ANY_CASE = 4
_NAMES_AT_ONCE = 50_000


class Name(NamedTuple):
    text: str
    type: str
    chance: float
    label: str
    may_open: bool  # whether it is the name where any word would have a capital
    is_listed: bool = False  # whether it is from the user's own list
    votes: float = 0  # the excerpts that were tagged with this label, by how surely


_SCHEMA = pa.schema(
    {"text": pa.string(), "type": pa.string(), "chance": pa.float32()}
    | {"label": pa.string(), "may_open": pa.bool_(), "is_listed": pa.bool_()}
    | {"votes": pa.float32(), "key": pa.uint64(), "tokens": pa.int32()}
)


def index_table(names: Sequence[Name], **more: pa.Array) -> pa.Table:
    """`key` is a hash of a name's tokens, whatever their case. `more` are further columns."""
    tables = [_SCHEMA.empty_table()]
    for first in range(0, len(names), _NAMES_AT_ONCE):
        some = names[first : first + _NAMES_AT_ONCE]
        side = english_side([name.text for name in some])
        tokens, keys = _token_hashes(side), np.zeros(len(some), np.uint64)
        for position in range(side.lengths.max()):
            longer = side.lengths > position
            keys[longer] = keys[longer] * _MIX + tokens[side.offsets[:-1][longer] + position]
        tables.append(pa.table([*zip(*some, strict=True), keys, side.lengths], schema=_SCHEMA))
    table = pa.concat_tables(tables)
    for column, values in more.items():
        table = table.append_column(column, values)
    return table.sort_by("key")


def _token_hashes(side: Side) -> Hashes:
    types, ids = side.words
    return hash_texts(word.replace("’", "'") for word in types)[ids]


class Found(NamedTuple):
    start: int
    end: int
    name: Name


def find_mentions(runs: CapitalisedSpans, indexes: Iterable[pa.Table]) -> list[Found]:
    """Every place where a name stands, in time linear in the text."""
    side, tokens = runs.side, _token_hashes(runs.side)
    room = side.offsets[side.sentence_of + 1] - np.arange(len(tokens))
    spellings: dict[tuple[int, int], list[Name]] = {}
    for index in indexes:
        keys, hashes = index["key"].to_numpy(), np.zeros(len(tokens), np.uint64)
        for size in range(1, index["tokens"].to_numpy().max(initial=0) + 1):
            hashes = hashes * _MIX + np.roll(tokens, 1 - size)
            starts = np.flatnonzero((positions_in(keys, hashes) >= 0) & (room >= size))
            by_key = _names_by_key(index, np.unique(hashes[starts]))
            for start, key in zip(starts.tolist(), hashes[starts].tolist(), strict=True):
                spellings.setdefault((start, start + size), []).extend(by_key[key])
    found, meant = [], dict[tuple[str, bool], Name | None]()
    for (start, end), names in sorted(spellings.items()):
        if (seen := (side.cut(start, end), runs.opens[start])) not in meant:
            meant[seen] = _meant(runs, start, end, names)
        if name := meant[seen]:
            found.append(Found(start, end, name))
    return found


def _names_by_key(index: pa.Table, wanted: Hashes) -> dict[int, list[Name]]:
    """The surest row of each spelling, surest first."""
    keys = index["key"].to_numpy()
    edges = zip(np.searchsorted(keys, wanted), np.searchsorted(keys, wanted, "right"), strict=True)
    rows = index.take(np.array([row for a, b in edges for row in range(a, b)], np.int64))
    alike: dict[int, dict[str, list[Name]]] = {}
    for row in rows.sort_by([("chance", "descending"), ("text", "ascending")]).to_pylist():
        name = Name(*(row[field] for field in Name._fields))
        alike.setdefault(row["key"], {}).setdefault(name.text, []).append(name)
    return {key: list(map(_with_voted_type, own.values())) for key, own in alike.items()}


def _with_voted_type(rows: Sequence[Name]) -> Name:
    """A name has a row for each capitalised span that holds it, and one odd span may be surest."""
    votes: dict[tuple[str, str], float] = {}
    for name in rows:
        votes[name.type, name.label] = (
            votes.get((name.type, name.label), 0) + name.chance * name.votes
        )
    kind, label = max(votes, key=votes.__getitem__)
    return rows[0]._replace(type=kind, label=label)


def _meant(runs: CapitalisedSpans, start: int, end: int, names: list[Name]) -> Name | None:
    """Which of the names that are spelled with these letters is meant, if any."""
    written = runs.side.cut(start, end)
    fitting = [name for name in names if _fits(runs, start, end, written, name)]
    return max(fitting, key=lambda n: (n.is_listed, n.text == written, n.chance), default=None)


def _fits(runs: CapitalisedSpans, start: int, end: int, written: str, name: Name) -> bool:
    words = [token for token in runs.tokens[start:end] if token.isalpha()]
    is_plain = all(map(is_ordinary, words)) and len(words) == end - start
    if written.replace("’", "'") == name.text.replace("’", "'"):
        is_explained = end - start == 1 and runs.opens[start] and written.istitle() and is_plain
        return not is_explained or (name.may_open and written.lower() not in FUNCTION_WORDS)
    if len(written) < _SHORTEST_IN_ANY_CASE:
        return False
    has_capitals = all(word[0].isupper() or word in FUNCTION_WORDS for word in words)
    if has_capitals and written != written.lower() and not name.text.isupper():
        starts_alike = written[0].isupper() or not name.text[0].isupper() or len(words) < 2
        return starts_alike or (name.is_listed and not is_plain)  # the Hague, but not the Queen
    return not all(map(is_ordinary, words)) or (name.is_listed and len(words) > 1)


def longest_first(found: Sequence[Found], side: Side) -> list[Found]:
    """A mention hides those that it overlaps, unless its own name is in doubt.

    A name that is hidden everywhere keeps those places where it lies within another.
    """
    shown, within = [], []
    for _, group in groupby(found, lambda mention: side.sentence_of[mention.start]):
        taken: list[Found] = []
        for own in sorted(
            group, key=lambda m: (m.start - m.end, -m.name.is_listed, -m.name.chance)
        ):
            over = [m for m in taken if m.start < own.end and own.start < m.end]
            if all(_leaves_room(m.name, own.name) for m in over):
                taken.append(own)
            elif all(m.start <= own.start and own.end <= m.end for m in over):
                within.append(own)
        shown += taken
    texts = {mention.name.text for mention in shown}
    return sorted(shown + [mention for mention in within if mention.name.text not in texts])


def _leaves_room(longer: Name, shorter: Name) -> bool:
    """The user's own names are mined even within the tagger's."""
    is_in_doubt = longer.chance < SURE_NAME and shorter.chance > SURE_NAME / 2
    return is_in_doubt or (shorter.is_listed and not longer.is_listed)


def as_names(found: Iterable[Found]) -> Names:
    mentions = list(found)
    names = [mention.name for mention in mentions]
    return Names(
        np.array([mention.start for mention in mentions], np.int64),
        np.array([mention.end for mention in mentions], np.int64),
        [name.text for name in names],
        [name.type for name in names],
        [name.chance for name in names],
        [name.label for name in names],
        [name.is_listed for name in names],
    )


def mentions_of(names: Names) -> Iterator[Found]:
    rows = zip(names.texts, names.types, names.confidence, names.labels, strict=True)
    for start, end, row in zip(names.start.tolist(), names.end.tolist(), rows, strict=True):
        yield Found(start, end, Name(*row, True))
