"""`exonym.read_lexicon`."""

import os
from itertools import islice

import pandas as pd
import pyarrow as pa

from exonym.api.arguments import Location
from exonym.lexicon.entries import SCHEMA
from exonym.outputs.current import current_lexicons
from exonym.store.files import absolute

_BATCH = 5000


def read_lexicon(
    out: Location, language: str, *, source: str | None = None, doubtful: bool = False
) -> pd.DataFrame:
    """A language's rows as corrected today, with their evidence.

    With `doubtful`, those under the threshold or dropped are there too, with `kept` false.
    """
    (lexicon,) = current_lexicons(absolute(os.fspath(out)), [language], source).values()
    entries = (entry for entry in lexicon.entries(*SCHEMA.names) if doubtful or entry["kept"])
    batches = []
    while batch := list(islice(entries, _BATCH)):
        batches.append(pa.RecordBatch.from_pylist(batch, SCHEMA))
    frame: pd.DataFrame = pa.Table.from_batches(batches, SCHEMA).to_pandas()
    return frame
