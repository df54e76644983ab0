"""Choosing each draft's dictionary form among its wordings, with the chance that it is right."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import numpy as np

from exonym.lexicon.consolidation import Draft
from exonym.lexicon.entries import Form
from exonym.lexicon.wording_features import WORDING_FEATURES, looks_inflected
from exonym.lexicon.wordings import Wording, Wordings
from exonym.morphology.base_forms import form_chances
from exonym.morphology.learning import Morphology
from exonym.scoring.features import measure_each
from exonym.scoring.scorer import Scorer
from exonym.text.case import fold_case


def wordings_of(
    drafts: Sequence[Draft], morphology: Morphology, scorer: Scorer
) -> Iterator[list[Wording]]:
    chances = form_chances(morphology, [p for draft in drafts for p in draft.paradigms], scorer)
    for draft in drafts:
        own = list(islice(chances, len(draft.paradigms)))
        yield list(Wordings(draft, own, morphology).by_text.values())


def choose_dictionary_forms(
    drafts: Sequence[Draft], morphology: Morphology, scorers: Mapping[str, Scorer]
) -> None:
    """Each wording has its own chance, since several may be right: 浙江 and 浙江省."""
    every = wordings_of(drafts, morphology, scorers["forms"])
    for draft, wordings in zip(drafts, every, strict=True):
        logits = scorers["row-form"](measure_each(WORDING_FEATURES, wordings))
        best = wordings[logits.argmax()]
        draft.target, draft.form = best.text, _form_of(best)
        draft.form_chance = float(1 / (1 + np.exp(-logits.max().clip(-30, 30))))


def _form_of(wording: Wording) -> Form:
    if all(fold_case(m.spelled) != wording.folded for m in wording.among.draft.mentions):
        return "inferred"
    is_outdone = not wording.agreeing and wording.word_chance < wording.among.best_word_chance
    return "base form not seen" if is_outdone or looks_inflected(wording) else "seen"
