"""The chance that a row can go into a glossary as it stands, and the reason if it cannot.

The score is the product of three chances, each given those before it: that the English is a
name, that the target translates it, and that the target is in its dictionary form.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from exonym.lexicon.consolidation import Draft
from exonym.lexicon.entries import NO_NAME, RARE, Entry, make_entry
from exonym.lexicon.row_features import NAME_FEATURES, PAIR_FEATURES
from exonym.lexicon.rows import RowEvidence, copied_neighbours, distinct_contexts
from exonym.lexicon.swaps import has_foreign_name, other_owner
from exonym.morphology.learning import Morphology
from exonym.scoring.features import measure_each
from exonym.scoring.scorer import Scorer
from exonym.tagging import OTHER_TYPE

_NO_TRANSLATION = "The target may not be this name's whole translation."
_NO_BASE = "The target may not be in its dictionary form."
_UNTRANSLATED = "The name is left in English here, but is translated elsewhere."
_SWAPPED = "The target looks like another name."
_SURE_TRANSLATION = 0.6
_RESPELLED = 0.85  # a target this like the English is another spelling of it, or a typing error
_OUTNUMBERED, _LEAST_LEAD = 2, 3  # a rival has over twice the distinct contexts, and three more
_BEHIND = 0.98  # of the score of the row that outnumbers it


def rows_of(drafts: Sequence[Draft], morphology: Morphology) -> Iterator[list[RowEvidence]]:
    """For one English name at a time, with the leading row first."""
    for _, group in groupby(drafts, lambda draft: draft.source):
        siblings = [(draft, distinct_contexts(draft.mentions)) for draft in group]
        rows = [RowEvidence(draft, siblings, morphology) for draft, _ in siblings]
        yield sorted(
            rows, key=lambda r: (r.draft.is_stray, r.draft.is_derived, -r.distinct_contexts)
        )


def score_entries(
    drafts: Sequence[Draft], morphology: Morphology, scorers: Mapping[str, Scorer]
) -> Iterator[Entry]:
    for rows in rows_of(drafts, morphology):
        (name,) = scorers["row-name"].chances(measure_each(NAME_FEATURES, rows[:1])).tolist()
        if rows[0].mentions[0].is_listed:
            name = 1  # the user says so
        elif _is_only_a_nationality(rows[0]) or _is_a_common_noun(rows[0]):
            name = 0
        pairs = scorers["row-pair"].chances(measure_each(PAIR_FEATURES, rows)).tolist()
        verdicts = [_verdict(row, name, pair) for row, pair in zip(rows, pairs, strict=True)]
        for row, (score, reason) in zip(rows, _compete(rows, verdicts), strict=True):
            draft = row.draft
            yield make_entry(draft.source, draft.target, draft.mentions, score, draft.form, reason)


def _is_only_a_nationality(row: RowEvidence) -> bool:
    """French or South Korean, but not Dawn French or The French Connection."""
    is_other_type = row.mean(lambda mention: mention.kind == OTHER_TYPE) > 0.5
    *front, _ = row.english
    is_plain = len(front) < 2 and all(map(row.source_language.is_ordinary, front))
    return is_other_type and is_plain and row.source_language.is_nationality(row.source)


def _is_a_common_noun(row: RowEvidence) -> bool:
    """Where every noun has a capital, as in German, only the translation shows which are names."""
    is_hidden = row.source_language.language.checking.capitalises_nouns
    return is_hidden and row.target.islower()


def _verdict(row: RowEvidence, name: float, pair: float) -> tuple[float, str]:
    """The score, and the reason that its weakest factor gives."""
    form = row.draft.form_chance
    _, reason = min((name, NO_NAME), (pair, _NO_TRANSLATION), (form, _NO_BASE))
    if reason == _NO_TRANSLATION and (other_owner(row) or has_foreign_name(row)):
        reason = _SWAPPED
    return name * pair * form, reason


def _compete(
    rows: Sequence[RowEvidence], verdicts: list[tuple[float, str]]
) -> list[tuple[float, str]]:
    """No row passes one that far outnumbers it, and a copy gives way to a sure translation."""
    leader, (lead, _) = rows[0], verdicts[0]
    is_behind = [_is_outnumbered(row, leader, lead >= _SURE_TRANSLATION) for row in rows]
    translated = max(
        (
            score
            for row, (score, _), behind in zip(rows, verdicts, is_behind, strict=True)
            if row.likeness < _RESPELLED and not behind
        ),
        default=0,
    )
    for place, (row, (score, _)) in enumerate(zip(rows, verdicts, strict=True)):
        if is_behind[place] and score > _BEHIND * lead:
            verdicts[place] = _BEHIND * lead, RARE
        if row.is_copy and translated >= _SURE_TRANSLATION and _may_be_boilerplate(row):
            verdicts[place] = verdicts[place][0] * (1 - translated), _UNTRANSLATED
    return verdicts


def _is_outnumbered(row: RowEvidence, leader: RowEvidence, is_leader_sure: bool) -> bool:
    """Between two sure translations the counts decide. A doubtful leader needs a large lead."""
    own, lead = row.distinct_contexts, leader.distinct_contexts
    is_far_behind = lead > _OUTNUMBERED * own and lead > own + _LEAST_LEAD
    is_behind = is_leader_sure and not leader.is_copy and lead > own + 1
    return row is not leader and (is_behind or is_far_behind or row.draft.is_stray)


def _may_be_boilerplate(row: RowEvidence) -> bool:
    """A place in an address or a list, or any name in a line that was not translated."""
    is_place = row.mean(lambda mention: mention.kind == "LOC") > 0.5
    return is_place or all(map(copied_neighbours, row.mentions))
