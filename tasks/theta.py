"""Estimate θ for the whole corpus, from one signal's links. Otherwise each shard has its own."""

from exonym.alignment import theta
from exonym.alignment.links import Links
from exonym.corpus.bitext import Bitext
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.partitions import by_key
from exonym.tasks.language import LanguageRun
from exonym.tasks.signal import Aligned
from exonym.tasks.tokenise import Tokenised


def _estimate(
    store: Store, shards: list[Blob], links: list[Blob], stem: int, partitions: int
) -> Artifact:
    counts = (
        theta.count_links(Bitext.from_table(pairs), Links.from_table(own), stem)
        for pairs, own in zip(map(store.table, shards), map(store.table, links), strict=True)
    )
    tables = map(theta.estimate_theta, by_key(counts, partitions))
    return Artifact.of_parts(map(store.put_table, tables))


ESTIMATE_THETA = Stage("estimate-theta", 2, _estimate)


def estimate_theta(
    language: LanguageRun, text: Tokenised, signals: Aligned
) -> dict[str, list[Blob]]:
    chosen, runner = language.settings.projection, language.runner
    if chosen.method == "spans" and not chosen.theta:
        return {}
    jobs = [
        runner.submit(
            ESTIMATE_THETA,
            signal,
            shards=text.shards,
            links=[made["links"] for made in aligned],
            stem=language.settings.lexical.stem,
            partitions=language.partitions(text.pairs),
        )
        for signal, aligned in signals.items()
    ]
    return {signal: made.parts for signal, made in zip(signals, runner.gather(jobs), strict=True)}
