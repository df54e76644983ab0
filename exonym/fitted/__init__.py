"""The small models that `benchmarks/fit.py` fits offline."""

import json
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib import resources

import numpy as np

from exonym.arrays import Floats


@dataclass(frozen=True)
class Scorer:
    """A linear model with one small hidden layer beside it."""

    digest: str
    linear: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    bias: Floats

    def __call__(self, features: Floats) -> Floats:
        bends = np.tanh(features @ self.hidden + self.hidden_bias)
        logits: Floats = features @ self.linear + bends @ self.output + self.bias
        return logits

    def identity(self) -> object:
        return self.digest


@cache
def scorer(name: str) -> Scorer:
    content = resources.files(__name__).joinpath(f"{name}.json").read_bytes()
    weights = {key: np.array(value, np.float32) for key, value in json.loads(content).items()}
    return Scorer(sha256(content).hexdigest(), **weights)
