"""Entries that are labelled right or wrong."""

import numpy as np

from exonym.alignment import SIGNALS
from exonym.lexicon.consolidation import choose_base_forms, merge_equal
from exonym.lexicon.score import entry_features
from exonym.scoring.fitting import Choice, Recipe
from exonym.scoring.scorer import load_scorer
from exonym.text.case import fold_case
from fitting.spans import likeness

RECIPE = Recipe(hidden=3, decay=3e-4, may_refuse=True)
_RIGHT = 0.8  # the fuzzy-F1 with a listed name from which an entry counts as right


def choices(aligned):
    """A listed name counts only if the corpus has it too, since lists hold namesakes."""
    corpus, (drafts, morphology) = aligned.corpus, aligned.drafts(SIGNALS)
    choose_base_forms(drafts, morphology, load_scorer("forms"))
    drafts = merge_equal(drafts)
    text = fold_case(" ".join(target for _, target in corpus.pairs))
    found = []
    for draft, row in zip(drafts, entry_features(drafts).values, strict=True):
        answers = corpus.answers(draft.source, draft.mentions[0].is_person)
        if any(fold_case(a)[: max(2, round(0.8 * len(a)))] in text for a in answers):
            answers.add(corpus.respell(draft.source))
            right = np.array([likeness(draft.target, answers) >= _RIGHT])
            found.append(Choice(row[None], right, 1.0, corpus.language))
    return found
