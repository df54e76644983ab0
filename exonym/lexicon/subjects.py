"""What a name's many mentions say of its base form.

This evidence grows with the counts. The fitted model's features are shares, which do not.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations
from os.path import commonprefix

from exonym.lexicon.affixes import FORMS_COMPARED, SHORTEST_STEM, Slot

_DUEL_WEIGHT, _STEM_WEIGHT = 1.5, 2.0
_LEAST_TO_RECUR = 3


class Subjects:
    """Learns which endings stand as the subject, from the words that are seen in several forms."""

    def __init__(self, slots: Iterable[Slot]) -> None:
        self._votes: dict[tuple[str, str], float] = defaultdict(float)
        self._affixes = Counter[tuple[str, str]]()
        for slot in slots:
            for one, other in permutations(list(slot.forms)[:FORMS_COMPARED], 2):
                if (usage := slot.forms[one]).as_subject and (endings := _endings(one, other)):
                    self._votes[endings] += usage.as_subject / (usage.count + 0.5)
                if one in other:
                    self._affixes[other.partition(one)[::2]] += 1

    def log_odds(self, slot: Slot, forms: Sequence[str]) -> list[float]:
        seen = list(slot.forms)[:FORMS_COMPARED]
        if len(seen) < 2:
            return [0.0] * len(forms)
        merits = {
            form: _subject_surplus(slot, form)
            + _DUEL_WEIGHT * self._hardest_duel(form, seen)
            + _STEM_WEIGHT * math.log(_stem_share(slot, form))
            for form in {*forms, *seen}
        }
        # A subject may carry an article, so a form does as well as one that adds an affix to it.
        return [
            max(merits[other] for other in (form, *seen) if self._is_within(form, other))
            for form in forms
        ]

    def _is_within(self, form: str, other: str) -> bool:
        return form == other or (
            form in other and self._affixes[other.partition(form)[::2]] >= _LEAST_TO_RECUR
        )

    def _hardest_duel(self, form: str, seen: Sequence[str]) -> float:
        """The log-odds that this ending, and not a rival's, is the subject where both occur."""
        duels = [
            math.log((self._votes.get(pair, 0) + 1) / (self._votes.get(pair[::-1], 0) + 1))
            for rival in seen
            if rival != form and (pair := _endings(form, rival))
        ]
        return min(duels, default=0.0)


def _endings(one: str, other: str) -> tuple[str, str] | None:
    stem = len(commonprefix([one, other]))
    return (one[stem:], other[stem:]) if stem >= SHORTEST_STEM else None


def _subject_surplus(slot: Slot, form: str) -> float:
    """By how many standard deviations this form has more than its share of the subjects."""
    if form not in slot.forms:
        return 0.0
    subjects = sum(usage.as_subject for usage in slot.forms.values())
    known = subjects + sum(usage.as_oblique for usage in slot.forms.values())
    usage = slot.forms[form]
    expected = (usage.as_subject + usage.as_oblique) * subjects / (known + 1e-9)
    return (usage.as_subject - expected) / math.sqrt(expected + 1)


def _stem_share(slot: Slot, form: str) -> float:
    """Low for a stray spelling, which the fitted model likes if it is nearer to the English."""
    alike = sum(usage.count for other, usage in slot.forms.items() if form[:-1] in other)
    return (alike + 1) / (slot.count + 1)
