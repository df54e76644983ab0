"""Labelled choices among a word's possible dictionary forms."""

import numpy as np

from exonym.alignment import SIGNALS
from exonym.scoring.fitting import Recipe
from exonym.text.case import fold_case
from fitting.weighing import balanced

RECIPE = Recipe(hidden=8, decay=1e-3, may_refuse=False)


def choices(aligned):
    return balanced(list(_examples(aligned)), aligned.corpus.language)


def _examples(aligned):
    corpus, (drafts, morphology) = aligned.corpus, aligned.drafts(SIGNALS)
    for draft in drafts:
        answers = corpus.answers(draft.source, draft.mentions[0].is_person)
        # The English spelling is the answer only where no listed one is on offer.
        answers = [*sorted(answers, key=lambda a: (-len(a), a)), corpus.respell(draft.source)]
        words = [w for a in answers if len(w := fold_case(a).split(" ")) == len(draft.paradigms)]
        if not words:
            continue
        options, features = morphology.weigh(draft.paradigms)
        rows = np.split(features.values, np.cumsum([len(own) for own in options])[:-1])
        for answer in words:
            right = [
                np.array([o.form == w for o in own]) for own, w in zip(options, answer, strict=True)
            ]
            if all(map(np.any, right)):
                pairs = zip(rows, right, strict=True)
                yield from ((draft.source, *pair) for pair in pairs if len(pair[0]) > 1)
                break
