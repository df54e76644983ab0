"""Every model's features on a fixed input: the sample, with no network and no sampling.

The weights files hold a fingerprint of these, so a feature cannot change unnoticed.
"""

import re
from functools import cache
from pathlib import Path

import numpy as np
from common import read_lines

from exonym.alignment import SIGNALS
from exonym.alignment.grid import Grid
from exonym.alignment.lexical.eflomal import Directions
from exonym.alignment.phonetic.learning import learn_sounds
from exonym.alignment.phonetic.posteriors import phonetic_posteriors
from exonym.alignment.phonetic.transliteration import Romaniser, align_transliterations
from exonym.alignment.semantic.context import CELL_SCORES
from exonym.alignment.theta import Theta, count_links, estimate_theta
from exonym.corpus.bitext import Bitext, Side
from exonym.lexicon.consolidation import draft_entries, learn_morphology
from exonym.lexicon.score import entry_features
from exonym.projection.candidates import find_candidates
from exonym.projection.mentions import mentions_by_name, mentions_table
from exonym.projection.signals import Signals
from exonym.projection.spans import project_spans
from exonym.scoring.features import Measured
from exonym.tagging.tags import Tag, place_names

_SAMPLE = Path(__file__).parents[2] / "examples/news"
_CAPITALS = re.compile(r"[A-Z]\w{2,}(?: [A-Z]\w+)*")


@cache
def probe():
    measured = [_measure(language) for language in ("ru", "zh", "ar")]
    return {
        model: Measured(first.names, np.vstack([own[model].values for own in measured]))
        for model, first in measured[0].items()
    }


def _measure(language):
    signals = _signals(language)
    spans = project_spans(signals, _by_sound, whole_tokens=False)
    mentions = mentions_table(signals.grid.bitext, signals.grid.names, spans)
    drafts = draft_entries(mentions_by_name(mentions), True)
    paradigms = [paradigm for draft in drafts for paradigm in draft.paradigms]
    return {
        "spans": find_candidates(signals, whole_tokens=False).features,
        "forms": learn_morphology(drafts, signals.hmm).weigh(paradigms)[1],
        "entries": entry_features(drafts),
    }


def _by_sound(features):
    """It stands in for the span model, so that no fingerprint rests on weights."""
    return 6 * features.values[:, features.names.index("sound by letter")] - 1


def _signals(language):
    sides = (Side.from_texts(read_lines(_SAMPLE / f"sample.{c}"), c) for c in ("en", language))
    bitext, rng = Bitext(*sides), np.random.default_rng(0)
    tags = [
        [Tag(*run.span(), "PER" if " " in run[0] else "LOC", 1) for run in _CAPITALS.finditer(text)]
        for text in bitext.source.texts
    ]
    grid = Grid(bitext, place_names(bitext.source, tags, {"PER": "PER", "LOC": "LOC"}))
    links = align_transliterations(bitext, Romaniser())
    hmm, _ = learn_sounds(grid, links)
    theta = Theta(bitext, [estimate_theta([count_links(bitext, links)])])
    scores = {kind: rng.random(grid.size) ** 8 for kind in CELL_SCORES}
    forward, reverse = (np.full(len(s.bounds), -1) for s in (bitext.target, bitext.source))
    pairs = bitext.source.sentence_of[links.source]
    forward[links.target] = links.source - bitext.source.offsets[pairs]
    reverse[links.source] = links.target - bitext.target.offsets[pairs]
    return Signals(
        grid,
        dict.fromkeys(SIGNALS, links),
        dict.fromkeys(SIGNALS, theta),
        scores | {"phonetic": phonetic_posteriors(grid, hmm)},
        Directions(forward, reverse),
        rng.normal(3, 2, len(bitext)),
        hmm,
    )
