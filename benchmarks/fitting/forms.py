"""Labelled choices among a word's possible dictionary forms."""

import numpy as np

from exonym.morphology.base_forms import measure_proposals, proposals_for
from exonym.scoring.fitting import Recipe
from exonym.text.case import fold_case
from fitting.mined import EVERYTHING, FILE_ALONE, NOTHING
from fitting.weighing import balanced

RECIPES = {"forms": Recipe(hidden=16, decay=3e-4, may_refuse=False, steps=1500, seeds=3)}
_SHARES = {EVERYTHING: 2.5, FILE_ALONE: 1.5, NOTHING: 1.0}  # of a labelled corpus


def choices(aligned, bundle):
    corpus, mined, found = aligned.corpus, aligned.mined(bundle), []
    shares = _SHARES if corpus.labels else {EVERYTHING: 2.5 if corpus.frequent else 1.0}
    for known, share in shares.items():
        found += balanced(list(_examples(corpus, *mined.drafts(known))), corpus.language, share)
    return {"forms": found}


def _examples(corpus, drafts, morphology):
    for draft in drafts:
        answers = corpus.answers(draft.source, draft.mentions[0].is_person)
        answers = sorted(
            answers, key=lambda a: (fold_case(a) == fold_case(draft.source), -len(a), a)
        )
        if corpus.is_listed:  # the English spelling serves where no listed one is on offer
            answers.append(corpus.respell(draft.source))
        words = [w for a in answers if len(w := fold_case(a).split(" ")) == len(draft.paradigms)]
        proposals = proposals_for(morphology, draft.paradigms) if words else []
        for answer in words:
            right = [
                np.array([option.form == word for option in own])
                for own, word in zip(proposals, answer, strict=True)
            ]
            if all(map(np.any, right)):
                for own, marks in zip(proposals, right, strict=True):
                    if len(own) > 1:
                        yield draft.source, measure_proposals([own]).values, marks
                break
