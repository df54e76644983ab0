"""One language by the method that its settings ask for, published or only read."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from exonym.config.plan import Plan
from exonym.engine.results import MiningError
from exonym.engine.run import Run
from exonym.engine.runner import Job
from exonym.flows.english import read_english
from exonym.flows.language import publish_all
from exonym.flows.paper import flow_for
from exonym.lexicon.entries import Entry
from exonym.store.records import Record
from exonym.tasks.ingest import Ingested
from exonym.tasks.own_names import OwnNames
from exonym.tasks.publish import final_entries


def mine_language(corpus: Ingested, names: OwnNames, listed: list[Job]) -> Record:
    return publish_all(*flow_for(corpus.language.settings)(corpus, names, listed), listed)


def unpublished_entries(run: Run[Plan]) -> dict[str, Iterator[Entry]]:
    """Each language's rows as mined, for `score` and `compare`, which must replace no result."""
    languages, settings = read_english(run), run.plan.settings
    if run.results:
        raise MiningError(run.results)
    with ThreadPoolExecutor(min(run.workers, settings.resources.languages_in_flight)) as pool:
        try:
            found = list(pool.map(flow_for(settings), *zip(*languages, strict=True)))
        finally:
            run.stopping.set()
    store, threshold = run.plan.store, settings.lexicon.threshold
    return {
        mined.corpus.language.code: final_entries(store, entries, threshold, [])
        for mined, entries in found
    }
