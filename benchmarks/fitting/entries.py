"""Rows, labelled for each factor of the score: a name, its translation, its dictionary form."""

from collections import defaultdict

from exonym.alignment import SIGNALS
from exonym.lexicon.consolidation import merge_equal
from exonym.lexicon.score import FACTORS, rows_of
from exonym.lexicon.settling import choose_base_forms
from exonym.scoring.features import measure_each
from exonym.scoring.fitting import Recipe
from exonym.text.case import fold_case
from fitting.spans import bare, likeness
from fitting.weighing import verdicts

RECIPE = Recipe(hidden=6, decay=4e-4, may_refuse=True, steps=1200)
# The signals, whether there is a dictionary, and the weight: some users have less than all.
_SETTINGS = [(SIGNALS, True, 1.0), (SIGNALS, False, 0.3), (("lexical", "phonetic"), True, 0.25)]
_LISTED_WEIGHT = 0.15  # lists can judge only the clearest rows
_SWAPPED_WEIGHT = 0.6
_UNLIKE = 0.6


def choices(aligned, bundle):
    """For each of `FACTORS`."""
    corpus, found = aligned.corpus, {factor: [] for factor in FACTORS}
    if corpus.swapped:
        judge, settings = (
            _by_swaps(corpus),
            [(*s[:2], s[2] * _SWAPPED_WEIGHT) for s in _SETTINGS[::2]],
        )
    elif corpus.labels:
        judge, settings = _by_labels(corpus), _SETTINGS
    else:
        judge, settings = _by_lists(corpus), [(SIGNALS, True, _LISTED_WEIGHT)]
    for only, known, weight in settings:
        for row in mined_rows(aligned, bundle, only, known):
            for (factor, features), right in zip(FACTORS.items(), judge(row.draft), strict=True):
                if right is not None:
                    values = measure_each(features, [row]).values
                    found[factor] += verdicts(values, right, weight, corpus.language)
    return found


def mined_rows(aligned, bundle, only=SIGNALS, with_resources=True):
    drafts, morphology = aligned.drafts(bundle, only, with_resources)
    choose_base_forms(drafts, morphology, bundle["forms"])
    return [row for rows in rows_of(merge_equal(drafts), morphology) for row in rows]


def _by_labels(corpus):
    names = defaultdict(float)
    for label in (label for own in corpus.labels.values() for label in own):
        names[label.name.casefold()] = max(names[label.name.casefold()], label.worth)

    def judge(draft):
        if not (name := names.get(draft.source.casefold())):
            return False, None, None
        if draft.target.casefold() in map(str.casefold, corpus.answers(draft.source, False)):
            return name, True, True
        is_placed = any(
            bare(label.written) == bare(mention.target)
            for mention in draft.mentions
            for label in corpus.labels[mention.source_text, mention.target_text]
            if label.name.casefold() == draft.source.casefold()
        )
        return name, is_placed, False if is_placed else None

    return judge


def _by_swaps(corpus):
    def judge(draft):
        is_lost = all((m.source_text, draft.source) in corpus.swapped for m in draft.mentions)
        answers = {*corpus.answers(draft.source, False), draft.source}
        return None, False if is_lost and likeness(draft.target, answers) < _UNLIKE else None, None

    return judge


def _by_lists(corpus):
    def judge(draft):
        answers = corpus.answers(draft.source, draft.mentions[0].is_person)
        if fold_case(draft.target) in map(fold_case, answers):
            return None, True, None
        is_stray = all(mention.source_text in corpus.strays for mention in draft.mentions)
        alike = likeness(draft.target, {*answers, corpus.respell(draft.source)})
        return None, False if is_stray and alike < _UNLIKE else None, None

    return judge
