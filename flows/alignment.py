"""The DAG of the three signals, which mining, `exonym project` and the fit all run."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from exonym.engine.runner import Job
from exonym.tasks.language import LanguageRun
from exonym.tasks.lexical import align_lexical, fit_lexical
from exonym.tasks.phonetic import align_phonetic, fit_phonetic
from exonym.tasks.place_names import Shards
from exonym.tasks.project import Alignment, project
from exonym.tasks.semantic import Placing, align_semantic
from exonym.tasks.signal import gather_signals
from exonym.tasks.tokenise import Tokenised


@dataclass(frozen=True)
class Aligners:
    """The stages that the paper's flow can replace with its own."""

    fit_lexical: Callable[[LanguageRun, Tokenised], list[Job]]
    lexical: Callable[[LanguageRun, Tokenised, list[Job]], list[Job]]
    semantic: Callable[[LanguageRun, Shards, Placing], list[Job]]
    phonetic: Callable[[LanguageRun, Shards, list[Job]], list[Job]]


USUAL = Aligners(fit_lexical, align_lexical, align_semantic, align_phonetic)


def align(
    language: LanguageRun, text: Tokenised, place: Callable[[], Shards], aligners: Aligners = USUAL
) -> Alignment:
    """`place` waits for the names. It is called once the work that needs none has started."""
    used = language.settings.signals
    needs_priors = text.shards and ("lexical" in used or "phonetic" in used)
    priors = aligners.fit_lexical(language, text) if needs_priors else []
    shards = place()
    sounds = fit_phonetic(language, shards, priors) if priors and "phonetic" in used else []
    lexical = aligners.lexical(language, text, priors) if priors and "lexical" in used else []
    phonetic = aligners.phonetic(language, shards, sounds) if sounds else []
    cheap = Alignment(shards, gather_signals(language, lexical, [], phonetic), sounds)
    if "semantic" not in used or not text.shards:
        return cheap
    placing = cache(lambda: project(language, cheap))
    signals = gather_signals(
        language, lexical, aligners.semantic(language, shards, placing), phonetic
    )
    return replace(cheap, signals=signals, placed=placing() if placing.cache_info().misses else [])
