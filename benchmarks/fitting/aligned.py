"""A training corpus, taken as far as the model that is being fitted."""

from dataclasses import dataclass

import pyarrow as pa

from exonym.alignment import SIGNALS
from exonym.config.plan import make_plan
from exonym.engine.local import local_run
from exonym.engine.stage import execute
from exonym.flows import alignment
from exonym.flows.english import read_english, tag_excerpts
from exonym.languages.pair import ENGLISH
from exonym.names.storage import unpack
from exonym.projection.mentions import (
    with_sentences,
)
from exonym.store.artifacts import Blob, Store
from exonym.tasks.deduplicate import deduplicate
from exonym.tasks.ingest import ingest
from exonym.tasks.place_names import place_names
from exonym.tasks.project import PROJECT, REVISE, read_signals, signal_inputs
from exonym.tasks.propose import propose
from exonym.tasks.sample_excerpts import count_casing, sample_excerpts
from exonym.tasks.tokenise import tokenise
from fitting.corpora import Corpus
from fitting.mined import Mined


@dataclass
class Aligned:
    corpus: Corpus
    store: Store
    shards: list[dict]  # for each, the arguments of `read_signals`

    def _with_only(self, signals):
        for files in self.shards:
            aligned = {signal: own for signal, own in files["aligned"].items() if signal in signals}
            yield files | {
                "aligned": aligned,
                "model": files["model"] if "phonetic" in signals else None,
            }

    def signals(self, only):
        return (read_signals(self.store, **files) for files in self._with_only(only))

    def mined(self, bundle, only=SIGNALS):
        tables, sentences = [], []
        scorer, cheap = {"scorer": bundle["spans"]}, self._with_only(set(only) - {"semantic"})
        for first, files in zip(cheap, self._with_only(only), strict=True):
            placed = execute(PROJECT, self.store, first | scorer | {"whole_tokens": False})
            if "semantic" in only:
                placed = execute(REVISE, self.store, files | scorer | placed.files)
            placed = placed["mentions"]
            pairs = self.store.table(files["shard"].pairs)
            tables.append(with_sentences(self.store.table(placed), pairs))
            sentences += pairs["target"].to_pylist()
        hmm = unpack(self.store.read(model), model.name)[0] if (model := files["model"]) else None
        return Mined(self.corpus, pa.concat_tables(tables), sentences, hmm)


@dataclass
class Tagged:
    corpus: Corpus
    store: Store
    casing: Blob
    parts: list[tuple[Blob, list[Blob]]]  # excerpts, with their tags


def _run(corpus, work, bundle):
    path = corpus.write(work / "corpora" / corpus.name)
    changes = {"weights": str(bundle.folder)}
    return local_run(make_plan([str(path)], [corpus.language], str(work), "default", changes), 1)


def tag(corpus, work, bundle):
    with _run(corpus, work, bundle) as run:
        runner, settings, tagger = run.runner(ENGLISH), run.plan.settings, run.plan.models.tagger
        proposed = propose(run, ingest(run))
        (counted,) = runner.gather([count_casing(runner, settings, proposed)])
        parts = sample_excerpts(runner, settings, proposed)
        tags = tag_excerpts(run, runner, tagger, parts)
        tagged = [(part.text, own) for part, own in zip(parts, tags, strict=True)]
        return Tagged(corpus, run.plan.store, counted["casing"], tagged)


def align(corpus, work, bundle):
    with _run(corpus, work, bundle) as run:
        ((ingested, names, listed),) = read_english(run)
        language = ingested.language
        text = tokenise(ingested, deduplicate(language, ingested))
        aligned = alignment.align(
            language, text, lambda: place_names(language, text, names, listed)
        )
        return Aligned(corpus, run.plan.store, signal_inputs(language, aligned))
