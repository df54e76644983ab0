"""Consolidate: one partition of the English names, from mentions to entries."""

from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.lexicon.consolidation import draft_entries, merge_equal
from exonym.lexicon.counting import count_pairs
from exonym.lexicon.dictionary_forms import choose_dictionary_forms
from exonym.lexicon.entries import ROW_GROUP, entries_table
from exonym.lexicon.score import score_entries
from exonym.projection.mentions import mentions_by_name
from exonym.scoring.scorer import Scorer
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.language import LanguageRun
from exonym.tasks.morphology import Resources, load_morphology, resources_of


def _consolidate(
    store: Store, mentions: Blob, counts: Blob, resources: Resources, scorers: dict[str, Scorer]
) -> Artifact:
    morphology = load_morphology(store.out, counts, resources)
    names = mentions_by_name(store.table(mentions))
    drafts = draft_entries(names, morphology.dictionary, morphology.source, morphology.hmm)
    choose_dictionary_forms(drafts, morphology, scorers)
    entries = score_entries(merge_equal(drafts), morphology, scorers)
    return Artifact({"entries": store.put_table(entries_table(entries), ROW_GROUP)})


def _count_pairs(store: Store, mentions: Blob) -> Artifact:
    names = mentions_by_name(store.table(mentions))
    entries = (entry for own in names for entry in count_pairs(own))
    return Artifact({"entries": store.put_table(entries_table(entries), ROW_GROUP)})


CONSOLIDATE = Stage("consolidate", 24, _consolidate)
COUNT_PAIRS = Stage("count-pairs", 4, _count_pairs)


def consolidate(
    language: LanguageRun, partitions: list[Blob], morphology: list[Job], sounds: list[Job]
) -> list[Blob]:
    if not partitions:
        return []
    (fitted,), bundle = language.runner.gather(morphology), language.plan.models.bundle
    jobs = language.each_shard(
        CONSOLIDATE,
        [""] * len(partitions),
        lambda i: {"mentions": partitions[i]},
        counts=fitted["counts"],
        resources=resources_of(language, sounds),
        scorers={name: bundle[name] for name in ("forms", "row-form", "row-name", "row-pair")},
    )
    return [made["entries"] for made in language.runner.gather(jobs)]


def count(language: LanguageRun, partitions: list[Blob]) -> list[Blob]:
    """The paper's lexicon, in which pairs are counted as they stand."""
    places = [""] * len(partitions)
    jobs = language.each_shard(COUNT_PAIRS, places, lambda i: {"mentions": partitions[i]})
    return [made["entries"] for made in language.runner.gather(jobs)]
