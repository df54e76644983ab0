"""From pairs of names to a model, with the representation chosen on held-out pairs."""

import os
import random
from typing import Any, Literal

import numpy as np

from exonym.errors import InputError, redact, suggest
from exonym.names.inputs import PairList, as_pairs
from exonym.names.matching import score_all
from exonym.names.model import NameModel
from exonym.names.pair_hmm import Pairs
from exonym.names.readings import best_readings
from exonym.names.storage import unpack
from exonym.names.training import Training, train_hmm, train_on_alphabets
from exonym.store.files import open_raw

Script = Literal["auto", "own", "romanised"]
_LEAST_TO_CHOOSE = 100
_TRIAL_PAIRS = 2000
_MARGIN = 0.005  # a smaller lead over the first option is noise
_MOST_EXAMPLES = 50_000


def train(
    pairs: PairList, *, unsupervised: bool = False, script: Script = "auto", tied: bool = False
) -> NameModel:
    """Train on pairs of names or, with `unsupervised`, on word pairs of which only some are."""
    scripts = {"auto": (True, False), "own": (False,), "romanised": (True,)}
    if script not in scripts:
        raise InputError(f"'{script}' is no script setting; {suggest(script, scripts)}")
    known = as_pairs(pairs)
    # Without labels, a common word would be learned from the noise.
    options = [(romanised, not unsupervised) for romanised in scripts[script]]
    options.append((options[0][0], False))
    if len(known) >= _LEAST_TO_CHOOSE and not unsupervised:
        merits = {option: _held_out_merit(known, *option, tied) for option in options}
        merits[options[0]] += _MARGIN
        options.sort(key=lambda option: -merits[option])
    training = train_hmm(known, *options[0], tied, unsupervised)
    if not unsupervised:  # a word that one side lacks would blur what is learned of the letters
        hmm = training.hmm
        training = train_on_alphabets(best_readings(hmm, known), hmm.left, hmm.right, tied)
    return NameModel(training.hmm, facts_of(known, training, tied, unsupervised))


def load(path: str | os.PathLike[str]) -> NameModel:
    with open_raw(os.fspath(path)) as file:
        return NameModel(*unpack(file.read(), redact(os.fspath(path))))


def facts_of(pairs: Pairs, training: Training, tied: bool, unsupervised: bool) -> dict[str, Any]:
    """The spellers learn from `examples`: the pairs that sound alike, and no translations."""
    alike = (training.chances > 0.5) & (training.hmm.log_odds(pairs) > 0)
    examples = [pair for pair, is_alike in zip(pairs, alike, strict=True) if is_alike]
    return {
        "pairs": len(pairs),
        "script": "romanised" if training.hmm.right.romanised else "own",
        "tied": tied,
        "unsupervised": unsupervised,
        "share": training.share,
        "noise_offset": training.noise_offset,
        "iterations": len(training.history) - 1,
        "examples": examples[:: len(examples) // _MOST_EXAMPLES + 1],
    }


def _held_out_merit(pairs: Pairs, romanised: bool, common_words: bool, tied: bool) -> float:
    """A smooth reciprocal rank: the share that the right answer gets of all held-out answers."""
    trial = random.Random(0).sample(pairs, min(len(pairs), _TRIAL_PAIRS))
    held, rest = trial[: len(trial) // 4], trial[len(trial) // 4 :]
    hmm = train_hmm(rest, romanised, common_words, tied).hmm
    scores = np.array(list(score_all(hmm, [p[0] for p in held], [p[1] for p in held])))
    return float(np.exp(scores.diagonal() - np.logaddexp.reduce(scores, axis=1)).mean())
