"""What the stages of the three signals read and write alike."""

import numpy as np
import pyarrow as pa

from exonym.alignment import SIGNALS
from exonym.alignment.lexical.eflomal import Directions
from exonym.alignment.links import Links
from exonym.corpus.bitext import Bitext
from exonym.engine.runner import Job
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.language import LanguageRun
from exonym.text.arrays import Ints

Aligned = dict[str, list[Artifact]]  # for each signal in use, an artifact for each shard


def gather_signals(language: LanguageRun, *signals: list[Job]) -> Aligned:
    """Wait for all three signals, so that one failed shard lets every other finish."""
    language.runner.gather(job for jobs in signals for job in jobs)
    named = zip(SIGNALS, signals, strict=True)
    return {signal: language.runner.gather(jobs) for signal, jobs in named if jobs}


def put_links(store: Store, links: Links, **tables: pa.Table) -> Artifact:
    """`tables` are what else the signal has to say to `project`."""
    files = {name: store.put_table(t) for name, t in (tables | {"links": links.to_table()}).items()}
    return Artifact(files, {"links": len(links.source)})


def read_sample(store: Store, shards: list[Blob], limit: int) -> pa.Table:
    tables = (store.table(shard) for shard in shards)
    return pa.concat_tables(table.filter(table["hash"].to_numpy() <= limit) for table in tables)


def by_pair(bitext: Bitext, found: Directions) -> pa.Table:
    def lists(offsets: Ints, values: Ints) -> pa.Array:
        return pa.ListArray.from_arrays(offsets.astype(np.int32), values)

    forward = lists(bitext.target.offsets, found.forward)
    return pa.table({"forward": forward, "reverse": lists(bitext.source.offsets, found.reverse)})


def flatten_directions(table: pa.Table) -> Directions:
    columns = (table[name].combine_chunks().flatten() for name in ("forward", "reverse"))
    return Directions(*(np.array(column.to_numpy()) for column in columns))
