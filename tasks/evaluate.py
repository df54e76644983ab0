"""Evaluate: the lexicon against gold names."""

from exonym.evaluation.lexicon import score_lexicon
from exonym.lexicon.corrections import Correction
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.publish import final_entries
from exonym.tasks.stage import Stage


def evaluate(
    store: Store,
    entries: list[Blob],
    threshold: float,
    corrections: list[Correction],
    gold: dict[str, list[str]],
) -> Artifact:
    final = final_entries(store, entries, threshold, corrections)
    rows = ((e["source"], e["target"], e["count"]) for e in final if e["kept"])
    return Artifact({}, score_lexicon(rows, gold))


EVALUATE = Stage("evaluate", 1, evaluate)
