"""What each feature adds on families of languages that the model was not fitted on."""

from dataclasses import replace
from functools import cache

import numpy as np
from common import print_markdown

from exonym.languages.language import load_language
from exonym.scoring.fitting import Choices

_FOLDS = 3
# A feature stays if it saves this share of the loss on average, or that share on some languages.
_LEAST_MEAN_GAIN, _LEAST_BEST_GAIN = 0.001, 0.005


@cache
def family_of(code):
    return load_language(code).family


def folds_of(languages):
    """Their families, dealt out in turn."""
    families = sorted(set(map(family_of, languages)))
    return [families[first::_FOLDS] for first in range(min(_FOLDS, len(families)))]


def left_out(names, choices, recipe):
    """For each fold of families: the scorer fitted without them, and their own choices."""
    for fold in folds_of({choice.language for choice in choices}):
        own = [choice for choice in choices if family_of(choice.language) in fold]
        others = [choice for choice in choices if family_of(choice.language) not in fold]
        yield " ".join(fold), Choices(names, others, recipe).fit(), Choices(names, own, recipe)


def study(names, choices, recipe):
    folds = list(left_out(names, choices, recipe))
    losses = {fold: held.loss(scorer) for fold, scorer, held in folds}
    gains = np.array(
        [
            [held.loss(_blind(scorer, held, column)) / losses[k] - 1 for k, scorer, held in folds]
            for column in range(len(names))
        ]
    )
    is_kept = (gains.mean(axis=1) >= _LEAST_MEAN_GAIN) | (gains.max(axis=1) >= _LEAST_BEST_GAIN)
    rows = [
        [names[c], gains[c].mean(), gains[c].max(), "" if is_kept[c] else "drop"]
        for c in np.argsort(gains.mean(axis=1))
    ]
    print_markdown(["feature", "share of the loss that it saves", "at most", ""], rows, 4)
    kept = np.flatnonzero(is_kept)
    fewer = [choice._replace(rows=choice.rows[:, kept]) for choice in choices]
    again = [held.loss(s) for _, s, held in left_out([names[c] for c in kept], fewer, recipe)]
    rows = [[f"all {len(names)}", *losses.values()], [f"the best {len(kept)}", *again]]
    print_markdown(["loss on the families left out", *losses], rows, 4)


def _blind(scorer, held, column):
    """The scorer as if the feature always had its mean."""
    mean, linear, hidden = held.rows[:, column].mean(), scorer.linear.copy(), scorer.hidden.copy()
    biases = {
        "bias": scorer.bias + mean * linear[column],
        "hidden_bias": scorer.hidden_bias + mean * hidden[column],
    }
    linear[column] = hidden[column] = 0
    return replace(scorer, linear=linear, hidden=hidden, **biases)
