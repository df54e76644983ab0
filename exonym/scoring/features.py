"""What a fitted model sees: features, each with a name and a reason."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from exonym.text.arrays import Floats

Subject = TypeVar("Subject")


@dataclass(frozen=True)
class Feature(Generic[Subject]):
    name: str
    reason: str
    measure: Callable[[Subject], Any]


class Measured(NamedTuple):
    """A row for each thing that is scored, and a column for each feature."""

    names: tuple[str, ...]
    values: Floats


def measure_all(features: Sequence[Feature[Subject]], subject: Subject, rows: int) -> Measured:
    """For features that give a whole column at once, or one value for all rows."""
    values = np.empty((rows, len(features)), np.float32, order="F")  # a column is written at once
    for column, feature in enumerate(features if rows else ()):
        values[:, column] = feature.measure(subject)
    return Measured(tuple(feature.name for feature in features), values)


def measure_each(features: Sequence[Feature[Subject]], subjects: Iterable[Subject]) -> Measured:
    """For features that give one row's value."""
    measures = [feature.measure for feature in features]
    values = np.array([[measure(s) for measure in measures] for s in subjects], np.float32)
    return Measured(tuple(f.name for f in features), values.reshape(-1, len(features)))


def fingerprint(measured: Measured) -> dict[str, float]:
    """A number for each feature, which moves when its values on a fixed input do."""
    weights = np.random.default_rng(0).uniform(0.5, 1.5, len(measured.values))
    means = (weights @ measured.values / weights.sum()).round(5)
    return dict(zip(measured.names, means.tolist(), strict=True))
