"""What a name's many mentions say of its base form.

This evidence grows with the counts. The fitted model's features are shares, which do not.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations
from os.path import commonprefix

from exonym.morphology.affixes import FORMS_COMPARED, SHORTEST_STEM, Table
from exonym.morphology.paradigms import Paradigm

_PAIRWISE_WEIGHT = 1.5
_LEAST_TO_RECUR = 3


def count_subjects(paradigms: Iterable[Paradigm]) -> Table:
    """For two endings of one word, how often the first stands as the subject."""
    table: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for paradigm in paradigms:
        for one, other in permutations(list(paradigm.forms)[:FORMS_COMPARED], 2):
            if (usage := paradigm.forms[one]).as_subject and (endings := _endings(one, other)):
                table[endings[0]][endings[1]] += usage.as_subject / (usage.count + 0.5)
    return table


def count_additions(paradigms: Iterable[Paradigm]) -> Table:
    """For a prefix and a suffix, how many words are seen both with them and without."""
    table: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for paradigm in paradigms:
        for one, other in permutations(list(paradigm.forms)[:FORMS_COMPARED], 2):
            if one in other:
                prefix, _, suffix = other.partition(one)
                table[prefix][suffix] += 1
    return table


class Subjects:
    """Which endings stand as the subject, by the words that are seen in several forms."""

    def __init__(self, subjects: Table, additions: Table) -> None:
        self._votes, self._affixes = (
            Counter({(one, other): n for one, own in table.items() for other, n in own.items()})
            for table in (subjects, additions)
        )

    def log_odds(self, paradigm: Paradigm, forms: Sequence[str]) -> list[float]:
        seen = list(paradigm.forms)[:FORMS_COMPARED]
        if len(seen) < 2:
            return [0.0] * len(forms)
        merits = {
            form: _subject_surplus(paradigm, form)
            + _PAIRWISE_WEIGHT * self._min_pairwise_log_odds(form, seen)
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

    def _min_pairwise_log_odds(self, form: str, seen: Sequence[str]) -> float:
        """The log-odds that this ending, and not a rival's, is the subject where both occur."""
        log_odds = [
            math.log((self._votes.get(pair, 0) + 1) / (self._votes.get(pair[::-1], 0) + 1))
            for rival in seen
            if rival != form and (pair := _endings(form, rival))
        ]
        return min(log_odds, default=0.0)


def _endings(one: str, other: str) -> tuple[str, str] | None:
    stem = len(commonprefix([one, other]))
    return (one[stem:], other[stem:]) if stem >= SHORTEST_STEM else None


def _subject_surplus(paradigm: Paradigm, form: str) -> float:
    """By how many standard deviations this form has more than its share of the subjects."""
    if form not in paradigm.forms:
        return 0.0
    subjects = paradigm.subjects
    known = subjects + sum(usage.as_oblique for usage in paradigm.forms.values())
    usage = paradigm.forms[form]
    expected = (usage.as_subject + usage.as_oblique) * subjects / (known + 1e-9)
    return (usage.as_subject - expected) / math.sqrt(expected + 1)
