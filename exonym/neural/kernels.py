"""What lies between a BERT layer's matrix products, each step fused into one pass over a token.

Activations are scaled token by token, so a sentence's result does not depend on its batch.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from exonym.text.arrays import Floats, Ints, vectorised

ZERO = 128  # the byte that stands for 0
# Abramowitz and Stegun, 7.1.28: erfc(x) is this polynomial to the power -16, within 3e-7.
_ERFC = (0.0000430638, 0.0002765672, 0.0001520143, 0.0092705272, 0.0422820123, 0.0705230784)
_ONE, _HALF = np.float32(1), np.float32(0.5)


class Bytes(NamedTuple):
    """A row for each token, in units of its own step."""

    values: NDArray[np.uint8]
    steps: Floats


class Products(NamedTuple):
    """A linear layer's output: `sums * steps * scales + bias`, by row and by column."""

    sums: Ints
    steps: Floats
    scales: Floats
    bias: Floats


class Norm(NamedTuple):
    gain: Floats
    shift: Floats
    epsilon: float


@vectorised
def _empty(tokens: int, width: int) -> Bytes:
    return Bytes(np.empty((tokens, width), np.uint8), np.empty(tokens, np.float32))


@vectorised
def _read(products: Products, token: int, row: Floats) -> None:
    sums, step, scales, bias = products.sums[token], products.steps[token], *products[2:]
    for i in range(len(row)):
        row[i] = np.float32(sums[i]) * step * scales[i] + bias[i]


@vectorised
def _write(row: Floats, token: int, small: Bytes) -> None:
    # Without their signs, floats sort as their bits do, and integers' maximum is vectorised.
    bits, highest = row.view(np.int32), np.int32(0)
    for i in range(len(bits)):
        highest = np.int32(max(highest, np.int32(bits[i] & 0x7FFFFFFF)))
    peak = max(np.int32(highest).view(np.float32), np.float32(1e-6))
    values, factor = small.values[token], np.float32(127) / peak
    for i in range(len(row)):
        values[i] = np.int32(row[i] * factor + np.float32(ZERO + 0.5))
    small.steps[token] = _ONE / factor


@vectorised
def add_to(states: Floats, products: Products) -> None:
    row = np.empty(states.shape[1], np.float32)
    for token in range(len(states)):
        _read(products, token, row)
        own = states[token]
        for i in range(len(row)):
            own[i] += row[i]


@vectorised
def normalise(states: Floats, norm: Norm) -> Bytes:
    """In place."""
    tokens, width = states.shape
    small, gain, shift = _empty(tokens, width), norm.gain, norm.shift
    for token in range(tokens):
        row, mean, spread = states[token], np.float32(0), np.float32(0)
        for i in range(width):
            mean += row[i]
        mean /= np.float32(width)
        for i in range(width):
            spread += (row[i] - mean) * (row[i] - mean)
        factor = np.float32(1 / np.sqrt(spread / width + norm.epsilon))
        for i in range(width):
            row[i] = (row[i] - mean) * factor * gain[i] + shift[i]
        _write(row, token, small)
    return small


@vectorised
def gelu(products: Products) -> Bytes:
    tokens, width = products.sums.shape
    small, row = _empty(tokens, width), np.empty(width, np.float32)
    a, b, c, d, e, f = np.array(_ERFC, np.float32)
    for token in range(tokens):
        _read(products, token, row)
        for i in range(width):
            x = min(abs(row[i]) * np.float32(2**-0.5), np.float32(6))
            power = (((((a * x + b) * x + c) * x + d) * x + e) * x + f) * x + _ONE
            for _ in range(4):
                power *= power
            row[i] = _HALF * (row[i] + abs(row[i]) * (_ONE - _ONE / power))
        _write(row, token, small)
    return small


@vectorised
def attend(products: Products, length: int, heads: int) -> Bytes:
    """From each token's query, key and value, side by side. Sequences have one `length`."""
    tokens, width = len(products.sums), products.sums.shape[1] // 3
    small, size = _empty(tokens, width), width // heads
    padded = -(-length // 4) * 4  # four keys go at a time
    parts = np.zeros((padded, 3, heads, size), np.float32)
    weights, mixed = np.empty((heads, padded), np.float32), np.empty((heads, size), np.float32)
    for first in range(0, tokens, length):
        for i in range(length):
            _read(products, first + i, parts[i].reshape(-1))
        for i in range(length):
            _compare(parts, i, weights)
            _softmax(weights, length, np.float32(size**-0.5))
            _mix(parts, weights, mixed)
            _write(mixed.reshape(-1), first + i, small)
    return small


@vectorised
def _compare(parts: Floats, token: int, scores: Floats) -> None:
    for j in range(0, len(parts), 4):
        for head in range(len(scores)):
            a = b = c = d = np.float32(0)
            for k in range(parts.shape[3]):
                query = parts[token, 0, head, k]
                a += query * parts[j, 1, head, k]
                b += query * parts[j + 1, 1, head, k]
                c += query * parts[j + 2, 1, head, k]
                d += query * parts[j + 3, 1, head, k]
            scores[head, j], scores[head, j + 1] = a, b
            scores[head, j + 2], scores[head, j + 3] = c, d


@vectorised
def _softmax(scores: Floats, length: int, factor: float) -> None:
    """In place, over each row's first `length`."""
    for head in range(len(scores)):
        best = scores[head, 0]
        for j in range(length):
            best = max(best, scores[head, j])
        for j in range(scores.shape[1]):
            scores[head, j] = best - scores[head, j]
    flat = scores.reshape(-1)
    for i in range(len(flat)):
        # The library's exp is not vectorised. This is exp(-x / 32), squared five times.
        x = min(abs(flat[i]) * factor * np.float32(1 / 32), _ONE)
        power = _ONE
        for term in (7, 6, 5, 4, 3, 2, 1):
            power = _ONE - x * power * np.float32(1 / term)
        for _ in range(5):
            power *= power
        flat[i] = power
    for head in range(len(scores)):
        total = np.float32(0)
        for j in range(length):
            total += scores[head, j]
        for j in range(scores.shape[1]):
            scores[head, j] /= total


@vectorised
def _mix(parts: Floats, weights: Floats, mixed: Floats) -> None:
    """The padding's values are 0."""
    mixed[:] = 0
    for j in range(0, len(parts), 4):
        for head in range(len(mixed)):
            a, b = weights[head, j], weights[head, j + 1]
            c, d = weights[head, j + 2], weights[head, j + 3]
            for k in range(mixed.shape[1]):
                mixed[head, k] += (
                    a * parts[j, 2, head, k]
                    + b * parts[j + 1, 2, head, k]
                    + c * parts[j + 2, 2, head, k]
                    + d * parts[j + 3, 2, head, k]
                )
