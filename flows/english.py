"""The DAG of what all languages share: their English is tagged once."""

from exonym.config.plan import Plan
from exonym.engine.run import Run
from exonym.engine.runner import Job
from exonym.tasks.ingest import ingest
from exonym.tasks.listed import index_names
from exonym.tasks.propose import Excerpts, propose
from exonym.tasks.tag import tag


def read_english(run: Run[Plan]) -> list[tuple[Excerpts, list[Job], list[Job]]]:
    """For each language, the arguments of `mine_language`."""
    listed = index_names(run)
    corpora = ingest(run)
    excerpts = propose(run, corpora)
    tags = tag(run, excerpts)
    return [(own, batches, listed) for own, batches in zip(excerpts, tags, strict=True)]
