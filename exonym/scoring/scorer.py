"""A fitted model, and the file that holds it."""

import json
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import numpy as np

from exonym.errors import InputError
from exonym.scoring.features import Measured
from exonym.text.arrays import Floats


@dataclass(frozen=True)
class Scorer:
    """A linear model with one small hidden layer beside it."""

    names: tuple[str, ...]
    linear: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    bias: Floats

    def __call__(self, features: Measured) -> Floats:
        """A logit for each row."""
        if features.names != self.names:
            differ = sorted(set(features.names) ^ set(self.names)) or "their order"
            raise InputError(f"The weights are for other features ({differ}); fit them again.")
        bends = np.tanh(features.values @ self.hidden + self.hidden_bias)
        logits: Floats = features.values @ self.linear + bends @ self.output + self.bias
        return logits

    def chances(self, features: Measured) -> Floats:
        """For each row by itself, the chance that it is right."""
        return np.asarray(1 / (1 + np.exp(-self(features).clip(-30, 30))))

    def identity(self) -> object:
        parts = (self.linear, self.hidden, self.hidden_bias, self.output, self.bias)
        return sha256(b"".join(part.tobytes() for part in parts)).hexdigest()


def read_scorer(path: Path) -> Scorer:
    stored = json.loads(path.read_bytes())
    features = stored["features"].values()
    return Scorer(
        tuple(stored["features"]),
        *(np.array([row[part] for row in features], np.float32) for part in ("linear", "hidden")),
        *(np.array(stored[part], np.float32) for part in ("hidden_bias", "output", "bias")),
    )


def stored_fingerprint(path: Path) -> dict[str, float]:
    features = json.loads(path.read_bytes())["features"]
    return {feature: row["fingerprint"] for feature, row in features.items()}


def write_scorer(path: Path, scorer: Scorer, fingerprint: dict[str, float]) -> None:
    """One line for each feature, so that a change reads well in a diff."""

    def rounded(values: Floats) -> object:
        return values.astype(float).round(4).tolist()

    rows = []
    for feature, linear, hidden in zip(scorer.names, scorer.linear, scorer.hidden, strict=True):
        row = {"fingerprint": fingerprint[feature], "linear": rounded(linear)}
        rows.append(f"{json.dumps(feature)}: {json.dumps(row | {'hidden': rounded(hidden)})}")
    rest = {part: rounded(getattr(scorer, part)) for part in ("hidden_bias", "output", "bias")}
    text = '{"features": {\n' + ",\n".join(rows) + "\n},\n" + json.dumps(rest)[1:] + "\n"
    path.write_text(text, "utf-8")
