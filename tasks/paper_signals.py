"""Align-semantic by Eq. 1 and align-phonetic by Eq. 2, as in the paper."""

from exonym.alignment.phonetic.transliteration import (
    LearnedTransliterator,
    Romaniser,
    align_transliterations,
)
from exonym.alignment.semantic.laser import LaserEncoder
from exonym.alignment.semantic.word_vectors import NetworkWordEncoder, align_word_vectors
from exonym.corpus.bitext import Bitext
from exonym.engine.libraries import NETWORKS, SPELLING
from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.names.storage import unpack
from exonym.neural.models import Model
from exonym.neural.network import load
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.language import LanguageRun
from exonym.tasks.phonetic import name_model
from exonym.tasks.place_names import Shards
from exonym.tasks.semantic import Placing
from exonym.tasks.signal import put_links


def _by_word_vectors(
    store: Store, pairs: Blob, encoder: Model, backend: str, batch_tokens: int
) -> Artifact:
    bitext = Bitext.from_table(store.table(pairs))
    if backend == "laser":
        return put_links(store, align_word_vectors(bitext, LaserEncoder(encoder)))
    words = NetworkWordEncoder(load(encoder), batch_tokens)
    return put_links(store, align_word_vectors(bitext, words))


def _by_edit_distance(store: Store, pairs: Blob, model: Blob | None) -> Artifact:
    """There is no model if the sample holds no name."""
    bitext = Bitext.from_table(store.table(pairs))
    if model is None:
        return put_links(store, align_transliterations(bitext, Romaniser()))
    hmm, facts = unpack(store.read(model), model.name)
    spellers = LearnedTransliterator(hmm, facts["examples"])
    return put_links(store, align_transliterations(bitext, spellers))


BY_WORD_VECTORS = Stage(
    "align-semantic",
    1,
    _by_word_vectors,
    unkeyed=("batch_tokens",),
    neural=True,
    libraries=(*NETWORKS, *SPELLING, "laserembeddings"),
)
BY_EDIT_DISTANCE = Stage("align-phonetic", 1, _by_edit_distance)


def align_by_word_vectors(language: LanguageRun, shards: Shards, _: Placing) -> list[Job]:
    return language.each_shard(
        BY_WORD_VECTORS,
        shards.text.places,
        lambda i: {"pairs": shards[i].pairs},
        encoder=language.plan.models.encoder,
        backend=language.settings.semantic.backend,
        batch_tokens=language.plan.models.batch_tokens_of(language.plan.models.encoder),
    )


def align_by_edit_distance(language: LanguageRun, shards: Shards, sounds: list[Job]) -> list[Job]:
    model = name_model(language, sounds)
    return language.each_shard(
        BY_EDIT_DISTANCE, shards.text.places, lambda i: {"pairs": shards[i].pairs}, model=model
    )
