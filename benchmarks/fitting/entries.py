"""Rows, labelled for two factors of the score: a name, and its translation."""

from exonym.alignment import SIGNALS
from exonym.lexicon.consolidation import merge_equal
from exonym.lexicon.dictionary_forms import choose_dictionary_forms
from exonym.lexicon.row_features import NAME_FEATURES, PAIR_FEATURES
from exonym.lexicon.score import rows_of
from exonym.scoring.features import measure_each
from exonym.scoring.fitting import Recipe
from fitting.judging import Judge
from fitting.mined import EVERYTHING, FILE_ALONE
from fitting.weighing import verdicts

RECIPES = {
    "row-name": Recipe(hidden=8, decay=2e-4, may_refuse=True, steps=1500, seeds=3),
    "row-pair": Recipe(hidden=10, decay=2e-4, may_refuse=True, steps=1800, seeds=3),
}
# The signals, what is known of the language, and the weight: some users have less than all.
_WHOLE, _NO_LISTS = (SIGNALS, EVERYTHING, 1.0), (SIGNALS, FILE_ALONE, 0.4)
_FAST = ("lexical", "phonetic"), EVERYTHING, 0.25
_LISTED_WEIGHT = 0.15  # lists can judge only the clearest rows
_SWAPPED_WEIGHT = 0.6


def choices(aligned, bundle):
    corpus, judge = aligned.corpus, Judge(aligned.corpus)
    found = {model: [] for model in RECIPES}
    share = _SWAPPED_WEIGHT if corpus.swapped else _LISTED_WEIGHT if corpus.is_listed else 1
    share *= corpus.weight
    for only, known, weight in (_WHOLE, _NO_LISTS, _FAST) if corpus.labels else (_WHOLE,):
        drafts, morphology = aligned.mined(bundle, only).drafts(known)
        choose_dictionary_forms(drafts, morphology, bundle.scorers)
        for rows in rows_of(merge_equal(drafts), morphology):
            judged = [("row-name", NAME_FEATURES, rows[0], judge.name(rows[0].draft))]
            judged += [("row-pair", PAIR_FEATURES, row, judge.pair(row.draft)) for row in rows]
            for model, features, row, right in judged:
                if right is not None:
                    values = measure_each(features, [row]).values
                    found[model] += verdicts(values, right, share * weight, corpus.language)
    return found
