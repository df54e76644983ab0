import shutil

import numpy as np
import pytest
from fitting.probe import probe

from exonym.config.models import Models
from exonym.config.profile import load_settings
from exonym.errors import InputError
from exonym.scoring.bundle import MODELS, load_bundle
from exonym.scoring.features import Measured, fingerprint
from exonym.scoring.fitting import Choice, Choices, Recipe
from exonym.scoring.scorer import stored_fingerprint


def test_the_weights_were_fitted_to_the_features_that_the_code_measures():
    bundle = load_bundle()
    assert set(probe()) == set(MODELS)
    for model, measured in probe().items():
        advice = f"The features of '{model}' have changed; run `make fit`."
        assert bundle[model].names == measured.names, advice
        stored = pytest.approx(
            stored_fingerprint(bundle.folder / f"{model}.json"), rel=1e-4, abs=1e-4
        )
        assert fingerprint(measured) == stored, advice


@pytest.mark.parametrize(
    ("profile", "changes", "cause"),
    [
        ("default", {}, None),
        ("fast", {"semantic.model": "another"}, None),
        ("paper", {}, None),
        ("default", {"semantic.layers": 4}, "semantic.layers = 6"),
        ("fast", {"tagger.model": "another"}, "tagger.model = dslim/bert-base-NER"),
    ],
)
def test_a_run_on_other_networks_says_that_it_is_not_calibrated(profile, changes, cause):
    warnings = Models(load_settings(profile, changes)).calibration_warnings()
    assert [cause in warning for warning in warnings] == [True] * bool(cause)


def test_a_bundle_may_be_a_folder_and_a_bad_one_is_named(tmp_path):
    folder = shutil.copytree(load_bundle().folder, tmp_path / "own")
    assert Models(load_settings("default", {"weights": str(folder)})).bundle.folder == folder
    (folder / "spans.json").write_text("{}")
    with pytest.raises(InputError, match="is damaged"):
        load_bundle(str(folder))
    with pytest.raises(InputError, match="did you mean 'default'"):
        load_bundle("defualt")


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
