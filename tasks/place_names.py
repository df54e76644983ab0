"""Place-names: a tokenised shard gets its names."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from exonym.corpus.bitext import Bitext, Names
from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.languages.language import Language
from exonym.languages.pair import ENGLISH
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tagging.name_index import mentions_of
from exonym.tagging.placing import listed_and_decided, place_mentions
from exonym.tagging.runs import CapitalisedSpans
from exonym.tagging.tags import names_from_tags
from exonym.tasks.gather_tags import read_tags
from exonym.tasks.language import LanguageRun
from exonym.tasks.own_names import OwnNames
from exonym.tasks.source_names import source_names
from exonym.tasks.tokenise import Tokenised, put_pairs


@dataclass(frozen=True)
class Shard:
    """A tokenised shard with its names."""

    pairs: Blob
    names: Blob

    def identity(self) -> object:
        return [self.pairs.name, self.names.name]

    def read(self, store: Store) -> tuple[Bitext, Names]:
        return Bitext.from_table(store.table(self.pairs)), Names.from_table(store.table(self.names))


@dataclass(frozen=True)
class Shards:
    """All of one language's shards."""

    text: Tokenised
    placed: list[Artifact]

    @cached_property
    def shards(self) -> list[Shard]:
        return list(map(Shard, self.text.shards, (made["names"] for made in self.placed)))

    @property
    def mentions(self) -> int:
        return sum(made.facts["mentions"] for made in self.placed)

    def __getitem__(self, number: int) -> Shard:
        return self.shards[number]


def _place_names(
    store: Store,
    pairs: Blob,
    listed: list[Blob],
    decided: list[Blob],
    tags: Blob | None,
    types: dict[str, str],
    source: Language,
    target: Language,
) -> Artifact:
    """If `tags` are given, each sentence's own tags are its names, and nothing is decided."""
    bitext = Bitext.from_table(store.table(pairs))
    side = bitext.source
    names = names_from_tags(side, read_tags(store, [tags], side.texts), types) if tags else None
    if source.code != ENGLISH:
        return _put_names(store, source_names(store, bitext, listed, names, source))
    runs, indexes = CapitalisedSpans(side), (map(store.shared_table, b) for b in (listed, decided))
    own, others = listed_and_decided(runs, *indexes)
    if names is None:
        return _put_names(store, place_mentions(bitext, runs, own + others, target))
    if own:
        taken = {mention[:2] for mention in own}
        others = [mention for mention in mentions_of(names) if mention[:2] not in taken]
        names = place_mentions(bitext, runs, own + others, target)
    return _put_names(store, names)


def _put_names(store: Store, names: Names) -> Artifact:
    return Artifact({"names": store.put_table(names.to_table())}, {"mentions": len(names)})


PLACE_NAMES = Stage("place-names", 13, _place_names)


def place_names(
    language: LanguageRun, text: Tokenised, names: OwnNames, listed: list[Job]
) -> Shards:
    own = names()
    are_final = language.plan.models.tags_are_final
    jobs = language.each_shard(
        PLACE_NAMES,
        text.places,
        lambda i: {"pairs": text.shards[i], "tags": own[i] if are_final else None},
        listed=[made["names"] for made in language.runner.gather(listed)],
        decided=[] if are_final else own,
        source=language.source,
        target=language.target,
        types=language.settings.tagger.types if are_final else {},
    )
    return Shards(text, language.runner.gather(jobs))


def with_given(
    language: LanguageRun, shards: Shards, given: Sequence[tuple[Bitext, Names]]
) -> Shards:
    """Add shards whose tokens and names are the user's own."""
    store, text = language.plan.store, shards.text
    pairs = [put_pairs(store, bitext, language.source) for bitext, _ in given]
    text = Tokenised(text.artifacts + pairs, text.places + [""] * len(given))
    return Shards(text, shards.placed + [_put_names(store, names) for _, names in given])
