"""Fit-phonetic learns the pair-HMM from the sample, and align-phonetic scores each shard."""

import io
from dataclasses import replace

import numpy as np
import pyarrow as pa

from exonym.alignment.grid import Grid, cell_scores_table
from exonym.alignment.lexical.symmetrise import symmetrise
from exonym.alignment.phonetic.learning import learn_sounds
from exonym.alignment.phonetic.posteriors import phonetic_posteriors
from exonym.alignment.phonetic.transliteration import (
    Romaniser,
    align_transliterations,
)
from exonym.corpus.bitext import Bitext, Names
from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.names.storage import pack, unpack
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.known import put_terms, read_terms
from exonym.tasks.language import LanguageRun
from exonym.tasks.place_names import Shard, Shards
from exonym.tasks.signal import flatten_directions, put_links
from exonym.text.arrays import Hashes, offsets_of, positions_in

_MOST_PAIRS = 12_000


def _fit_phonetic(
    store: Store, shards: list[Shard], directions: Blob, terms: Blob | None
) -> Artifact:
    """It learns from some of the pairs that the word aligner's fit has linked, and from `terms`."""
    sample = store.table(directions)
    hashes = sample["hash"].to_numpy()
    table, names = _sample_of(store, shards, hashes[:_MOST_PAIRS])
    bitext = Bitext.from_table(table)
    found = flatten_directions(sample.take(positions_in(hashes, table["hash"].to_numpy())))
    links = symmetrise(bitext, found.forward, found.reverse)
    known = [(term.source, term.target) for term in read_terms(store, terms)] if terms else []
    learned = learn_sounds(Grid(bitext, names), links, known)
    return Artifact({"model": store.put(io.BytesIO(pack(*learned)), ".model")} if learned else {})


def _sample_of(store: Store, shards: list[Shard], hashes: Hashes) -> tuple[pa.Table, Names]:
    """The pairs that have these hashes, with their names' tokens numbered anew."""
    tables, name_tables, tokens = [], [], 0
    for shard in shards:
        table, names = store.table(shard.pairs), Names.from_table(store.table(shard.names))
        chosen = positions_in(hashes, table["hash"].to_numpy()) >= 0
        lengths = table["source_tokens"].combine_chunks().value_lengths().to_numpy() // 2
        token_is_chosen = np.repeat(chosen, lengths)
        numbers = tokens + offsets_of(token_is_chosen)
        moved = replace(names, start=numbers[names.start], end=numbers[names.end])
        tables.append(table.filter(chosen))
        name_tables.append(moved.to_table().filter(token_is_chosen[names.start]))
        tokens = numbers[-1]
    return pa.concat_tables(tables), Names.from_table(pa.concat_tables(name_tables))


def _align_phonetic(store: Store, shard: Shard, model: Blob | None) -> Artifact:
    """If the sample holds no name there is no model, and romanised words are compared."""
    bitext, names = shard.read(store)
    if model is None:
        return put_links(store, align_transliterations(bitext, Romaniser()))
    hmm, _ = unpack(store.read(model), model.name)
    grid = Grid(bitext, names)
    posteriors = phonetic_posteriors(grid, hmm)
    return put_links(
        store,
        grid.links(posteriors > 0.5),
        cell_scores=cell_scores_table({"phonetic": posteriors}),
    )


FIT_PHONETIC = Stage("fit-phonetic", 3, _fit_phonetic)
ALIGN_PHONETIC = Stage("align-phonetic", 4, _align_phonetic)


def fit_phonetic(language: LanguageRun, shards: Shards, priors: list[Job]) -> list[Job]:
    (fitted,) = language.runner.gather(priors)
    sample = {"shards": shards.shards, "directions": fitted["directions"]}
    return [language.runner.submit(FIT_PHONETIC, terms=put_terms(language), **sample)]


def name_model(language: LanguageRun, sounds: list[Job]) -> Blob | None:
    return next((made.files.get("model") for made in language.runner.gather(sounds)), None)


def align_phonetic(language: LanguageRun, shards: Shards, sounds: list[Job]) -> list[Job]:
    return language.each_shard(
        ALIGN_PHONETIC,
        shards.text.places,
        lambda i: {"shard": shards[i]},
        model=name_model(language, sounds),
    )
