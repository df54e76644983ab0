"""The user's own names: index-names makes them searchable, and list-unmined reports misses."""

import io
from collections.abc import Mapping

import pyarrow as pa

from exonym.config.plan import Plan
from exonym.engine.run import Run
from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.lexicon.corrections import Correction
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tagging.name_index import Name, index_table
from exonym.tasks.language import LanguageRun
from exonym.tasks.publish import choices, final_entries
from exonym.text.case import fold_case

FILE_NAME = "unmined.tsv"
ABSENT, UNTRANSLATED = "not in the corpus", "no translation found"


def _index_names(store: Store, names: Blob) -> Artifact:
    rows = zip(*store.table(names).to_pydict().values(), strict=True)
    index = index_table([Name(text, kind, 1, kind, True, is_listed=True) for text, kind in rows])
    return Artifact({"names": store.put_table(index)})


def _list_unmined(
    store: Store,
    listed: list[Blob],
    mentions: list[Blob],
    entries: list[Blob],
    threshold: float,
    corrections: list[Correction],
) -> Artifact:
    index = pa.concat_tables(store.table(blob, ["text", "type"]) for blob in listed)
    names, types = sorted(set(index["text"].to_pylist())), set(index["type"].to_pylist()) - {""}
    sources = (store.table(blob, ["source"])["source"].unique() for blob in mentions)
    held = {fold_case(source) for own in sources for source in own.to_pylist()}
    final = final_entries(store, entries, threshold, corrections)
    mined = {fold_case(entry["source"]) for entry in final if entry["kept"]}
    counts, lines = {"names": len(names), ABSENT: 0, UNTRANSLATED: 0}, ["source\treason\n"]
    for name in names:
        if fold_case(name) not in mined:
            reason = UNTRANSLATED if fold_case(name) in held else ABSENT
            counts[reason] += 1
            lines.append(f"{name}\t{reason}\n")
    file = store.put(io.BytesIO("".join(lines).encode()), ".tsv")
    return Artifact({FILE_NAME: file}, counts | {"types": sorted(types)})


INDEX_NAMES = Stage("index-names", 3, _index_names)
LIST_UNMINED = Stage("list-unmined", 1, _list_unmined)


def index_names(run: Run[Plan]) -> dict[str, list[Job]]:
    """For each language, the indexes of `--names` and of its own part of the termbase."""
    runner, jobs = run.runner(run.plan.source), dict[Blob, Job]()

    def indexed(names: Mapping[str, str]) -> Job:
        table = pa.table({"text": list(names), "type": list(names.values())})
        if (blob := runner.with_retries(run.plan.store.put_table, table)) not in jobs:
            jobs[blob] = runner.submit(INDEX_NAMES, names=blob)
        return jobs[blob]

    shared = [indexed(run.plan.names)] if run.plan.names else []
    listed = dict.fromkeys(run.plan.corpora, shared)
    for code, terms in run.plan.known.items():
        names = {t.source: t.type.upper() for t in terms if any(map(str.isalnum, t.source))}
        if names := {name: kind for name, kind in names.items() if name not in run.plan.names}:
            listed[code] = [*shared, indexed(names)]
    return listed


def list_unmined(
    language: LanguageRun, listed: list[Job], mentions: list[Artifact], entries: list[Blob]
) -> Artifact | None:
    if not listed:
        return None
    return language.runner.run(
        LIST_UNMINED,
        listed=[made["names"] for made in language.runner.gather(listed)],
        mentions=[made["mentions"] for made in mentions],
        entries=entries,
        **choices(language),
    )
