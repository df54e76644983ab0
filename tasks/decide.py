"""Decide: one partition of the runs, from the tagger's reading to a list of names."""

from functools import partial

from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.scoring.scorer import Scorer, load_scorer
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tagging.deciding import decide_names
from exonym.tagging.excerpts import Habits
from exonym.tagging.name_index import index_table
from exonym.tasks.propose import Excerpts
from exonym.tasks.tag import gather_tags, read_tags, tagged_by


def _decide(
    store: Store,
    excerpts: Blob,
    habits: list[Blob],
    tagged_by: str,
    tags: list[Blob],
    scorer: Scorer,
    types: dict[str, str],
) -> Artifact:
    table, known = store.table(excerpts), Habits.from_tables(map(store.table, habits))
    names = decide_names(table, partial(read_tags, store, tags), known, scorer, types)
    return Artifact({"names": store.put_table(index_table(list(names)))})


DECIDE = Stage("decide", 3, _decide, unkeyed=("tags",))


def decide(excerpts: Excerpts, tags: list[list[Job]]) -> list[Blob]:
    language = excerpts.corpus.language
    if language.plan.models.tags_are_final or not excerpts.parts:
        return []
    batches = gather_tags(language, tags)
    jobs = language.each_shard(
        DECIDE,
        [part.where for part in excerpts.parts],
        lambda i: {"excerpts": excerpts.parts[i].text, "tags": batches[i]},
        habits=excerpts.habits,
        tagged_by=tagged_by(language),
        scorer=load_scorer("names"),
        types=language.settings.tagger.types,
    )
    return [made["names"] for made in language.runner.gather(jobs)]
