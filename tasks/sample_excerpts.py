"""Sample-excerpts picks what the tagger reads, and count-casing counts how words are written.

Both look at the English of all of a run's languages.
"""

from collections.abc import Sequence

from exonym.config.settings import Settings
from exonym.engine.runner import Job, Runner
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.partitions import by_key
from exonym.tagging.excerpts import CasingCounts, excerpts_to_read
from exonym.tagging.runs import CapitalisedSpans, english_side
from exonym.tasks.batches import Part
from exonym.tasks.propose import Proposed


def _sample_excerpts(
    store: Store, excerpts: list[Blob], partitions: int, mentions: int
) -> Artifact:
    files = {}
    for number, table in enumerate(by_key(map(store.table, excerpts), partitions)):
        chosen = excerpts_to_read(table, mentions)
        files[f"text-{number}"] = store.put_table(chosen)
        files[f"index-{number}"] = store.put_table(chosen.select(["sentence"]))
    return Artifact(files)


def _count_casing(store: Store, shards: list[Blob], enough: int) -> Artifact:
    """A sentence counts once, however many languages translate it."""
    sentences: set[str] = set()
    for shard in shards:
        sentences.update(store.table(shard, ["source"])["source"].to_pylist())
        if len(sentences) >= enough:
            break
    counts = CasingCounts.of(CapitalisedSpans(english_side(sorted(sentences))))
    return Artifact({"casing": store.put_table(counts.to_table())})


SAMPLE_EXCERPTS = Stage("sample-excerpts", 5, _sample_excerpts)
COUNT_CASING = Stage("count-casing", 1, _count_casing)


def sample_excerpts(runner: Runner, settings: Settings, proposed: Sequence[Proposed]) -> list[Part]:
    """Each part holds a range of the spans' hashes. Languages with equal English count once."""
    distinct = {tuple(blob.name for blob in own.excerpts): own for own in proposed}.values()
    partitions = settings.corpus.partitions(sum(own.corpus.pairs for own in distinct))
    made = runner.run(
        SAMPLE_EXCERPTS,
        excerpts=[blob for own in distinct for blob in own.excerpts],
        partitions=partitions,
        mentions=settings.tagger.mentions,
    )
    return [Part(made[f"text-{i}"], made[f"index-{i}"], "") for i in range(partitions)]


def count_casing(runner: Runner, settings: Settings, proposed: Sequence[Proposed]) -> Job:
    """A shard's name is a hash, so the first shards by name are a random sample."""
    shards = [shard.text for own in proposed for shard in own.corpus.shards]
    shards.sort(key=lambda blob: blob.name)
    return runner.submit(COUNT_CASING, shards=shards, enough=settings.corpus.sample_pairs)
