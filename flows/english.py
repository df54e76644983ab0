"""The DAG of what all languages share: an English name is decided once for a run."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from itertools import islice

from exonym.config.plan import Plan
from exonym.engine.run import Run
from exonym.engine.runner import Job, Runner
from exonym.store.artifacts import Blob
from exonym.tagging.backends import TaggerChoice
from exonym.tasks.batches import Part
from exonym.tasks.choose_excerpts import choose_excerpts
from exonym.tasks.decide import decide
from exonym.tasks.ingest import Ingested, ingest
from exonym.tasks.listed import index_names
from exonym.tasks.own_names import NamesTable, OwnNames, keep_names, kept_names, split_names
from exonym.tasks.propose import Proposed, propose
from exonym.tasks.sample_excerpts import count_casing, sample_excerpts
from exonym.tasks.tag import tag


def read_english(run: Run[Plan]) -> list[tuple[Ingested, OwnNames, list[Job]]]:
    """For each language that could be read, the arguments of `mine_language`."""
    listed = index_names(run)
    proposed = propose(run, ingest(run))
    names = _start_names(run, [own for own in proposed if own.corpus.shards])
    corpora = {own.corpus.language.code: own.corpus for own in proposed}
    return [(corpus, names.get(code, list), listed[code]) for code, corpus in corpora.items()]


def tag_excerpts(
    run: Run[Plan], runner: Runner, tagger: TaggerChoice, parts: Sequence[Part]
) -> list[list[Blob]]:
    """For each part, the tags of the first pass, if there is one, and then the tagger's own."""
    if not (first_pass := run.plan.models.first_pass):
        return [[own] for own in tag(run, runner, tagger, parts)]
    first = tag(run, runner, first_pass, parts)
    doubtful = choose_excerpts(runner, parts, first, run.plan.settings.tagger.doubt)
    return [list(both) for both in zip(first, tag(run, runner, tagger, doubtful), strict=True)]


def _decide_names(run: Run[Plan], tagger: TaggerChoice, proposed: Sequence[Proposed]) -> NamesTable:
    runner, plan = run.runner(run.plan.source), run.plan
    casing = count_casing(runner, plan.settings, proposed)
    parts = sample_excerpts(runner, plan.settings, proposed)
    tags = tag_excerpts(run, runner, tagger, parts)
    names = split_names(runner, decide(runner, plan, parts, tags, casing), proposed)
    codes = (own.corpus.language.code for own in proposed)
    return NamesTable({code: [own] for code, own in zip(codes, names, strict=True)}, runner.ledger)


def _tag_sentences(
    run: Run[Plan], tagger: TaggerChoice, proposed: Sequence[Proposed]
) -> NamesTable:
    """Where each sentence's own tags are final, there is nothing to decide."""
    runner, corpora = run.runner(run.plan.source), [own.corpus for own in proposed]
    parts = [Part(s.text, s.index, s.where) for corpus in corpora for s in corpus.shards]
    tags = iter(tag(run, runner, tagger, parts))
    by_code = {own.language.code: list(islice(tags, len(own.shards))) for own in corpora}
    return NamesTable(by_code, runner.ledger)


def _start_names(run: Run[Plan], proposed: Sequence[Proposed]) -> dict[str, OwnNames]:
    """The table is made on a thread, so that languages can tokenise and fit in the meantime."""
    if not (tagger := run.plan.models.tagger):
        return {}
    make = _tag_sentences if run.plan.models.tags_are_final else _decide_names
    thread, table, names = ThreadPoolExecutor(1), None, dict[str, OwnNames]()
    for own in proposed:
        source = kept_names(own) or (
            table := table or thread.submit(copy_context().run, make, run, tagger, proposed)
        )
        names[own.corpus.language.code] = partial(keep_names, own, source)
    thread.shutdown(wait=False)
    return names
