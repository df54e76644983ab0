"""Each kernel against PyTorch's own operator."""

import numpy as np
import pytest
import torch
from torch.nn import functional

from exonym.neural.kernels import ZERO, Norm, Products, add_to, attend, gelu, normalise


def products(rng, tokens, width, size):
    """With the floats that they stand for."""
    sums = rng.integers(-1000, 1000, (tokens, width), np.int32)
    steps, scales, bias = (rng.random(n, np.float32) for n in (tokens, width, width))
    own = Products(sums, steps * np.float32(size / 1000), scales, bias)
    return own, torch.tensor(sums * own.steps[:, None] * scales + bias)


def assert_within_half_a_step(small, expected):
    expected = np.asarray(expected)
    assert small.steps == pytest.approx(abs(expected).max(axis=1) / 127, rel=1e-3)
    assert abs(small.values - np.float32(ZERO) - expected / small.steps[:, None]).max() < 0.55


@pytest.mark.parametrize("size", [0.1, 3, 3000])
def test_gelu_and_norm(size):
    rng = np.random.default_rng(0)
    own, floats = products(rng, 5, 77, size)
    assert_within_half_a_step(gelu(own), functional.gelu(floats))
    states, (gain, shift) = rng.random((5, 77), np.float32), rng.random((2, 77), np.float32)
    expected = functional.layer_norm(floats + torch.tensor(states), [77]).numpy() * gain + shift
    add_to(states, own)
    assert_within_half_a_step(normalise(states, Norm(gain, shift, 1e-5)), expected)
    assert states == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("length", [1, 3, 4, 9])
@pytest.mark.parametrize("size", [3, 30])
def test_attention(length, size):
    own, floats = products(np.random.default_rng(length), 2 * length, 3 * 3 * 10, size)
    parts = floats.reshape(2, length, 3, 3, 10).permute(2, 0, 3, 1, 4)
    expected = functional.scaled_dot_product_attention(*parts).transpose(1, 2).reshape(-1, 30)
    assert_within_half_a_step(attend(own, length, 3), expected)
