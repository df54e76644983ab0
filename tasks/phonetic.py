"""Align-phonetic: a shard's links by sound."""

from exonym.alignment.phonetic import Romaniser, align_transliterations
from exonym.store.artifacts import Artifact, Store
from exonym.tasks.join import Shard
from exonym.tasks.signal import put_links
from exonym.tasks.stage import Stage


def align_phonetic(store: Store, shard: Shard, mode: str) -> Artifact:
    bitext, _ = shard.read(store)
    return put_links(store, bitext, align_transliterations(bitext, Romaniser()))


ALIGN_PHONETIC = Stage("align-phonetic", 1, align_phonetic)
