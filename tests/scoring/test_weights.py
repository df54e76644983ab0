import numpy as np
import pytest
from fitting.probe import probe

from exonym.scoring.features import Measured, fingerprint
from exonym.scoring.fitting import Choice, Choices, Recipe
from exonym.scoring.scorer import WEIGHTS, load_scorer, stored_fingerprint


def test_the_weights_were_fitted_to_the_features_that_the_code_measures():
    assert set(probe()) == {path.stem for path in WEIGHTS.glob("*.json")}
    for model, measured in probe().items():
        advice = f"The features of '{model}' have changed; run `make fit`."
        assert load_scorer(model).names == measured.names, advice
        stored = pytest.approx(stored_fingerprint(model), rel=1e-4, abs=1e-4)
        assert fingerprint(measured) == stored, advice


def test_fitting_learns_a_known_rule_and_when_to_refuse():
    """The row with the most `good` less `bad` is right, unless that is under 0 for all."""
    names = ("good", "bad", "noise")
    rows = np.random.default_rng(0).normal(size=(900, 3, 3)).astype(np.float32)
    merit = rows[..., 0] - rows[..., 1]
    right = (merit == merit.max(axis=1, keepdims=True)) & (merit > 0)
    seen = [Choice(*pair) for pair in zip(rows[:600], right[:600], strict=True)]
    scorer = Choices(names, seen, Recipe(hidden=2, decay=1e-4, may_refuse=True, steps=150)).fit()

    logits = scorer(Measured(names, rows[600:].reshape(-1, 3))).reshape(-1, 3)
    chosen = (logits == logits.max(axis=1, keepdims=True)) & (logits > 0)
    is_correct, is_none = (chosen == right[600:]).all(axis=1), ~right[600:].any(axis=1)
    assert is_correct.mean() > 0.93
    assert is_correct[is_none].mean() > 0.8
