"""The DAG of `exonym project`: the user's tags stand in for the tagger's."""

from collections.abc import Sequence

import pyarrow as pa

from exonym.config.plan import Plan
from exonym.corpus.bitext import Bitext, Names
from exonym.engine.results import MiningError
from exonym.engine.run import Run
from exonym.flows.english import read_english
from exonym.tasks.decide import decide
from exonym.tasks.deduplicate import deduplicate
from exonym.tasks.gather_tags import gather_tags
from exonym.tasks.language import LanguageRun
from exonym.tasks.lexical import align_lexical, fit_lexical
from exonym.tasks.phonetic import align_phonetic, fit_phonetic
from exonym.tasks.place_names import Shards, place_names, with_given
from exonym.tasks.project import project
from exonym.tasks.semantic import align_semantic
from exonym.tasks.signal import gather_signals
from exonym.tasks.theta import estimate_theta
from exonym.tasks.tokenise import Tokenised, tokenise


def project_shards(
    run: Run[Plan], code: str, given: Sequence[tuple[Bitext, Names]], whole_tokens: bool
) -> list[pa.Table]:
    """The mentions of each given shard. The plan's corpora only add to what the signals learn."""
    language = LanguageRun.of(run, code)
    extra = _extra_text(run, language)
    shards = with_given(language, extra, given)

    priors = fit_lexical(language, shards.text)
    semantic = align_semantic(language, shards, every_mention=True)
    sounds = fit_phonetic(language, shards, priors)
    lexical = align_lexical(language, shards.text, priors)
    phonetic = align_phonetic(language, shards, sounds)
    signals = gather_signals(language, lexical, semantic, phonetic)
    theta = estimate_theta(language, shards.text, signals)

    mentions = project(language, shards, signals, theta, sounds, whole_tokens)
    return [run.plan.store.table(made["mentions"]) for made in mentions[len(extra.shards) :]]


def _extra_text(run: Run[Plan], language: LanguageRun) -> Shards:
    if not run.plan.corpora:
        return Shards(Tokenised([], []), [])
    english = read_english(run)
    if run.results:
        raise MiningError(run.results)
    ((excerpts, tagging, listed),) = english
    text = tokenise(excerpts.corpus, deduplicate(language, excerpts.corpus))
    tags = gather_tags(excerpts, tagging)
    return place_names(language, text, tags, listed, decide(excerpts, tags))
