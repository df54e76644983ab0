"""Writing `lexicon.tsv` and `lexicon.parquet`."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from exonym.lexicon.entries import SCHEMA, Entry

COLUMNS = ("source", "target", "type", "count", "score")
_ROW_GROUP = 5000


def write_lexicon(entries: Iterable[Entry], tsv: Path, parquet: Path) -> dict[str, int]:
    """Write sorted entries as a stream, and count the names and rows."""
    counts = {"names": 0, "rows": 0, "rows_under_threshold": 0}
    previous = None
    stream = iter(entries)
    with (
        tsv.open("w", encoding="utf-8", newline="\n") as text,
        pq.ParquetWriter(parquet, SCHEMA, compression="zstd") as table,
    ):
        print(*COLUMNS, sep="\t", file=text)
        while batch := list(islice(stream, _ROW_GROUP)):
            table.write_table(pa.Table.from_pylist(batch, SCHEMA))
            for entry in batch:
                counts["rows" if entry["kept"] else "rows_under_threshold"] += 1
                if entry["kept"]:
                    counts["names"] += entry["source"] != previous
                    previous = entry["source"]
                    print(*(entry[column] for column in COLUMNS), sep="\t", file=text)
    return counts
