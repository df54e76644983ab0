"""The chance that an entry is right."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from exonym.alignment import SIGNALS
from exonym.lexicon.consolidation import Draft
from exonym.lexicon.entries import Entry, make_entry
from exonym.scoring.features import Feature, Measured, measure_each
from exonym.scoring.scorer import Scorer

_SURE_TAG = 0.7  # under this, the tagger's doubt lowers the score


class _Tally(NamedTuple):
    draft: Draft
    mentions: int
    found: float  # the mentions, each weighed by its chance
    name_found: float  # the same for all of the name's targets


def _logit(chance: float) -> float:
    return math.log((chance + 0.005) / (1.005 - chance))


F = Feature[_Tally]
ENTRY_FEATURES = [
    F("mentions", "A pair that recurs is no accident.", lambda t: min(math.log(t.mentions), 3) / 2),
    F("mentions of the name", "A common name has chances to meet a wrong span.",
      lambda t: min(math.log(len(t.draft.name_mentions)), 4) / 2),
    F("mean overlap", "The name is at these places.", lambda t: t.found / t.mentions),
    F("share of targets", "The name has no better target.", lambda t: t.found / t.name_found),
    F("share of mentions", "Most of the name's sentences hold this target.",
      lambda t: math.log(t.found / len(t.draft.name_mentions)) / 2),
    F("best overlap", "One sure place is enough.",
      lambda t: _logit(max(m.overlap_chance for m in t.draft.mentions)) / 4),
    F("best span", "So is one sure pair of edges.",
      lambda t: _logit(max(m.chance for m in t.draft.mentions)) / 4),
    F("mean span", "The edges are sure throughout.",
      lambda t: sum(m.chance for m in t.draft.mentions) / t.mentions),
    F("best signal", "One signal supports it firmly.",
      lambda t: max(sum(getattr(m, s) for m in t.draft.mentions) / t.mentions for s in SIGNALS)),
    F("form", "The dictionary form is sure.", lambda t: t.draft.form_chance),
    F("lost its capital", "The target is an ordinary word, or an adjective.",
      lambda t: t.draft.target[0].islower() and t.draft.source[0].isupper()),
]  # fmt: skip


def entry_features(drafts: Sequence[Draft]) -> Measured:
    names = {id(draft.name_mentions): draft.name_mentions for draft in drafts}
    totals = {key: sum(m.overlap_chance for m in mentions) for key, mentions in names.items()}
    tallies = (
        _Tally(
            d,
            len(d.mentions),
            sum(m.overlap_chance for m in d.mentions),
            totals[id(d.name_mentions)],
        )
        for d in drafts
    )
    return measure_each(ENTRY_FEATURES, tallies)


def score_entries(drafts: Sequence[Draft], scorer: Scorer) -> Iterator[Entry]:
    for draft, logit in zip(drafts, scorer(entry_features(drafts)).tolist(), strict=True):
        # The lists that the scorer learned from hold only true names; a shaky tag may be none.
        is_name = min(1, max(mention.confidence for mention in draft.mentions) / _SURE_TAG)
        score = is_name / (1 + math.exp(-logit))
        yield make_entry(draft.source, draft.target, draft.mentions, score, draft.form)
