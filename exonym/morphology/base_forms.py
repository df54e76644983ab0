"""How likely each form, seen or inferred, is to be a word's dictionary form."""

import math
from collections.abc import Iterator, Sequence

from exonym.morphology.affixes import FORMS_COMPARED, RECURS
from exonym.morphology.form_features import FORM_FEATURES, Proposal
from exonym.morphology.learning import Morphology
from exonym.morphology.options import Option
from exonym.morphology.paradigms import Paradigm
from exonym.morphology.proposing import options_for
from exonym.names.lattice import forward
from exonym.scoring.features import Measured, measure_each
from exonym.scoring.scorer import Scorer

_PARADIGMS_AT_ONCE = 2000
# Most names that the model was fitted on have few mentions. From this many, the counts take over.
_MANY_MENTIONS = 25
_RELATED_WEIGHT, _LISTED_WEIGHT = 3.0, 5.0
# In log-odds. Half of all options are edits that sound worse than this, and one in 2,000 would win.
_MOST_SOUND_LOST = 2.0


def proposals_for(
    corpus: Morphology, paradigms: Sequence[Paradigm]
) -> list[dict[Option, Proposal]]:
    """Each paradigm's options, with what is known of each."""
    both = [(paradigm, *options_for(corpus, paradigm)) for paradigm in paradigms]
    pairs = [(p.english, option.form) for p, own, _ in both for option in own if p.english]
    symbols = corpus.hmm.symbols(pairs) if corpus.hmm else ()
    sounds, proposals = (forward(corpus.odds, *pair) for pair in symbols), []
    for paradigm, options, guessed in both:
        odds = {option: next(sounds) if paradigm.english else 0 for option in options}
        best = max(odds.values())
        own = [o for o in options if o.form not in guessed or odds[o] > best - _MOST_SOUND_LOST]
        counted = _counted(corpus, paradigm, [option.form for option in own])
        most = max(counted)
        proposals.append(
            {
                option: Proposal(corpus, paradigm, option, odds[option] - best, count - most)
                for option, count in zip(own, counted, strict=True)
            }
        )
    return proposals


def measure_proposals(proposals: Sequence[dict[Option, Proposal]]) -> Measured:
    return measure_each(FORM_FEATURES, (p for own in proposals for p in own.values()))


def form_chances(
    corpus: Morphology, paradigms: Sequence[Paradigm], scorer: Scorer
) -> Iterator[dict[Option, float]]:
    for first in range(0, len(paradigms), _PARADIGMS_AT_ONCE):
        proposals = proposals_for(corpus, paradigms[first : first + _PARADIGMS_AT_ONCE])
        logits = iter(scorer(measure_proposals([own for own in proposals if len(own) > 1])))
        for own in proposals:
            if len(own) == 1:
                yield dict.fromkeys(own, 1.0)
                continue
            weights = {option: math.exp(next(logits) + _by_counts(p)) for option, p in own.items()}
            yield {option: weight / sum(weights.values()) for option, weight in weights.items()}


def _by_counts(proposal: Proposal) -> float:
    """The log-odds that many mentions add to the model's."""
    form, count = proposal.form, proposal.count
    # The dictionary may take one form for another name's by chance, but hardly several.
    others = (other for other in proposal.others if proposal.corpus.lemmas(other).proper == form)
    is_listed = proposal.is_plain_name and len(list(others)) >= RECURS
    is_listed = is_listed and not proposal.corpus.inflection.is_derived(form)
    return proposal.counted * count / (count + _MANY_MENTIONS) + _LISTED_WEIGHT * is_listed


def _counted(corpus: Morphology, paradigm: Paradigm, options: Sequence[str]) -> list[float]:
    """Log-odds that grow with the mentions: for the subjects' form, and for explaining most."""
    if len(paradigm.forms) < 2:
        return [0.0] * len(options)
    seen, total = list(paradigm.forms.items())[:FORMS_COMPARED], paradigm.count

    def related_share(option: str) -> float:
        related = (
            usage.count
            for form, usage in seen
            if corpus.inflects_to(option, form) or corpus.alternates_with(option, form)
        )
        return (sum(related) + 1) / (total + 1)

    subjects = corpus.subjects.log_odds(paradigm, options)
    return [
        log_odds + _RELATED_WEIGHT * math.log(related_share(option))
        for option, log_odds in zip(options, subjects, strict=True)
    ]
