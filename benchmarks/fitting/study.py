"""What each feature adds on a language that the model was not fitted on."""

from dataclasses import replace

import numpy as np
from common import print_markdown

from exonym.scoring.fitting import Choices

_LEAST_CHOICES = 200  # a language with fewer is no test
_LEAST_GAIN = 0.0005  # in mean log loss


def left_out(names, choices, recipe):
    """For each language: the scorer fitted without it, and its own choices."""
    for language in sorted({choice.language for choice in choices}):
        own = [choice for choice in choices if choice.language == language]
        if len(own) >= _LEAST_CHOICES:
            others = [choice for choice in choices if choice.language != language]
            yield language, Choices(names, others, recipe).fit(), Choices(names, own, recipe)


def study(names, choices, recipe):
    folds = list(left_out(names, choices, recipe))
    losses = {language: held.loss(scorer) for language, scorer, held in folds}
    gains = {
        name: np.mean([held.loss(_blind(s, held, column)) - losses[k] for k, s, held in folds])
        for column, name in enumerate(names)
    }
    rows = [[name, float(gains[name])] for name in sorted(gains, key=gains.get)]
    print_markdown(["feature", "loss added when it is held at its mean"], rows, 4)
    kept = [column for column, name in enumerate(names) if gains[name] >= _LEAST_GAIN]
    fewer = [choice._replace(rows=choice.rows[:, kept]) for choice in choices]
    again = [held.loss(s) for _, s, held in left_out([names[c] for c in kept], fewer, recipe)]
    rows = [[f"all {len(names)}", *losses.values()], [f"the best {len(kept)}", *again]]
    print_markdown(["loss on the language left out", *losses], rows, 4)


def _blind(scorer, held, column):
    """The scorer as if the feature always had its mean."""
    mean, linear, hidden = held.rows[:, column].mean(), scorer.linear.copy(), scorer.hidden.copy()
    biases = {
        "bias": scorer.bias + mean * linear[column],
        "hidden_bias": scorer.hidden_bias + mean * hidden[column],
    }
    linear[column] = hidden[column] = 0
    return replace(scorer, linear=linear, hidden=hidden, **biases)
