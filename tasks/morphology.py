"""Fit-morphology learns a language's endings once, from a sample of all of its text."""

from dataclasses import dataclass
from functools import lru_cache

import pyarrow as pa

from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.languages.language import Language
from exonym.lexicon.consolidation import draft_entries, learn_from
from exonym.morphology.dictionaries import dictionary_for
from exonym.morphology.learning import Morphology
from exonym.names.pair_hmm import PairHmm
from exonym.names.storage import unpack
from exonym.projection.mentions import mentions_by_name, sample_mentions, with_sentences
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tagging.source import source_language
from exonym.tasks.language import LanguageRun
from exonym.tasks.phonetic import name_model
from exonym.tasks.tokenise import Tokenised


@dataclass(frozen=True)
class Resources:
    """What the forms of a language's names are judged by, besides its text."""

    source: Language
    target: Language
    sounds: Blob | None

    def identity(self) -> object:
        return [self.source, self.target, self.sounds]

    def hmm(self, store: Store) -> PairHmm | None:
        return unpack(store.read(self.sounds), self.sounds.name)[0] if self.sounds else None


def resources_of(language: LanguageRun, sounds: list[Job]) -> Resources:
    return Resources(language.source, language.target, name_model(language, sounds))


def _fit_morphology(
    store: Store, shards: list[Blob], mentions: list[Blob], limit: int, resources: Resources
) -> Artifact:
    """The sample is the pairs whose hash is at most `limit`."""
    tables, sentences = [], []
    for shard, own in zip(shards, mentions, strict=True):
        pairs, placed = store.table(shard, ["source", "target", "hash"]), store.table(own)
        is_sampled = pairs["hash"].to_numpy() <= limit
        tables.append(with_sentences(placed.filter(is_sampled[placed["pair"].to_numpy()]), pairs))
        sentences += pairs["target"].filter(is_sampled).to_pylist()
    names = mentions_by_name(sample_mentions(pa.concat_tables(tables)))
    dictionary = dictionary_for(resources.target)
    drafts = draft_entries(
        names, dictionary, source_language(resources.source), resources.hmm(store)
    )
    return Artifact({"counts": store.put_table(learn_from(drafts, sentences))})


FIT_MORPHOLOGY = Stage("fit-morphology", 5, _fit_morphology)


def fit_morphology(
    language: LanguageRun, text: Tokenised, mentions: list[Artifact], sounds: list[Job]
) -> list[Job]:
    if not mentions:
        return []
    job = language.runner.submit(
        FIT_MORPHOLOGY,
        shards=text.shards,
        mentions=[made["mentions"] for made in mentions],
        limit=text.sample_limit(language),
        resources=resources_of(language, sounds),
    )
    return [job]


@lru_cache(maxsize=1)
def load_morphology(out: str, counts: Blob, resources: Resources) -> Morphology:
    """A worker keeps it for a language's next partition."""
    store, dictionary = Store(out), dictionary_for(resources.target)
    source = source_language(resources.source)
    return Morphology(store.table(counts), resources.hmm(store), dictionary, source)
