"""Labelled choices among the wordings of a target. None may be right."""

import numpy as np

from exonym.lexicon.dictionary_forms import wordings_of
from exonym.lexicon.wording_features import WORDING_FEATURES
from exonym.scoring.features import measure_each
from exonym.scoring.fitting import Choice, Recipe
from fitting.judging import Judge
from fitting.mined import EVERYTHING, FILE_ALONE, NOTHING

RECIPES = {"row-form": Recipe(hidden=12, decay=1.5e-4, may_refuse=True, steps=2500, seeds=3)}
_WEIGHTS = {EVERYTHING: 1.0, FILE_ALONE: 0.5, NOTHING: 0.3}


def choices(aligned, bundle):
    corpus, mined, found = aligned.corpus, aligned.mined(bundle), []
    judge = Judge(corpus)
    for known, weight in _WEIGHTS.items() if corpus.labels else [(EVERYTHING, 1.0)]:
        drafts, morphology = mined.drafts(known)
        drafts = [draft for draft in drafts if judge.name(draft)]
        every = wordings_of(drafts, morphology, bundle["forms"])
        for draft, wordings in zip(drafts, every, strict=True):
            answers = judge.answers(draft)
            right = np.array([wording.folded in answers for wording in wordings])
            if right.any() or judge.pair(draft):
                rows = measure_each(WORDING_FEATURES, wordings).values
                own = weight * judge.name(draft) * corpus.weight, corpus.language
                # The choice teaches which wording is best, and the verdicts whether it is right.
                found.append(Choice(rows, right, *own))
                found += (Choice(rows[[i]], right[[i]], *own) for i in range(len(rows)))
    return {"row-form": found}
