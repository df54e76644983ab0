"""Fitting a scorer to labelled choices. Only `make fit` runs this."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch

from exonym.scoring.features import Measured
from exonym.scoring.scorer import Scorer
from exonym.text.arrays import Flags, Floats, offsets_of, ranges

_BATCH = 1024
_LEARNING_RATE = 0.03


class Choice(NamedTuple):
    """Rows of features, of which the `right` ones should win."""

    rows: Floats
    right: Flags
    weight: float = 1.0
    language: str = ""


@dataclass(frozen=True)
class Recipe:
    """With `may_refuse`, one more row of logit 0 stands for "none of these"."""

    hidden: int
    decay: float
    may_refuse: bool
    steps: int = 500
    seeds: int = 1


class Choices:
    """Choices of any size, laid end to end."""

    def __init__(self, names: Sequence[str], choices: Sequence[Choice], recipe: Recipe) -> None:
        self.names, self.recipe = tuple(names), recipe
        self.rows = np.concatenate([choice.rows for choice in choices], dtype=np.float32)
        self.right = np.concatenate([choice.right for choice in choices])
        self.offsets = offsets_of([len(choice.rows) for choice in choices])
        self.weights = np.array([choice.weight for choice in choices])

    def fit(self) -> Scorer:
        """The mean of several fits, which errs less than any one of them on unseen languages."""
        fits = [self._fit(seed) for seed in range(self.recipe.seeds)]
        return Scorer(
            self.names,
            np.mean([own.linear for own in fits], axis=0),
            np.hstack([own.hidden for own in fits]),
            np.hstack([own.hidden_bias for own in fits]),
            np.hstack([own.output for own in fits]) / len(fits),
            np.mean([own.bias for own in fits], axis=0),
        )

    def _fit(self, seed: int) -> Scorer:
        torch.manual_seed(seed)
        rng, recipe = np.random.default_rng(seed), self.recipe
        linear, hidden, hidden_bias, output, bias = parts = [
            torch.zeros(len(self.names)),
            0.1 * torch.randn(len(self.names), recipe.hidden),
            torch.zeros(recipe.hidden),
            0.3 * torch.randn(recipe.hidden),
            torch.zeros(()),
        ]
        optimiser = torch.optim.Adam([part.requires_grad_() for part in parts], _LEARNING_RATE)
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, recipe.steps)
        shares = self.weights / self.weights.sum()
        for batch in rng.choice(len(shares), (recipe.steps, _BATCH), p=shares):
            sizes = np.diff(self.offsets)[batch]
            chosen = ranges(self.offsets[batch], sizes)
            rows = torch.from_numpy(self.rows[chosen])
            logits = rows @ linear + torch.tanh(rows @ hidden + hidden_bias) @ output + bias
            loss = self._losses(logits, self.right[chosen], sizes).mean()
            penalty = (linear**2).sum() + (hidden**2).sum() + (output**2).sum()
            optimiser.zero_grad()
            (loss + recipe.decay * penalty).backward()
            optimiser.step()
            schedule.step()
        return Scorer(self.names, *(part.detach().numpy() for part in parts))

    def loss(self, scorer: Scorer) -> float:
        """The mean negative log chance of a right row."""
        logits = torch.from_numpy(scorer(Measured(self.names, self.rows)))
        losses = self._losses(logits, self.right, np.diff(self.offsets)).numpy()
        return float(np.average(losses, weights=self.weights))

    def _losses(self, logits: torch.Tensor, right: Flags, sizes: Floats) -> torch.Tensor:
        owner = torch.from_numpy(np.repeat(np.arange(len(sizes)), sizes.astype(np.int64)))

        def sums(values: torch.Tensor) -> torch.Tensor:
            return torch.zeros(len(sizes), dtype=torch.float64).index_add(0, owner, values)

        weights, marks = logits.double().exp(), torch.from_numpy(right).double()
        wanted = sums(weights * marks) + (sums(marks) == 0)
        return ((sums(weights) + self.recipe.may_refuse) / wanted).log()
