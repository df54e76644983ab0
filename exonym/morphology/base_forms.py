"""How likely each form, seen or inferred, is to be a word's dictionary form."""

import math
from collections.abc import Iterator, Sequence

from exonym.morphology.form_features import FORM_FEATURES, Proposal
from exonym.morphology.learning import Morphology
from exonym.morphology.options import Option
from exonym.morphology.paradigms import Paradigm
from exonym.morphology.proposing import options_for
from exonym.names.lattice import forward
from exonym.scoring.features import Measured, measure_each
from exonym.scoring.scorer import Scorer

_PARADIGMS_AT_ONCE = 2000
# The model was fitted on names with few mentions. From about this many, the counts take over.
_MANY_MENTIONS = 25


def weigh(corpus: Morphology, paradigms: Sequence[Paradigm]) -> tuple[list[list[Option]], Measured]:
    """Each paradigm's options, and a row of features for every option."""
    options = [options_for(corpus, paradigm) for paradigm in paradigms]
    both = list(zip(paradigms, options, strict=True))
    pairs = [(p.english, option.form) for p, own in both for option in own if p.english]
    symbols = corpus.hmm.symbols(pairs) if corpus.hmm else ()
    sounds, proposals = (forward(corpus.odds, *pair) for pair in symbols), []
    for paradigm, own in both:
        odds = [next(sounds) if paradigm.english else 0 for _ in own]
        counted = corpus.subjects.log_odds(paradigm, [option.form for option in own])
        proposals += [
            Proposal(corpus, paradigm, option, sound - max(odds), count - max(counted))
            for option, sound, count in zip(own, odds, counted, strict=True)
        ]
    return options, measure_each(FORM_FEATURES, proposals)


def form_chances(
    corpus: Morphology, paradigms: Sequence[Paradigm], scorer: Scorer
) -> Iterator[dict[Option, float]]:
    for first in range(0, len(paradigms), _PARADIGMS_AT_ONCE):
        some = paradigms[first : first + _PARADIGMS_AT_ONCE]
        options, features = weigh(corpus, some)
        logits = iter(scorer(features).tolist())
        for paradigm, own in zip(some, options, strict=True):
            counted = corpus.subjects.log_odds(paradigm, [option.form for option in own])
            share = paradigm.count / (paradigm.count + _MANY_MENTIONS)
            weights = [math.exp(share * (count - max(counted)) + next(logits)) for count in counted]
            yield {o: weight / sum(weights) for o, weight in zip(own, weights, strict=True)}
