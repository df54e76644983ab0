"""Align-semantic: a shard's links by meaning."""

import numpy as np

from exonym.alignment.semantic import NetworkWordEncoder, align_in_context, align_word_vectors
from exonym.neural.models import Model
from exonym.neural.network import load
from exonym.store.artifacts import Artifact, Store
from exonym.tasks.join import Shard
from exonym.tasks.signal import put_links
from exonym.tasks.stage import Stage


def align_semantic(
    store: Store, shard: Shard, encoder: Model, mode: str, batch_tokens: int
) -> Artifact:
    bitext, names = shard.read(store)
    if mode == "words":
        links = align_word_vectors(bitext, NetworkWordEncoder(load(encoder), batch_tokens))
    else:
        pairs = np.unique(names.pairs(bitext))
        links = align_in_context(bitext, pairs, load(encoder), batch_tokens)
    return put_links(store, bitext, links)


ALIGN_SEMANTIC = Stage("align-semantic", 1, align_semantic, unkeyed=("batch_tokens",))
