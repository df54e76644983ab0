"""The chance that a row can go into a glossary as it stands, and the reason if it cannot."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

import numpy as np

from exonym.lexicon.consolidation import Draft
from exonym.lexicon.entries import NO_NAME, Entry, make_entry
from exonym.lexicon.row_features import (
    FORM_FEATURES,
    NAME_FEATURES,
    PAIR_FEATURES,
    has_foreign_name,
)
from exonym.lexicon.rows import RowEvidence, copied_neighbours, distinct_contexts
from exonym.morphology.learning import Morphology
from exonym.scoring.features import measure_each
from exonym.scoring.scorer import Scorer

# Each is a chance given those before it, so their product is the score.
FACTORS = {"row-name": NAME_FEATURES, "row-pair": PAIR_FEATURES, "row-form": FORM_FEATURES}
_REASONS = (
    NO_NAME,
    "The target may not be this name's whole translation.",
    "The target may not be in its dictionary form.",
)
_UNTRANSLATED = "The name is left in English here, but is translated elsewhere."
_SURE_TRANSLATION = 0.6
_SWAPPED = "The target looks like another name, and no second sentence bears it out."
_SWAPPED_CHANCE = 0.2  # such rows are seldom right, however well the rest of the sentence aligns
_SECOND_WITNESS = 1.5  # a witness counts for at most 1


def rows_of(drafts: Sequence[Draft], morphology: Morphology) -> Iterator[list[RowEvidence]]:
    """For one English name at a time."""
    for _, group in groupby(drafts, lambda draft: draft.source):
        siblings = [(draft, distinct_contexts(draft.mentions)) for draft in group]
        yield [RowEvidence(draft, siblings, morphology) for draft, _ in siblings]


def score_entries(
    drafts: Sequence[Draft], morphology: Morphology, scorers: Mapping[str, Scorer]
) -> Iterator[Entry]:
    for rows in rows_of(drafts, morphology):
        logits = np.array([scorers[name](measure_each(f, rows)) for name, f in FACTORS.items()])
        chances = 1 / (1 + np.exp(-logits.clip(-30, 30).astype(float)))
        chances[0, [row.mentions[0].is_listed for row in rows]] = 1  # the user says so
        scores = chances.prod(axis=0).tolist()
        translated = max((s for r, s in zip(rows, scores, strict=True) if not r.is_copy), default=0)
        for row, score, weakest in zip(rows, scores, chances.argmin(axis=0), strict=True):
            reason, draft = _REASONS[weakest], row.draft
            if row.is_copy and translated >= _SURE_TRANSLATION and _may_be_boilerplate(row):
                score, reason = score * (1 - translated), _UNTRANSLATED
            if score > _SWAPPED_CHANCE and _may_be_swapped(row):
                score, reason = _SWAPPED_CHANCE, _SWAPPED
            yield make_entry(draft.source, draft.target, draft.mentions, score, draft.form, reason)


def _may_be_swapped(row: RowEvidence) -> bool:
    """Two pages of one template are paired, though each is about another place."""
    return row.distinct_contexts < _SECOND_WITNESS and has_foreign_name(row)


def _may_be_boilerplate(row: RowEvidence) -> bool:
    """A place in an address or a list, or any name in a line that was not translated."""
    is_place = row.mean(lambda mention: mention.kind == "LOC") > 0.5
    return is_place or all(map(copied_neighbours, row.mentions))
