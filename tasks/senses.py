"""Split senses: in one partition, a name's rival rows are compared by their own sentences."""

from collections import defaultdict
from itertools import groupby
from operator import itemgetter

import pyarrow as pa
import pyarrow.compute as pc

from exonym.engine.libraries import NETWORKS, TEXT
from exonym.engine.stage import Stage
from exonym.languages.language import Language
from exonym.lexicon.entries import ROW_GROUP, with_columns
from exonym.lexicon.senses import mark_senses, rival_rows, usage_of, vote_on_types
from exonym.projection.mentions import mentions_by_name
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tagging.backends import TaggerChoice
from exonym.tagging.source import source_language
from exonym.tasks.language import LanguageRun
from exonym.text.arrays import hash_texts
from exonym.text.case import fold_case

_SET = ["type", "sense", "context"]
_READ = ["source", "target", "count", "score", "variants", "is_listed", *_SET]


def _split_senses(
    store: Store,
    entries: Blob,
    mentions: Blob,
    source: Language,
    tagger: TaggerChoice | None,
    types: dict[str, str],
    batch_tokens: int,
) -> Artifact:
    table = store.table(entries)
    rows = table.select(_READ).to_pylist()
    names = {name: list(own) for name, own in groupby(rows, itemgetter("source"))}
    rivals = {name: found for name, own in names.items() if (found := rival_rows(own))}
    if not rivals:
        return Artifact({"entries": entries})
    held, keys = store.table(mentions), pa.array(hash_texts(map(fold_case, rivals)))
    by_name = defaultdict(list)
    for own in mentions_by_name(held.filter(pc.is_in(held["key"], keys))):
        by_name[fold_case(own[0].source)] = own
    english = source_language(source)
    usages = {
        name: [usage_of(row, by_name[fold_case(name)], english) for row in own]
        for name, own in rivals.items()
    }
    unlisted = [own for own in usages.values() if not own[0].entry["is_listed"]]
    if tagger and unlisted:  # the first pass knows a word's usual type, but not its rarer sense
        loaded = tagger.load(batch_tokens)
        vote_on_types([usage for own in unlisted for usage in own[1:]], loaded, types)
        # The commonest row gave the name its type, so it is read only where a rival has another.
        disputed = (o for o in unlisted if any(u.voted_type != u.entry["type"] for u in o[1:]))
        vote_on_types([own[0] for own in disputed], loaded, types)
    for name, compared in usages.items():
        mark_senses(names[name], compared)
    table = with_columns(table, {column: [row[column] for row in rows] for column in _SET})
    return Artifact({"entries": store.put_table(table, ROW_GROUP)})


SPLIT_SENSES = Stage(
    "split-senses",
    6,
    _split_senses,
    unkeyed=("batch_tokens",),
    neural=True,
    libraries=(*TEXT, *NETWORKS),
)


def split_senses(language: LanguageRun, entries: list[Blob], mentions: list[Blob]) -> list[Blob]:
    """Each partition of `entries` was made from the same one of `mentions`."""
    models = language.plan.models
    tagger = models.tagger
    jobs = language.each_shard(
        SPLIT_SENSES,
        [""] * len(entries),
        lambda i: {"entries": entries[i], "mentions": mentions[i]},
        source=language.source,
        tagger=tagger,
        types=language.settings.tagger.types,
        batch_tokens=models.batch_tokens_of(tagger.model if tagger else None),
    )
    return [made["entries"] for made in language.runner.gather(jobs)]
