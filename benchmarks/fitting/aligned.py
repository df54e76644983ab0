"""A training corpus, taken through the stages that need no fitted model."""

from dataclasses import dataclass

import pyarrow as pa

from exonym.config.plan import make_plan
from exonym.engine.local import local_run
from exonym.lexicon.consolidation import draft_entries, learn_morphology
from exonym.projection.mentions import mentions_by_name, mentions_table
from exonym.projection.spans import project_spans
from exonym.scoring.scorer import load_scorer
from exonym.store.artifacts import Store
from exonym.tasks.ingest import ingest
from exonym.tasks.join import join
from exonym.tasks.lexical import align_lexical, fit_lexical
from exonym.tasks.phonetic import align_phonetic, fit_phonetic
from exonym.tasks.pool import pool
from exonym.tasks.project import read_signals, signal_inputs
from exonym.tasks.semantic import align_semantic
from exonym.tasks.signal import gather_signals
from exonym.tasks.tag import tag
from exonym.tasks.theta import estimate_theta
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

    def drafts(self, only):
        tables = []
        for signals in self.signals(only):
            spans = project_spans(signals, load_scorer("spans"), whole_tokens=False)
            tables.append(mentions_table(signals.grid.bitext, signals.grid.names, spans))
        drafts = draft_entries(mentions_by_name(pa.concat_tables(tables)), True)
        return drafts, learn_morphology(drafts, signals.hmm)


def align(corpus, work):
    path = corpus.write(work / "corpora" / corpus.name)
    plan = make_plan([str(path)], [corpus.language], str(work), "default", {})
    with local_run(plan, 2) as run:
        (ingested,) = corpora = ingest(run)
        language = ingested.language
        shards = join(language, ingested, pool(language, ingested), *tag(run, corpora))
        priors = fit_lexical(language, shards)
        semantic = align_semantic(language, shards)
        sounds = fit_phonetic(language, shards, priors)
        lexical = align_lexical(language, shards, priors)
        signals = gather_signals(
            language, lexical, semantic, align_phonetic(language, shards, sounds)
        )
        theta = estimate_theta(language, shards, signals)
        return Aligned(corpus, plan.store, signal_inputs(language, shards, signals, theta, sounds))
