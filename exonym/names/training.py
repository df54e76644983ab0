"""Baum-Welch, alone or inside the mixture with noise of Sajjad et al. (2012)."""

from dataclasses import dataclass, replace

import numpy as np

from exonym.names.alphabet import Alphabet, Spelled
from exonym.names.lattice import (
    DELETE,
    END,
    INSERT,
    MATCH,
    Odds,
    end_mass,
    fill_backward,
    fill_forward,
    forward,
)
from exonym.names.pair_hmm import PairHmm, Pairs, Parameters, split, tie
from exonym.text.arrays import Floats, Ints, kernel
from exonym.text.romanise import romanise_letter

_MAX_ITERATIONS = 30
_CONVERGED = 0.004  # gain in log likelihood for each pair
_START = np.array([[0.76, 0.07, 0.07, 0.1], [0.6, 0.2, 0.05, 0.15], [0.6, 0.05, 0.2, 0.15]])
_PRIOR_SYMBOLS = 150.0  # the weight of romanisation, as a count of matches
_BACK_OFF = 5.0  # a symbol seen this often trusts its own counts as much as its sound's
_REFINEMENTS = 2
_NOISE_PAIRS = 2000
_VOWELS = set("aeiouy")
_NEAR_SOUNDS = ("ckq", "csz", "gjz", "gkh", "iyj", "vwub", "fpv", "bp", "dt", "lr", "mn", "xsk")


@dataclass
class Training:
    hmm: PairHmm
    share: float  # of the pairs that are transliterations
    noise_offset: float  # taken off the log-odds before they become a chance
    chances: Floats  # that each pair is one
    history: list[float]  # the objective before each step of Baum-Welch


def train_hmm(
    pairs: Pairs,
    romanised: bool,
    common_words: bool = False,
    tied: bool = False,
    unsupervised: bool = False,
) -> Training:
    left, right = (
        Alphabet.of([pair[side] for pair in pairs], romanised, common_words) for side in (0, 1)
    )
    return train_on_alphabets(pairs, left, right, tied, unsupervised)


def train_on_alphabets(
    pairs: Pairs, left: Alphabet, right: Alphabet, tied: bool, unsupervised: bool = False
) -> Training:
    """Baum-Welch runs on sounds. Symbols then get their own emissions, smoothed by their sound's.

    With labels, each step maximises the likelihood itself. Without, romanisation stays on as a
    prior, so that the model cannot drift into describing the noise.
    """
    spelled = left.spell([p[0] for p in pairs]), right.spell([p[1] for p in pairs])
    sounds = [
        names._replace(symbols=alphabet.sound_of[names.symbols])
        for alphabet, names in zip((left, right), spelled, strict=True)
    ]
    current = start = _from_romanisation(left, right, *sounds)
    prior = Odds(5 * _START, _PRIOR_SYMBOLS * start.match, 20 * start.delete, 20 * start.insert)
    floor = prior if unsupervised else Odds(*(1e-9 * part for part in prior))
    share, history = 0.3 if unsupervised else 1.0, list[float]()
    mismatched = _mismatched(pairs, *sounds) if unsupervised else []
    while True:
        offset = _noise_offset(current, mismatched)
        weight = share / (share + (1 - share) * np.exp(offset))
        counts, chances, likelihood = expected_counts(current, sounds[0], sounds[1], weight)
        history.append(likelihood + _log_prior(current, floor))
        gain = history[-1] - history[-2] if len(history) > 1 else np.inf
        if abs(gain) < _CONVERGED * share * len(pairs) or len(history) > _MAX_ITERATIONS:
            break
        current = _maximise(current, counts, floor, tied)
        if unsupervised:
            share = float(np.clip(chances.mean(), 0.001, 0.999))
    general = _spread(_maximise(current, counts, prior, tied), left, right, *spelled)
    current = general
    for _ in range(_REFINEMENTS if right.romanised else 0):
        counts, *_ = expected_counts(current, *spelled, 1.0, chances)
        current = _refine(general, counts)
    return Training(PairHmm(left, right, current), share, offset, chances, history)


def _mismatched(pairs: Pairs, lefts: Spelled, rights: Spelled) -> list[tuple[Ints, Ints]]:
    left, right = list(split(lefts)), list(split(rights))
    drawn = np.random.default_rng(0).integers(len(pairs), size=(_NOISE_PAIRS, 2)).tolist()
    return [
        (left[i], right[j])
        for i, j in drawn
        if pairs[i][0] != pairs[j][0] and pairs[i][1] != pairs[j][1]
    ]


def _noise_offset(parameters: Parameters, mismatched: list[tuple[Ints, Ints]]) -> float:
    """How far the best of the random pairs score above zero.

    The noise model knows only letter frequencies. Where words share a shape, as in a language of
    open syllables, the pair-HMM would explain the noise better, and end up taking all of it.
    """
    odds = parameters.odds()
    scores = [forward(odds, *pair) for pair in mismatched]
    return max(0.0, float(np.quantile(scores, 0.97, method="lower"))) if scores else 0.0


def expected_counts(
    parameters: Parameters,
    left: Spelled,
    right: Spelled,
    share: float,
    weights: Floats | None = None,
) -> tuple[Odds, Floats, float]:
    """The E step: counts, each pair's chance of being no noise, and the log likelihood ratio."""
    odds = parameters.odds()
    counts = Odds(*map(np.zeros_like, odds))
    chances = np.ones(len(left.offsets) - 1) * (1 if weights is None else weights)
    return counts, chances, _count(odds, left, right, share, counts, chances)


@kernel
def _count(
    odds: Odds, lefts: Spelled, rights: Spelled, share: float, counts: Odds, chances: Floats
) -> float:
    likelihood, step = 0.0, odds.transitions
    for pair in range(len(chances)):
        left = lefts.symbols[lefts.offsets[pair] : lefts.offsets[pair + 1]]
        right = rights.symbols[rights.offsets[pair] : rights.offsets[pair + 1]]
        ahead, scales = fill_forward(odds, left, right, np.ones(1))
        total = max(end_mass(odds, ahead, len(right)), 1e-300)
        as_name = np.log(share * total) + np.log(scales).sum()
        either = np.logaddexp(as_name, np.log(1 - share))
        likelihood += either
        chances[pair] *= np.exp(as_name - either)
        if chances[pair] < 1e-4:
            continue
        ends = np.zeros(len(right) + 1)
        ends[-1] = chances[pair] / total
        behind, onward = fill_backward(odds, left, right, ends, scales)
        for i in range(len(left) + 1):
            for j in range(len(right) + 1):
                for state in range(3):
                    for following in range(3):
                        taken = ahead[i, j, state] * onward[i, j, following]
                        counts.transitions[state, following] += taken * step[state, following]
                if i and j:
                    matched = ahead[i, j, MATCH] * behind[i, j, MATCH]
                    counts.match[left[i - 1], right[j - 1]] += matched
                if i:
                    counts.delete[left[i - 1]] += ahead[i, j, DELETE] * behind[i, j, DELETE]
                if j:
                    counts.insert[right[j - 1]] += ahead[i, j, INSERT] * behind[i, j, INSERT]
        for state in range(3):
            counts.transitions[state, END] += ahead[-1, -1, state] * behind[-1, -1, state]
    return likelihood


def _maximise(old: Parameters, counts: Odds, prior: Odds, tied: bool) -> Parameters:
    transitions, match, delete, insert = (a + b for a, b in zip(counts, prior, strict=True))
    steps = tie(transitions) if tied else transitions
    return replace(
        old,
        transitions=steps / steps.sum(axis=1, keepdims=True),
        match=_shares(match),
        delete=_shares(delete),
        insert=_shares(insert),
    )


def _log_prior(parameters: Parameters, prior: Odds) -> float:
    parts = prior._asdict().items()
    return float(sum((weight * np.log(getattr(parameters, name))).sum() for name, weight in parts))


def _shares(counts: Floats) -> Floats:
    shares: Floats = counts / counts.sum()
    return shares


def _letter_model(names: Spelled, size: int) -> Floats:
    return _shares(np.bincount(names.symbols, minlength=size) + 0.5)


def _from_romanisation(
    left: Alphabet, right: Alphabet, lefts: Spelled, rights: Spelled
) -> Parameters:
    models = _letter_model(lefts, len(left.sounds)), _letter_model(rights, len(right.sounds))
    latin = [[romanise_letter(sound) for sound in side.sounds] for side in (left, right)]
    distinct = [np.unique(side, return_inverse=True) for side in latin]
    likeness = np.array([[_likeness(a, b) for b in distinct[1][0]] for a in distinct[0][0]])
    weights = likeness[distinct[0][1]][:, distinct[1][1]]
    # A rare letter matches its like as surely as a common one does.
    match = np.outer(*models) * 0.1 + weights * np.minimum.outer(*models)
    pairs = len(lefts.offsets) - 1
    stop = np.array([(pairs + 1) / (pairs + len(side.symbols) + 7) for side in (lefts, rights)])
    return Parameters(_START, _shares(match), *models, *models, stop)


def _likeness(a: str, b: str) -> float:
    if not a or not b:
        return 0.05 if set(a + b) <= _VOWELS else 0
    if a[0] == b[0]:
        return 1
    return 0.06 * any(a[0] in near and b[0] in near for near in (*_NEAR_SOUNDS, _VOWELS))


def _spread(
    sounds: Parameters, left: Alphabet, right: Alphabet, lefts: Spelled, rights: Spelled
) -> Parameters:
    """Share each sound's probabilities among its symbols, by how common they are."""

    def within(sound_of: Ints, names: Spelled) -> Floats:
        model = _letter_model(names, len(sound_of))
        shares: Floats = model / np.bincount(sound_of, model)[sound_of]
        return shares

    rows, columns = left.sound_of, right.sound_of
    row_shares, column_shares = within(rows, lefts), within(columns, rights)
    return replace(
        sounds,
        match=sounds.match[rows][:, columns] * np.outer(row_shares, column_shares),
        delete=sounds.delete[rows] * row_shares,
        insert=sounds.insert[columns] * column_shares,
        left=sounds.left[rows] * row_shares,
        right=sounds.right[columns] * column_shares,
    )


def _refine(general: Parameters, counts: Odds) -> Parameters:
    seen_left = counts.match.sum(axis=1) + counts.delete
    seen_right = counts.match.sum(axis=0) + counts.insert

    def blend(own: Floats, fallback: Floats, seen: Floats) -> Floats:
        trust = seen / (seen + _BACK_OFF)
        return _shares(trust * own + (1 - trust) * fallback * (own.sum() + 1e-9))

    return replace(
        general,
        match=blend(counts.match, general.match, np.minimum.outer(seen_left, seen_right)),
        delete=blend(counts.delete, general.delete, seen_left),
        insert=blend(counts.insert, general.insert, seen_right),
    )
