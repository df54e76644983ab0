"""Entries, and the table that holds them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any, Literal

import pyarrow as pa

from exonym.alignment import SIGNALS
from exonym.projection.mentions import Mention
from exonym.tagging.english import stands_as_place
from exonym.tagging.source import Role

FORMAT_VERSION = 1  # an added column needs no new version, as readers take columns by name
VERSION_KEY = "exonym.lexicon.version"
_EXAMPLES = 3
SCORE_DIGITS = 4
ROW_GROUP = 500  # publishing holds one group of every partition at a time
NO_NAME = "The English may not be a whole name."
RARE = "Few of the name's mentions have this target."
_EXAMPLE = pa.struct(
    [(side, pa.string()) for side in ("source", "target")]
    + [(f"{side}_{edge}", pa.int32()) for side in ("source", "target") for edge in ("start", "end")]
)
SCHEMA = pa.schema(
    [
        ("source", pa.string()),
        ("target", pa.string()),
        ("type", pa.string()),
        ("count", pa.int64()),
        ("score", pa.float64()),
        ("kept", pa.bool_()),
        ("corrected", pa.bool_()),
        ("form", pa.string()),
        ("reason", pa.string()),  # why a row is under the threshold; older lexicons lack it
        ("variants", pa.list_(pa.struct([("text", pa.string()), ("count", pa.int64())]))),
        *((signal, pa.float32()) for signal in SIGNALS),
        ("examples", pa.list_(_EXAMPLE)),
        ("concept", pa.string()),  # the fullest English name of a thing that has several
        ("sense", pa.int16()),  # from 1, where the name stands for several things
        ("context", pa.list_(pa.string())),  # English words that tell the row from its rivals
        ("status", pa.string()),  # beside the user's termbase; empty if there was none
        ("known", pa.list_(pa.string())),  # that termbase's targets for the name
    ],
    metadata={VERSION_KEY: str(FORMAT_VERSION)},
)
# Linking needs these, and they are not published.
_SHARES = [(name, pa.float32()) for name in ("as_place", "as_subject", "as_quoted")]
_PARTITION = pa.schema([*SCHEMA, *_SHARES, ("is_listed", pa.bool_())])
Entry = dict[str, Any]
# What a row has in the columns that older lexicons lack.
BLANKS: Entry = {"reason": "", "concept": "", "sense": 0, "context": [], "status": "", "known": []}
Form = Literal["seen", "inferred", "base form not seen"]


def commonest(values: Iterable[str]) -> str:
    return Counter(values).most_common(1)[0][0]


def make_entry(
    source: str,
    target: str,
    mentions: Sequence[Mention],
    score: float,
    form: Form = "seen",
    reason: str = RARE,
) -> Entry:
    variants: Counter[str] = Counter()
    for mention in mentions:
        variants[mention.target] += mention.count
    # Sure mentions in short sentences make the best examples.
    ranked = sorted(mentions, key=lambda m: (-round(m.chance, 1), len(m.source_text)))
    encoded = [mention.semantic for mention in mentions if mention.semantic]
    return {
        "source": source,
        "target": target,
        "type": commonest(mention.type for mention in mentions),
        "count": variants.total(),
        "score": round(score, SCORE_DIGITS),
        "kept": True,
        "corrected": False,
        "form": form,
        "reason": reason,
        "variants": [{"text": text, "count": count} for text, count in variants.most_common()],
        "lexical": fmean(mention.lexical for mention in mentions),
        "semantic": fmean(encoded) if encoded else None,
        "phonetic": fmean(mention.phonetic for mention in mentions),
        "examples": [
            {
                "source": m.source_text,
                "target": m.target_text,
                "source_start": m.source_start,
                "source_end": m.source_end,
                "target_start": m.start,
                "target_end": m.end,
            }
            for m in ranked[:_EXAMPLES]
        ],
        "as_place": fmean(
            stands_as_place(m.source_text, m.source_start, m.source_end) for m in mentions
        ),
        "as_subject": fmean(mention.role == Role.SUBJECT for mention in mentions),
        "as_quoted": fmean(mention.is_quoted for mention in mentions),
        "is_listed": any(mention.is_listed for mention in mentions),
    }


def entry_order(entry: Entry) -> tuple[str, float, int, str]:
    """By source, best target first."""
    return entry["source"], -entry["score"], -entry["count"], entry["target"]


def entries_table(entries: Iterable[Entry]) -> pa.Table:
    blanks = BLANKS | {name: 0 for name, _ in _SHARES} | {"is_listed": False}
    return pa.Table.from_pylist([blanks | e for e in sorted(entries, key=entry_order)], _PARTITION)


def with_columns(table: pa.Table, columns: Mapping[str, Sequence[Any]]) -> pa.Table:
    """A partition with new values in some columns, and in `entry_order` again."""
    arrays = {name: columns.get(name, table[name]) for name in table.column_names}
    order = {"source": "ascending", "score": "descending", "count": "descending"}
    return pa.table(arrays, table.schema).sort_by([*order.items(), ("target", "ascending")])
