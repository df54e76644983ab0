"""Evaluate: the lexicon against gold names."""

from exonym.engine.stage import Stage
from exonym.evaluation.lexicon import score_lexicon
from exonym.lexicon.corrections import Correction
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.language import LanguageRun
from exonym.tasks.publish import choices, final_entries


def _evaluate(
    store: Store,
    entries: list[Blob],
    threshold: float,
    corrections: list[Correction],
    gold: dict[str, list[str]],
) -> Artifact:
    final = final_entries(store, entries, threshold, corrections)
    rows = ((e["source"], e["target"], e["count"]) for e in final if e["kept"])
    return Artifact({}, score_lexicon(rows, gold))


EVALUATE = Stage("evaluate", 2, _evaluate)


def evaluate(language: LanguageRun, entries: list[Blob]) -> Artifact | None:
    if not (gold := language.plan.gold.get(language.code)):
        return None
    return language.runner.run(EVALUATE, entries=entries, gold=gold, **choices(language))
