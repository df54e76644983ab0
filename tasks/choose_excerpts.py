"""Choose-excerpts: those that the first pass leaves in doubt, for the tagger itself to read."""

from collections.abc import Sequence

from exonym.engine.runner import Runner
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tagging.doubt import excerpts_in_doubt
from exonym.tasks.batches import Part
from exonym.tasks.gather_tags import read_tags


def _choose_excerpts(store: Store, excerpts: Blob, tags: Blob, doubt: float) -> Artifact:
    table = store.table(excerpts)
    read = read_tags(store, [tags], table["source"].to_pylist())
    chosen = table.filter(excerpts_in_doubt(table, read, doubt)).select(["sentence"])
    return Artifact({"index": store.put_table(chosen)}, {"excerpts": len(chosen)})


CHOOSE_EXCERPTS = Stage("choose-excerpts", 1, _choose_excerpts)


def choose_excerpts(
    runner: Runner, parts: Sequence[Part], tags: list[Blob], doubt: float
) -> list[Part]:
    jobs = [
        runner.submit(
            CHOOSE_EXCERPTS, f"{number}/{len(parts)}", excerpts=part.text, tags=own, doubt=doubt
        )
        for number, (part, own) in enumerate(zip(parts, tags, strict=True), 1)
    ]
    chosen = zip(parts, runner.gather(jobs), strict=True)
    return [Part(part.text, made["index"], part.where) for part, made in chosen]
