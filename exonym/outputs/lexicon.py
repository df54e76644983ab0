"""Writing `lexicon.tsv`, `lexicon.parquet` and the index for `lookup`."""

import heapq
from collections import Counter
from collections.abc import Iterable
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from exonym.lexicon.corrections import MINED
from exonym.lexicon.entries import FORMAT_VERSION, SCHEMA, VERSION_KEY, Entry
from exonym.outputs import lookup_index as index
from exonym.store.parquet import reading_parquet

COLUMNS = ("source", "target", "type", "count", "score")
_STORED = SCHEMA.append(MINED)
_ROW_GROUP = 5000
_TOP = 10


def reading_lexicon(folder: str) -> AbstractContextManager[pq.ParquetFile]:
    return reading_parquet(f"{folder}/lexicon.parquet", VERSION_KEY, FORMAT_VERSION)


def write_lexicon(
    entries: Iterable[Entry], tsv: Path, parquet: Path, lookup: Path
) -> dict[str, Any]:
    """Write sorted entries as a stream, and count them, and note the commonest."""
    counts = {"names": 0, "rows": 0, "rows_under_threshold": 0}
    previous, statuses = None, Counter[str]()
    top: list[Entry] = []
    stream = iter(entries)
    with (
        tsv.open("w", encoding="utf-8", newline="\n") as text,
        pq.ParquetWriter(parquet, _STORED, compression="zstd") as table,
        pq.ParquetWriter(lookup, index.SCHEMA, compression="snappy", use_dictionary=False) as keys,
    ):
        print(*COLUMNS, sep="\t", file=text)
        while batch := list(islice(stream, _ROW_GROUP)):
            table.write_table(pa.Table.from_pylist(batch, _STORED))
            keys.write_table(
                index.index_table(batch, counts["rows"] + counts["rows_under_threshold"])
            )
            kept = (entry for entry in batch if entry["kept"])
            top = heapq.nlargest(_TOP, [*top, *kept], key=lambda entry: entry["count"])
            for entry in batch:
                counts["rows" if entry["kept"] else "rows_under_threshold"] += 1
                if entry["kept"]:
                    counts["names"] += entry["source"] != previous
                    previous = entry["source"]
                    statuses.update(filter(None, [entry.get("status")]))
                    print(*(entry[column] for column in COLUMNS), sep="\t", file=text)
    return counts | {
        "top": [[entry[column] for column in ("source", "target", "count")] for entry in top],
        "statuses": dict(statuses),
    }
