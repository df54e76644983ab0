"""Link aliases: one task sees the whole lexicon, without its sentences."""

import sys
from dataclasses import fields

import pyarrow as pa

from exonym.corpus.bitext import is_person
from exonym.engine.stage import Stage
from exonym.lexicon.aliases import LightRow, find_aliases
from exonym.lexicon.entries import ROW_GROUP, with_columns
from exonym.lexicon.enumerations import withhold_enumerations
from exonym.lexicon.lending import lend_evidence, lend_types
from exonym.lexicon.retyping import retype_by_use
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.language import LanguageRun

_READ = [own.name for own in fields(LightRow)]
_SET = ("type", "score", "reason", "concept")


def _light_rows(table: pa.Table) -> list[LightRow]:
    columns = table.to_pydict()
    for repeated in ("type", "form", "reason"):  # there are few, so a million rows can share them
        columns[repeated] = list(map(sys.intern, columns[repeated]))
    return list(map(LightRow, *(columns[name] for name in _READ)))


def _link_aliases(store: Store, entries: list[Blob], person_types: list[str]) -> Artifact:
    partitions = [_light_rows(store.table(blob, _READ)) for blob in entries]
    rows = [row for own in partitions for row in own]
    names = find_aliases(rows, person_types)
    retype_by_use(names)
    lend_types(names)
    lend_evidence(rows, names)
    withhold_enumerations(names)
    tables = (
        with_columns(store.table(blob), {name: [getattr(r, name) for r in own] for name in _SET})
        for blob, own in zip(entries, partitions, strict=True)
    )
    return Artifact.of_parts(store.put_table(table, ROW_GROUP) for table in tables)


LINK_ALIASES = Stage("link-aliases", 5, _link_aliases)


def link_aliases(language: LanguageRun, entries: list[Blob]) -> list[Blob]:
    if not entries:
        return []
    types = language.settings.tagger.types
    person_types = sorted({"PER", *(kind for label, kind in types.items() if is_person(label))})
    return language.runner.run(LINK_ALIASES, entries=entries, person_types=person_types).parts
