"""Align-semantic: a shard's links and scores by meaning."""

import pyarrow as pa

from exonym.alignment.context import score_in_context
from exonym.alignment.doubt import pairs_in_doubt
from exonym.alignment.grid import Grid, planes_table
from exonym.alignment.laser import LaserEncoder
from exonym.alignment.semantic import NetworkWordEncoder, align_word_vectors
from exonym.neural.models import Model
from exonym.neural.network import load
from exonym.store.artifacts import Artifact, Store
from exonym.tasks.join import Shard
from exonym.tasks.signal import put_links
from exonym.tasks.stage import Stage


def align_semantic(
    store: Store,
    shard: Shard,
    encoder: Model,
    mode: str,
    enough: int,
    trust_spelling: bool,
    stem: int,
    batch_tokens: int,
) -> Artifact:
    bitext, names = shard.read(store)
    if mode == "laser":
        return put_links(store, bitext, align_word_vectors(bitext, LaserEncoder(encoder)), stem)
    if mode == "words":
        links = align_word_vectors(bitext, NetworkWordEncoder(load(encoder), batch_tokens))
        return put_links(store, bitext, links, stem)
    grid = Grid(bitext, names)
    pairs = pairs_in_doubt(bitext, names, enough, trust_spelling)
    meanings = score_in_context(grid, pairs, load(encoder), batch_tokens)
    return put_links(
        store,
        bitext,
        grid.links(meanings.planes["mutual"] > 0),
        stem,
        planes=planes_table(meanings.planes),
        likeness=pa.table({"likeness": meanings.likeness.round(2)}),
    )


ALIGN_SEMANTIC = Stage("align-semantic", 2, align_semantic, unkeyed=("batch_tokens",), neural=True)
