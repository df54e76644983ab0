"""A training corpus, taken as far as the model that is being fitted."""

from dataclasses import dataclass

import pyarrow as pa

from exonym.alignment import SIGNALS
from exonym.config.plan import make_plan
from exonym.engine.local import local_run
from exonym.flows.english import read_english
from exonym.lexicon.consolidation import draft_entries, learn_morphology
from exonym.morphology.dictionaries import dictionary_for
from exonym.projection.mentions import (
    mentions_by_name,
    mentions_table,
    sample_mentions,
    with_sentences,
)
from exonym.projection.spans import project_spans
from exonym.scoring.scorer import load_scorer
from exonym.store.artifacts import Blob, Store
from exonym.tasks.collect import collect
from exonym.tasks.decide import decide
from exonym.tasks.join import join
from exonym.tasks.lexical import align_lexical, fit_lexical
from exonym.tasks.phonetic import align_phonetic, fit_phonetic
from exonym.tasks.pool import pool
from exonym.tasks.project import read_signals, signal_inputs
from exonym.tasks.semantic import align_semantic
from exonym.tasks.signal import gather_signals
from exonym.tasks.theta import estimate_theta
from exonym.tasks.tokenise import tokenise
from fitting.corpora import Corpus


@dataclass
class Aligned:
    corpus: Corpus
    store: Store
    shards: list[dict]  # for each, the arguments of `read_signals`

    def signals(self, only):
        for files in self.shards:
            kept = {
                k: {s: v for s, v in files[k].items() if s in only} for k in ("aligned", "theta")
            }
            model = files["model"] if "phonetic" in only else None
            yield read_signals(self.store, **files | kept | {"model": model})

    def drafts(self, only=SIGNALS, with_dictionary=True):
        code = self.corpus.language if with_dictionary and not self.corpus.is_altered else "und"
        dictionary = dictionary_for(code, {})
        tables = []
        for signals, files in zip(self.signals(only), self.shards, strict=True):
            spans = project_spans(signals, load_scorer("spans"), whole_tokens=False)
            own = mentions_table(signals.grid.bitext, signals.grid.names, spans)
            tables.append(with_sentences(own, self.store.table(files["shard"].pairs)))
        mentions = sample_mentions(pa.concat_tables(tables))
        drafts = draft_entries(mentions_by_name(mentions), True, dictionary)
        return drafts, learn_morphology(drafts, signals.hmm, dictionary)


@dataclass
class Tagged:
    corpus: Corpus
    store: Store
    habits: Blob
    parts: list[tuple[Blob, Blob]]  # excerpts, with their tags


def _run(corpus, work):
    path = corpus.write(work / "corpora" / corpus.name)
    return local_run(make_plan([str(path)], [corpus.language], str(work), "default", {}), 2)


def tag(corpus, work):
    with _run(corpus, work) as run:
        ((excerpts, tagging, _),) = read_english(run)
        tags = collect(excerpts, tagging)
        parts = [(part.text, own) for part, own in zip(excerpts.parts, tags, strict=True)]
        return Tagged(corpus, run.plan.store, excerpts.habits, parts)


def align(corpus, work):
    with _run(corpus, work) as run:
        ((excerpts, tagging, listed),) = read_english(run)
        ingested, language = excerpts.corpus, excerpts.corpus.language
        text, tags = tokenise(ingested, pool(language, ingested)), collect(excerpts, tagging)
        shards = join(language, text, tags, listed, decide(excerpts, tags))
        priors = fit_lexical(language, text)
        semantic = align_semantic(language, shards)
        sounds = fit_phonetic(language, shards, priors)
        lexical = align_lexical(language, text, priors)
        phonetic = align_phonetic(language, shards, sounds)
        signals = gather_signals(language, lexical, semantic, phonetic)
        theta = estimate_theta(language, text, signals)
        inputs = signal_inputs(language, shards, signals, theta, sounds)
        return Aligned(corpus, run.plan.store, inputs)
