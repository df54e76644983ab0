"""Consolidate: one partition of the English names, from mentions to entries."""

from collections.abc import Iterator

from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.lexicon.consolidation import (
    draft_entries,
    learn_morphology,
    merge_equal,
)
from exonym.lexicon.counting import count_pairs
from exonym.lexicon.entries import Entry, entries_table
from exonym.lexicon.score import FACTORS, score_entries
from exonym.lexicon.settling import choose_base_forms
from exonym.morphology.dictionaries import dictionary_for, libraries_for
from exonym.names.storage import unpack
from exonym.projection.mentions import mentions_by_name
from exonym.scoring.scorer import Scorer, load_scorer
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.language import Language
from exonym.tasks.phonetic import name_model

_ROW_GROUP = 500  # publishing holds one group of every partition at a time


def _consolidate(
    store: Store,
    mentions: Blob,
    method: str,
    model: Blob | None,
    scorers: dict[str, Scorer],
    language: str,
    libraries: dict[str, str],
) -> Artifact:
    """A partition is a fair sample of the names, so it can learn the endings by itself."""
    names = mentions_by_name(store.table(mentions))
    entries: Iterator[Entry]
    if method == "counts":
        entries = (entry for group in names for entry in count_pairs(group))
    else:
        dictionary = dictionary_for(language, libraries)
        drafts = draft_entries(names, method == "base-forms", dictionary)
        hmm = unpack(store.read(model), model.name)[0] if model else None
        choose_base_forms(drafts, learn_morphology(drafts, hmm, dictionary), scorers["forms"])
        entries = score_entries(merge_equal(drafts), dictionary, scorers)
    return Artifact({"entries": store.put_table(entries_table(entries), _ROW_GROUP)})


CONSOLIDATE = Stage("consolidate", 14, _consolidate)


def consolidate(language: Language, partitions: list[Blob], sounds: list[Job]) -> list[Blob]:
    jobs = language.each_shard(
        CONSOLIDATE,
        [""] * len(partitions),
        lambda i: {"mentions": partitions[i]},
        method=language.settings.lexicon.method,
        model=name_model(language, sounds),
        scorers={name: load_scorer(name) for name in ("forms", *FACTORS)},
        language=language.code,
        libraries=libraries_for(language.code),
    )
    return [made["entries"] for made in language.runner.gather(jobs)]
