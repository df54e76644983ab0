"""Planning a network's work so that it reads no text twice, in this run or a later one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from exonym.corpus.sharding import HashIndex
from exonym.engine.runner import Runner
from exonym.engine.stage import Stage
from exonym.store.artifacts import Blob, Store
from exonym.store.catalogue import Catalogue
from exonym.text.arrays import Hashes, joined

_LEAST_TO_SHARE = 100


@dataclass(frozen=True)
class Part:
    """Some of `text`: the sentences whose hashes are in the column `sentence` of `index`."""

    text: Blob
    index: Blob
    where: str


class Batch(NamedTuple):
    sentences: Hashes
    part: Part | None  # what holds its text. A stored batch needs none.


class Batches(NamedTuple):
    every: list[Batch]
    of_parts: list[list[int]]  # for each part, the batches that hold its sentences
    keys: set[str]  # of the catalogue


def sentences_in(store: Store, index: Blob) -> Hashes:
    return np.unique(store.table(index, ["sentence"])["sentence"].to_numpy())


@dataclass(frozen=True)
class Reader:
    """A stage that takes `sentences` and their `text`, and gives a row for each in `file`."""

    stage: Stage
    file: str
    inputs: Mapping[str, Any]
    most_sentences: int

    @property
    def folder(self) -> str:
        """Its name depends on the network and on the stage's version."""
        return self.stage.folder(self.inputs)

    def plan(self, store: Store, parts: Sequence[Part], workers: int) -> Batches:
        """The batches that together hold every sentence."""
        batches: list[Batch] = []
        known, new = HashIndex(), {}

        def add(sentences: Hashes, part: Part | None) -> None:
            known.add(sentences, len(batches))
            batches.append(Batch(sentences, part))

        catalogue = Catalogue(store, self.folder, self.file, "sentence")
        # Languages that share their English often share their parts.
        wanted = {part.index.name: (part, sentences_in(store, part.index)) for part in parts}
        for stored in catalogue.holding(joined([own for _, own in wanted.values()], np.uint64)):
            add(stored, None)
        holders = {}
        for name, (part, sentences) in wanted.items():
            if len(unread := sentences[known.get(sentences) < 0]):
                count = min(len(unread) // _LEAST_TO_SHARE, -(-workers // len(wanted))) or 1
                count *= -(-len(unread) // (count * self.most_sentences))
                for some in np.array_split(unread, count):
                    add(some, part)
                    new[self.stage.key({**self.inputs, "sentences": some})] = some
            holders[name] = np.unique(known.get(sentences))
        catalogue.add(new)
        needed = np.unique(joined(list(holders.values()), np.int32))
        of_parts = [np.searchsorted(needed, holders[part.index.name]).tolist() for part in parts]
        return Batches([batches[number] for number in needed], of_parts, catalogue.keys)

    def read(self, runner: Runner, parts: Sequence[Part], workers: int) -> list[list[Blob]]:
        """For each part, the files that hold its sentences."""
        planned = runner.with_retries(self.plan, runner.store, parts, workers)
        runner.ledger.keys.update(planned.keys)
        jobs = [
            runner.submit(
                self.stage,
                f"{number}/{len(planned.every)}",
                part.where if part else "",
                sentences=sentences,
                text=part and part.text,
                **self.inputs,
            )
            for number, (sentences, part) in enumerate(planned.every, 1)
        ]
        files = [made[self.file] for made in runner.gather(jobs)]
        return [[files[number] for number in own] for own in planned.of_parts]
