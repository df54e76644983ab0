"""The paper's projection: θ is estimated from the whole corpus's links, and Eq. 4 applies it."""

from dataclasses import replace
from typing import Any

from exonym.alignment.links import Links
from exonym.alignment.theta import Theta, count_links
from exonym.alignment.theta import estimate_theta as theta_of_counts
from exonym.corpus.bitext import Bitext
from exonym.engine.stage import Stage
from exonym.projection.paper import project_by_theta
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.partitions import by_key
from exonym.tasks.language import LanguageRun
from exonym.tasks.project import Alignment, put_mentions, read_signals, signal_inputs
from exonym.tasks.signal import Aligned
from exonym.tasks.tokenise import Tokenised


def _estimate(
    store: Store, shards: list[Blob], links: list[Blob], stem: int, partitions: int
) -> Artifact:
    counts = (
        count_links(Bitext.from_table(pairs), Links.from_table(own), stem)
        for pairs, own in zip(map(store.table, shards), map(store.table, links), strict=True)
    )
    tables = map(theta_of_counts, by_key(counts, partitions))
    return Artifact.of_parts(map(store.put_table, tables))


def _project(store: Store, theta: dict[str, list[Blob]], max_gap: int, **inputs: Any) -> Artifact:
    """`inputs` are those of `read_signals`."""
    signals = read_signals(store, **inputs)
    bitext, names = signals.grid.bitext, signals.grid.names
    signals.thetas = {
        signal: Theta(bitext, map(store.table, own), inputs["stem"])
        for signal, own in theta.items()
    }
    return put_mentions(store, signals, project_by_theta(bitext, names, signals.thetas, max_gap))


ESTIMATE_THETA = Stage("estimate-theta", 2, _estimate)
PROJECT_BY_LINKS = Stage("project", 2, _project)


def estimate_theta(
    language: LanguageRun, text: Tokenised, signals: Aligned
) -> dict[str, list[Blob]]:
    runner = language.runner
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


def project_by_links(language: LanguageRun, aligned: Alignment) -> list[Artifact]:
    theta = estimate_theta(language, aligned.shards.text, aligned.signals)
    jobs = language.each_shard(
        PROJECT_BY_LINKS,
        aligned.shards.text.places,
        signal_inputs(language, replace(aligned, sounds=[])).__getitem__,
        theta=theta,
        max_gap=language.settings.projection.max_gap,
    )
    return language.runner.gather(jobs)
