"""Labelled choices among a word's possible dictionary forms."""

import numpy as np

from exonym.morphology.base_forms import weigh
from exonym.scoring.fitting import Recipe
from exonym.text.case import fold_case
from fitting.weighing import balanced

RECIPE = Recipe(hidden=12, decay=5e-4, may_refuse=False, steps=1000)


_SHARES = {True: 3.0, False: 1.0}  # of a labelled corpus, with its dictionary and without


def choices(aligned, bundle):
    return [
        choice
        for known, share in (_SHARES.items() if aligned.corpus.labels else [(True, 1.0)])
        for choice in balanced(
            list(_examples(aligned, bundle, known)), aligned.corpus.language, share
        )
    ]


def _examples(aligned, bundle, with_resources):
    corpus, (drafts, morphology) = (
        aligned.corpus,
        aligned.drafts(bundle, with_resources=with_resources),
    )
    for draft in drafts:
        answers = corpus.answers(draft.source, draft.mentions[0].is_person)
        answers = sorted(
            answers, key=lambda a: (fold_case(a) == fold_case(draft.source), -len(a), a)
        )
        if not corpus.labels:  # the English spelling serves where no listed one is on offer
            answers.append(corpus.respell(draft.source))
        words = [w for a in answers if len(w := fold_case(a).split(" ")) == len(draft.paradigms)]
        if not words:
            continue
        options, features = weigh(morphology, draft.paradigms)
        rows = np.split(features.values, np.cumsum([len(own) for own in options])[:-1])
        for answer in words:
            right = [
                np.array([o.form == w for o in own]) for own, w in zip(options, answer, strict=True)
            ]
            if all(map(np.any, right)):
                pairs = zip(rows, right, strict=True)
                yield from ((draft.source, *pair) for pair in pairs if len(pair[0]) > 1)
                break
