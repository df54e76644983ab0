import math
import random
from itertools import product

import numpy as np
import pytest
from support import invented_pairs

from exonym.names.lattice import DELETE, END, INSERT, MATCH
from exonym.names.matching import score_all
from exonym.names.readings import name_log_odds
from exonym.names.training import expected_counts, train_hmm

ALGORITHMS = ("forward", "forward-log", "viterbi", "viterbi-log")


def every_path(parameters, left, right, state=MATCH):
    """Each alignment's probability and states, by enumeration."""
    if not len(left) and not len(right):
        yield parameters.transitions[state, END], [END]
    steps = []
    if len(left) and len(right):
        steps.append((MATCH, parameters.match[left[0], right[0]], left[1:], right[1:]))
    if len(left):
        steps.append((DELETE, parameters.delete[left[0]], left[1:], right))
    if len(right):
        steps.append((INSERT, parameters.insert[right[0]], left, right[1:]))
    for following, emission, *rest in steps:
        for probability, states in every_path(parameters, *rest, following):
            step = parameters.transitions[state, following] * emission
            yield step * probability, [following, *states]


@pytest.fixture(scope="module", params=product([True, False], repeat=2))
def training(request):
    romanised, tied = request.param
    return train_hmm(invented_pairs(200, 0), romanised, tied=tied), tied


def test_all_four_algorithms_match_enumeration(training):
    hmm, rng = training[0].hmm, random.Random(1)
    for _ in range(20):
        pair = ["".join(rng.choices(letters, k=rng.randint(1, 3))) for letters in ("abshé", "абшф")]
        (symbols,) = hmm.symbols([pair])
        paths = [probability for probability, _ in every_path(hmm.parameters, *symbols)]
        for algorithm in ALGORITHMS:
            expected = math.log((sum if "forward" in algorithm else max)(paths))
            assert hmm.log_probability([pair], algorithm)[0] == pytest.approx(expected)


def test_expected_transitions_match_enumeration(training):
    hmm, pair = training[0].hmm, ("sha", "шаб")
    paths = list(every_path(hmm.parameters, *next(hmm.symbols([pair]))))
    expected = np.zeros((3, 4))
    for probability, states in paths:
        for step in zip([MATCH, *states], states, strict=False):
            expected[step] += probability / sum(p for p, _ in paths)
    counts, *_ = expected_counts(hmm.parameters, *hmm.spell([pair]), 1.0)
    assert counts.transitions == pytest.approx(expected)
    assert counts.match.sum() + counts.delete.sum() == pytest.approx(3)


def test_the_likelihood_never_falls(training):
    history = training[0].history
    assert len(history) > 2
    assert history == sorted(history)


def test_tied_transitions_are_five_parameters(training):
    step = training[0].hmm.parameters.transitions
    assert step.sum(axis=1) == pytest.approx(1)
    mirrored = step[[MATCH, INSERT, DELETE]][:, [MATCH, INSERT, DELETE, END]]
    assert np.allclose(step, mirrored) == training[1]


@pytest.mark.parametrize("pair", [("ba" * 100, "ба" * 100), ("b", "щ" * 200), ("q" * 200, "語")])
def test_long_and_unseen_names_stay_finite(training, pair):
    hmm = training[0].hmm
    forward, in_logs, viterbi, viterbi_in_logs = (hmm.log_odds([pair], a)[0] for a in ALGORITHMS)
    assert math.isfinite(forward)
    assert (forward, viterbi) == pytest.approx((in_logs, viterbi_in_logs))
    assert next(score_all(hmm, pair[:1], pair[1:]))[0] == pytest.approx(forward)


def test_matching_in_lanes_equals_scoring_pair_by_pair(training):
    hmm = training[0].hmm
    lefts, rights = map(list, zip(*invented_pairs(40, 2), ("Bo Da Ru", "Бо Да"), strict=True))
    found = np.concatenate(list(score_all(hmm, lefts, rights, threads=3)))
    assert found == pytest.approx(name_log_odds(hmm, list(product(lefts, rights))))
