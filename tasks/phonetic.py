"""Fit-phonetic learns the pair-HMM from the sample, and align-phonetic scores each shard."""

import io
from dataclasses import replace

import numpy as np
import pyarrow as pa

from exonym.alignment.grid import Grid, planes_table
from exonym.alignment.phonetic import LearnedTransliterator, Romaniser, align_transliterations
from exonym.alignment.sound_learning import learn_sounds
from exonym.alignment.sounds import hear_names
from exonym.alignment.symmetrise import symmetrise
from exonym.arrays import offsets_of, positions_in
from exonym.corpus.bitext import Bitext, Names
from exonym.names.model import learn_spellers
from exonym.names.storage import pack, unpack
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.join import Shard
from exonym.tasks.lexical import flatten_directions
from exonym.tasks.signal import put_links
from exonym.tasks.stage import Stage

_MOST_PAIRS = 12_000


def fit_phonetic(store: Store, shards: list[Shard], limit: int, directions: Blob) -> Artifact:
    sample = store.table(directions)
    hashes = sample["hash"].to_numpy()
    if len(hashes) > _MOST_PAIRS:
        limit = int(hashes[_MOST_PAIRS])
    table, names = _sample_of(store, shards, limit)
    bitext = Bitext.from_table(table)
    found = flatten_directions(sample.take(positions_in(hashes, table["hash"].to_numpy())))
    learned = learn_sounds(Grid(bitext, names), symmetrise(bitext, found.forward, found.reverse))
    return Artifact({"model": store.put(io.BytesIO(pack(*learned)), ".model")} if learned else {})


def _sample_of(store: Store, shards: list[Shard], limit: int) -> tuple[pa.Table, Names]:
    """The pairs whose hash is at most `limit`, with their names' tokens numbered anew."""
    tables, name_tables, tokens = [], [], 0
    for shard in shards:
        table, names = store.table(shard.pairs), Names.from_table(store.table(shard.names))
        chosen = table["hash"].to_numpy() <= limit
        lengths = table["source_tokens"].combine_chunks().value_lengths().to_numpy() // 2
        token_is_chosen = np.repeat(chosen, lengths)
        numbers = tokens + offsets_of(token_is_chosen)
        moved = replace(names, start=numbers[names.start], end=numbers[names.end])
        tables.append(table.filter(chosen))
        name_tables.append(moved.to_table().filter(token_is_chosen[names.start]))
        tokens = numbers[-1]
    return pa.concat_tables(tables), Names.from_table(pa.concat_tables(name_tables))


def align_phonetic(
    store: Store, shard: Shard, model: Blob | None, mode: str, stem: int
) -> Artifact:
    """There is no model in the romanisation mode, or when the sample holds no name."""
    bitext, names = shard.read(store)
    if model is None:
        return put_links(store, bitext, align_transliterations(bitext, Romaniser()), stem)
    hmm, facts = unpack(store.read(model), model.name)
    if mode == "transliteration":
        spellers = LearnedTransliterator(*learn_spellers(hmm, facts["examples"]))
        return put_links(store, bitext, align_transliterations(bitext, spellers), stem)
    grid = Grid(bitext, names)
    heard = hear_names(grid, hmm)
    return put_links(
        store, bitext, grid.links(heard > 0.5), stem, planes=planes_table({"heard": heard})
    )


FIT_PHONETIC = Stage("fit-phonetic", 1, fit_phonetic)
ALIGN_PHONETIC = Stage("align-phonetic", 1, align_phonetic)
