"""Typed exact-span F1 between two CoNLL files."""

from collections.abc import Sequence
from typing import Any

from exonym.corpus.formats.conll import Sentence
from exonym.errors import InputError


def score_spans(predicted: Sequence[Sentence], gold: Sequence[Sentence]) -> dict[str, Any]:
    """Precision, recall and F1, from 0 to 100, over all and for each type."""
    if len(predicted) != len(gold):
        raise InputError(f"The result has {len(predicted):,} sentences but the gold {len(gold):,}.")
    for number, (ours, theirs) in enumerate(zip(predicted, gold, strict=True), 1):
        if len(ours.tokens) != len(theirs.tokens):
            raise InputError(
                f"Sentence {number:,} has {len(ours.tokens)} tokens in the result but "
                f"{len(theirs.tokens)} in the gold; project onto the gold's own tokens."
            )
    # Types are compared whatever their case, and shown as the gold spells them.
    spelled = {e.type.upper(): e.type for s in (*predicted, *gold) for e in s.entities}
    found, wanted = (
        {
            (number, entity._replace(type=spelled[entity.type.upper()]))
            for number, sentence in enumerate(side)
            for entity in sentence.entities
        }
        for side in (predicted, gold)
    )

    def measures(kind: str | None) -> dict[str, float]:
        ours, theirs = ({s for s in side if kind in (None, s[1].type)} for side in (found, wanted))
        hits = 100 * len(ours & theirs)
        return {
            "precision": round(hits / max(len(ours), 1), 4),
            "recall": round(hits / max(len(theirs), 1), 4),
            "f1": round(2 * hits / max(len(ours) + len(theirs), 1), 4),
            "names": len(theirs),
        }

    kinds = sorted({entity.type for _, entity in found | wanted})
    return {**measures(None), "by_type": {kind: measures(kind) for kind in kinds}}
