"""Choose-pairs picks what is in doubt, encode reads it, and align-semantic scores each shard."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from exonym.alignment.grid import Grid, cell_scores_table
from exonym.alignment.semantic.context import NOT_ENCODED, encode_pairs, scores_in_grid
from exonym.alignment.semantic.selection import Placed, mentions_to_encode
from exonym.corpus.bitext import Bitext
from exonym.engine.libraries import NETWORKS
from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.neural.models import Model
from exonym.neural.network import load
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.batches import Part, Reader, sentences_in
from exonym.tasks.language import LanguageRun
from exonym.tasks.place_names import Shard, Shards
from exonym.tasks.signal import put_links
from exonym.text.arrays import Hashes, hash_texts, offsets_of
from exonym.text.case import fold_case

_BATCH_PAIRS = 600
# It waits for the mentions as the other signals place them.
Placing = Callable[[], list[Artifact]]


def _choose_pairs(
    store: Store, shards: list[Blob], mentions: list[Blob], enough: int, trust_spelling: bool
) -> Artifact:
    def placed_in(shard: Blob, own: Blob) -> Placed:
        found = store.table(own, ["pair", "source", "confidence", "chance"])
        pairs = store.table(shard, ["source", "hash"]).take(found["pair"])
        return Placed(
            hash_texts(map(fold_case, found["source"].to_pylist())),
            pairs["hash"].to_numpy(),
            pc.utf8_length(pairs["source"]).to_numpy(),
            found["confidence"].to_numpy(),
            found["chance"].to_numpy(),
        )

    every = list(map(placed_in, shards, mentions))
    edges = offsets_of([len(own.pair) for own in every])[1:-1]
    placed = Placed(*map(np.concatenate, zip(*every, strict=True)))
    chosen = np.split(mentions_to_encode(placed, enough, trust_spelling), edges)
    hashes = (np.unique(own.pair[flags]) for own, flags in zip(every, chosen, strict=True))
    return Artifact.of_parts(store.put_table(pa.table({"sentence": own})) for own in hashes)


def _rows_of(hashes: pa.ChunkedArray, wanted: Hashes) -> pa.Array:
    return pc.index_in(pa.array(wanted), hashes)


def _encode(
    store: Store, encoder: Model, sentences: Hashes, text: Blob, batch_tokens: int
) -> Artifact:
    table = store.table(text)
    bitext = Bitext.from_table(table.take(_rows_of(table["hash"], sentences)))
    encoded = encode_pairs(bitext, load(encoder), batch_tokens)
    encoded = encoded.append_column("sentence", pa.array(sentences))
    return Artifact({"encoded": store.put_table(encoded)}, {"sentences": len(bitext)})


def _align_semantic(
    store: Store, shard: Shard, chosen: Blob, encoded_by: str, batches: list[Blob]
) -> Artifact:
    """`encoded_by` stands for the batches in the key, since they depend on what ran before."""
    grid, hashes = Grid(*shard.read(store)), store.table(shard.pairs, ["hash"])["hash"].to_numpy()
    pairs, encoded = np.flatnonzero(np.isin(hashes, sentences_in(store, chosen))), NOT_ENCODED
    if batches:
        held = pa.concat_tables(map(store.table, batches))
        encoded = held.take(_rows_of(held["sentence"], hashes[pairs])).drop_columns("sentence")
    scores, likeness = scores_in_grid(grid, pairs, encoded)
    return put_links(
        store,
        grid.links(scores["mutual"] > 0),
        cell_scores=cell_scores_table(scores),
        likeness=pa.table({"likeness": likeness.round(2)}),
    )


CHOOSE_PAIRS = Stage("choose-pairs", 1, _choose_pairs)
ENCODE = Stage(
    "encode",
    1,
    _encode,
    unkeyed=("text", "batch_tokens"),
    grouped_by="encoder",
    neural=True,
    libraries=NETWORKS,
)
ALIGN_SEMANTIC = Stage("align-semantic", 6, _align_semantic, unkeyed=("batches",))


def align_semantic(
    language: LanguageRun, shards: Shards, placing: Placing, every_mention: bool = False
) -> list[Job]:
    """With `every_mention` no name is skipped, since NER data needs the edges of all of them."""
    chosen, models, places = language.settings.semantic, language.plan.models, shards.text.places
    may_skip = "phonetic" in language.settings.signals and not every_mention
    indexes = language.runner.run(
        CHOOSE_PAIRS,
        shards=shards.text.shards,
        mentions=[made["mentions"] for made in placing()],
        enough=chosen.enough_mentions if may_skip else 0,
        trust_spelling=chosen.trust_spelling and may_skip,
    ).parts
    inputs = {"encoder": models.encoder, "batch_tokens": models.batch_tokens_of(models.encoder)}
    reader = Reader(ENCODE, "encoded", inputs, _BATCH_PAIRS)
    parts = list(map(Part, shards.text.shards, indexes, places))
    batches = reader.read(language.runner, parts, language.workers)
    return language.each_shard(
        ALIGN_SEMANTIC,
        places,
        lambda i: {"shard": shards[i], "chosen": indexes[i], "batches": batches[i]},
        encoded_by=reader.folder,
    )
