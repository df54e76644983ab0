"""Fit-lexical learns eflomal's priors from a sample, and align-lexical links each shard."""

import numpy as np
import pyarrow as pa

from exonym.alignment.lexical import Directions, align_words, learn_priors, sides
from exonym.alignment.symmetrise import symmetrise
from exonym.arrays import Ints, positions_in
from exonym.corpus.bitext import Bitext
from exonym.settings import LexicalSettings
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.signal import put_links
from exonym.tasks.stage import Stage


def fit_lexical(
    store: Store, shards: list[Blob], limit: int, settings: LexicalSettings
) -> Artifact:
    """The sample is the pairs whose hash is at most `limit`. Their links are kept for reuse."""
    sample = read_sample(store, shards, limit)
    bitext = Bitext.from_table(sample)
    source, target = sides(bitext, settings.stem)
    found = align_words(source, target, settings.effort)
    directions = by_pair(bitext, found).append_column("hash", sample["hash"]).sort_by("hash")
    files = {
        "priors": store.put_table(learn_priors(source, target, found)),
        "directions": store.put_table(directions),
    }
    return Artifact(files, {"pairs": len(bitext)})


def read_sample(store: Store, shards: list[Blob], limit: int) -> pa.Table:
    tables = (store.table(shard) for shard in shards)
    return pa.concat_tables(table.filter(table["hash"].to_numpy() <= limit) for table in tables)


def align_lexical(
    store: Store, shard: Blob, priors: Blob, directions: Blob, settings: LexicalSettings
) -> Artifact:
    table, sample = store.table(shard), store.table(directions)
    rows = positions_in(sample["hash"].to_numpy(), table["hash"].to_numpy())
    known = sample.drop_columns("hash")
    if (new := rows < 0).any():
        rest = Bitext.from_table(table.filter(new))
        found = align_words(*sides(rest, settings.stem), settings.effort, store.table(priors))
        rows[new] = len(known) + np.arange(len(rest))
        known = pa.concat_tables([known, by_pair(rest, found)])
    own = known.take(rows)
    bitext, found = Bitext.from_table(table), flatten_directions(own)
    links = symmetrise(bitext, found.forward, found.reverse)
    return put_links(store, bitext, links, settings.stem, directions=own)


def by_pair(bitext: Bitext, found: Directions) -> pa.Table:
    def lists(offsets: Ints, values: Ints) -> pa.Array:
        return pa.ListArray.from_arrays(offsets.astype(np.int32), values)

    forward = lists(bitext.target.offsets, found.forward)
    return pa.table({"forward": forward, "reverse": lists(bitext.source.offsets, found.reverse)})


def flatten_directions(table: pa.Table) -> Directions:
    columns = (table[name].combine_chunks().flatten() for name in ("forward", "reverse"))
    return Directions(*(np.array(column.to_numpy()) for column in columns))


FIT_LEXICAL = Stage("fit-lexical", 1, fit_lexical)
ALIGN_LEXICAL = Stage("align-lexical", 1, align_lexical)
