"""Whether the two sides of a pair say the same thing, and where a corpus is out of step."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from exonym.alignment.theta import Theta
from exonym.corpus.bitext import Bitext
from exonym.text.arrays import Floats, Ints, kernel

SHIFTS = (0, 1, -1, 2, -2, 3, -3)
_NUMBER = re.compile(r"\d+")
# All evidence is in log likelihood ratios, and is bounded so that no one kind decides alone.
_MOST_EVIDENCE = 5
_SAME_LENGTH, _LENGTH_COST, _LEAST_BY_LENGTH = 0.9, 10, -2.5
_EXTRA_CHARACTERS = 10  # short lines differ widely in length
_SHARED_NUMBER, _ONE_SIDED_NUMBER = 2.5, -0.7  # a number may be spelled out on one side
# A signal is judged on a pair just above the middle, since up to half may be no translations.
# By chance alone, that pair would score a quarter of a standard deviation.
_JUDGED_QUANTILE, _CHANCE_SCORE = 0.6, 0.25
_MOST_TRUST, _STEEPEST, _HIGHEST_MIDPOINT = 8, 2, 2.5
_LEAST_SHARE = 0.05  # of two words' links; rarer translations are noise
_COMMON_WORD = 4  # a word with over e^-4 of all links says almost nothing
_SWITCH_COST = 7.0  # the cost of going out of step, or back in step
_LEAST_SHIFTED, _LEAST_LOST = 4, 20
# A line's lead over its neighbours by length and numbers. For `_LEAST_LOST` stray lines, the mean
# is 0, give or take a third of this.
_CLEAR_LEAD = 1.0


class MisalignedRange(NamedTuple):
    """Pairs `first` to `last`, whose translations lie `shift` lines on; None if nowhere near."""

    first: int
    last: int
    shift: int | None


@dataclass
class Evidence:
    """Log likelihood ratios of a translation against a stray line: a row for each of `SHIFTS`."""

    lengths: Floats
    numbers: Floats
    words: Floats
    meaning: Floats  # only for a pair's own line
    word_trust: float
    meaning_trust: float

    def total(self) -> Floats:
        total = self.lengths + self.numbers + self.words
        total[0] += self.meaning
        return total


def weigh_pairs(bitext: Bitext, theta: Theta | None, likeness: Floats | None) -> Evidence:
    partners = np.arange(len(bitext)) + np.array(SHIFTS)[:, None]
    exists = (partners >= 0) & (partners < len(bitext))
    partners = partners.clip(0, len(bitext) - 1)
    standard = _word_scores(bitext, theta, partners) if theta else np.zeros(partners.shape)
    words, word_trust = _ratios(standard, standard[0])
    likeness = np.full(len(bitext), np.nan) if likeness is None else likeness
    meaning, meaning_trust = _ratios(likeness, likeness)
    cheap = (_length_ratios(bitext, partners), _number_ratios(bitext, partners), words)
    lengths, numbers, words = (part * exists for part in cheap)
    return Evidence(lengths, numbers, words, meaning, word_trust, meaning_trust)


def _ratios(standard: Floats, own: Floats) -> tuple[Floats, float]:
    """Turn standard scores into log likelihood ratios, and say how far the signal is trusted.

    It is trusted as far as it sets this corpus's better pairs apart from stray lines.
    """
    measured = own[~np.isnan(own)]
    surplus = np.quantile(measured, _JUDGED_QUANTILE) - _CHANCE_SCORE if len(measured) else 0
    trust = float(np.clip(surplus, 0, _MOST_TRUST))
    ratios = min(trust / 2, _STEEPEST) * (standard - min(trust / 2, _HIGHEST_MIDPOINT))
    return np.nan_to_num(ratios).clip(-_MOST_EVIDENCE, _MOST_EVIDENCE), trust


def _length_ratios(bitext: Bitext, partners: Ints) -> Floats:
    source, target = (
        np.log([len(text) + _EXTRA_CHARACTERS for text in side.texts])
        for side in (bitext.source, bitext.target)
    )
    surplus = target[partners] - source - (np.median(target) - np.median(source))
    ratios: Floats = (_SAME_LENGTH - _LENGTH_COST * surplus**2).clip(min=_LEAST_BY_LENGTH)
    return ratios


def _number_ratios(bitext: Bitext, partners: Ints) -> Floats:
    def numbers(text: str) -> set[str]:
        runs = (
            run if run.isascii() else "".join(str(unicodedata.decimal(digit)) for digit in run)
            for run in _NUMBER.findall(text)
        )
        return {run.strip("0") for run in runs} - {""}

    def ratio(left: set[str], right: set[str]) -> float:
        if left and right:
            return _SHARED_NUMBER if left & right else -_SHARED_NUMBER
        return _ONE_SIDED_NUMBER if left or right else 0

    source, target = (list(map(numbers, side.texts)) for side in (bitext.source, bitext.target))
    rows = partners.tolist()
    return np.array([[ratio(source[i], target[j]) for i, j in enumerate(row)] for row in rows])


def _word_scores(bitext: Bitext, theta: Theta, partners: Ints) -> Floats:
    """How many of the English words have a known translation on the other side, in standard
    scores against the neighbouring lines."""
    source, target = np.divmod(theta.cells, theta.width)
    totals = theta.source_totals[source] + theta.target_totals[target]
    useful = theta.counts > _LEAST_SHARE * totals
    rarity = np.log((theta.target_totals.sum() + 1) / (theta.target_totals + 1)) - _COMMON_WORD
    scores = _known_translations(
        np.searchsorted(source[useful], np.arange(len(theta.source_totals) + 1)),
        target[useful],
        theta.counts[useful],
        rarity.clip(0.2, 4)[target[useful]] / (totals[useful] + 2),
        (theta.source_ids, bitext.source.offsets),
        (theta.target_ids, bitext.target.offsets),
        partners,
    )
    standard: Floats = (scores - np.median(scores[1:])) / (scores[1:].std() + 0.05)
    return standard


@kernel
def _known_translations(
    firsts: Ints,
    translations: Ints,
    counts: Floats,
    weights: Floats,
    source: tuple[Ints, Ints],
    target: tuple[Ints, Ints],
    partners: Ints,
) -> Floats:
    scores = np.zeros(partners.shape)
    for shift, pair in np.ndindex(partners.shape):
        words = source[0][source[1][pair] : source[1][pair + 1]]
        other = target[0][target[1][partners[shift, pair]] : target[1][partners[shift, pair] + 1]]
        for word in words:
            best = 0.0
            for k in range(firsts[word], firsts[word + 1]):
                if translations[k] in other:
                    # One link may be this pair's own, or its neighbour's.
                    best = max(best, (counts[k] - 1) * weights[k])
            scores[shift, pair] += best / np.sqrt(len(words) + len(other))
    return scores


def out_of_step(evidence: Evidence) -> list[MisalignedRange]:
    """Viterbi over the shifts, and over a last state for lines that match nothing near."""
    total = evidence.total()
    scores = np.vstack([total, np.zeros(total.shape[1])]).T
    scores[:, 1 : len(SHIFTS)] -= 0.5
    states = np.arange(len(SHIFTS) + 1)
    best, origins = np.where(states == 0, 0, -_SWITCH_COST), []
    for row in scores:
        switched = best.max() - _SWITCH_COST
        origins.append(np.where(best >= switched, states, best.argmax()))
        best = np.maximum(best, switched) + row
    path = [int(np.where(states == 0, best, best - _SWITCH_COST).argmax())]
    for origin in origins[:0:-1]:
        path.append(int(origin[path[-1]]))
    ranges, first = [], 0
    for state, run in groupby(reversed(path)):
        length, is_lost = len(list(run)), state == len(SHIFTS)
        if state and length >= (_LEAST_LOST if is_lost else _LEAST_SHIFTED):
            ranges.append(
                MisalignedRange(first, first + length - 1, None if is_lost else SHIFTS[state])
            )
        first += length
    return [found for found in ranges if found.shift or not _is_in_place(evidence, found)]


def _is_in_place(evidence: Evidence, lines: MisalignedRange) -> bool:
    """Translations whose words are unknown, as when their spaces are lost, seem to match nothing.

    Yet they fit their own lines better than the neighbours', which stray lines do not.
    """

    def lead(ratios: Floats) -> float:
        means = ratios[:, lines.first : lines.last + 1].mean(axis=1)
        return float(means[0] - means[1:].max())

    return lead(evidence.lengths + evidence.numbers) > _CLEAR_LEAD and lead(evidence.words) >= 0
