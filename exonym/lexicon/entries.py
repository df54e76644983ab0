"""Entries, and the table that holds them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any, Literal

import pyarrow as pa

from exonym.alignment import SIGNALS
from exonym.projection.mentions import Mention

FORMAT_VERSION = 1
VERSION_KEY = "exonym.lexicon.version"
_EXAMPLES = 3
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
    ],
    metadata={VERSION_KEY: str(FORMAT_VERSION)},
)
Entry = dict[str, Any]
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
        "score": round(score, 4),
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
    }


def entry_order(entry: Entry) -> tuple[str, float, int, str]:
    """By source, best target first."""
    return entry["source"], -entry["score"], -entry["count"], entry["target"]


def entries_table(entries: Iterable[Entry]) -> pa.Table:
    return pa.Table.from_pylist(sorted(entries, key=entry_order), SCHEMA)
