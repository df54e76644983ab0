"""Group: all shards' mentions come together by English name, and get their sentences."""

from exonym.engine.stage import Stage
from exonym.projection.mentions import sample_mentions, with_sentences
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.partitions import by_key
from exonym.tasks.language import LanguageRun
from exonym.tasks.tokenise import Tokenised


def _group(store: Store, shards: list[Blob], mentions: list[Blob], partitions: int) -> Artifact:
    tables = (
        with_sentences(store.table(own), store.table(pairs, ["source", "target", "hash"]))
        for pairs, own in zip(shards, mentions, strict=True)
    )
    return Artifact.of_parts(map(store.put_table, map(sample_mentions, by_key(tables, partitions))))


GROUP = Stage("group", 4, _group)


def group(language: LanguageRun, text: Tokenised, mentions: list[Artifact]) -> list[Blob]:
    if not mentions:
        return []
    return language.runner.run(
        GROUP,
        shards=text.shards,
        mentions=[made["mentions"] for made in mentions],
        partitions=language.partitions(text.pairs),
    ).parts
