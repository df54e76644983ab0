"""What the English around a name says of its form: after `in`, Finnish inflects and German not.

A mention's frame is its preposition, or else its role. Subjects show what a base looks like.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from exonym.morphology.affixes import Table
from exonym.morphology.paradigms import Paradigm, Usage
from exonym.tagging.source import SUBJECT_FRAME

_ALL, _PRIOR = "", 3  # every frame together counts as this many names of each
_COMPARED, _AS_SUBJECTS, _MATCHED, _BARE, _NAMES = "compared", "same", "matched", "bare", "names"


def count_frames(paradigms: Iterable[Paradigm]) -> Table:
    """For each frame, how its names are written. A name counts once in a frame."""
    table: Table = defaultdict(lambda: defaultdict(float))
    for paradigm in paradigms:
        if not (paradigm.is_last and (paradigm.is_first or paradigm.is_person)):
            continue
        forms = paradigm.forms
        subject = max(forms, key=lambda form: forms[form].as_subject)
        for form, usage in forms.items():
            for frame, count in usage.frames.items():
                weight = count / max(sum(own.frames.get(frame, 0) for own in forms.values()), 1)
                is_compared = bool(forms[subject].as_subject) and frame != SUBJECT_FRAME
                holds = {
                    _COMPARED: is_compared,
                    _AS_SUBJECTS: is_compared and form == subject,
                    _MATCHED: bool(paradigm.english),
                    _BARE: bool(paradigm.english) and not any(usage.unmatched),
                    **dict.fromkeys((_NAMES, *_edges(form)), True),
                }
                for column in filter(holds.__getitem__, holds):
                    table[frame][column] += weight
                    table[_ALL][column] += weight
    return table


def _edges(form: str) -> tuple[str, str, str]:
    return f"{form[-1:]}$", f"{form[-2:]}$", f"^{form[:1]}"


class Frames:
    """Each measure is a mean over the frames in which a form was seen."""

    def __init__(self, counts: Table) -> None:
        self._counts, self._smoothed = counts, cache(self._smooth)

    def written_as_subjects(self, frames: Mapping[str, float]) -> float:
        """The log-odds that a name in these frames is written as it is when it is the subject."""
        others = {frame: count for frame, count in frames.items() if frame != SUBJECT_FRAME}
        share = self._rate(others, _AS_SUBJECTS, _COMPARED) if others else 0.5
        return math.log((share + 0.03) / (1.03 - share))

    def bare_lift(self, frames: Mapping[str, float]) -> float:
        """How much likelier than a subject a name here is to end where its English does."""
        return self._lift(frames, _BARE, _MATCHED)

    def edge_lifts(self, form: str, usage: Usage) -> list[float]:
        """How much likelier than a subject a name here is to have each edge of this form."""
        return [self._lift(usage.frames, edge, _NAMES, own=1) for edge in _edges(form)]

    def _lift(self, frames: Mapping[str, float], part: str, whole: str, own: float = 0) -> float:
        subjects = self._rate({SUBJECT_FRAME: 1}, part, whole, own * (SUBJECT_FRAME in frames))
        return math.log((self._rate(frames, part, whole, own) + 0.03) / (subjects + 0.03))

    def _rate(self, frames: Mapping[str, float], part: str, whole: str, own: float = 0) -> float:
        """`own` is what the name in question added to the counts."""
        total = sum(n * self._smoothed(frame, part, whole, own) for frame, n in frames.items())
        return total / sum(frames.values())

    def _smooth(self, frame: str, part: str, whole: str, own: float) -> float:
        counts = self._counts.get(frame, {})
        some, every = (max(counts.get(column, 0) - own, 0) for column in (part, whole))
        usual = self._smoothed(_ALL, part, whole, own) if frame != _ALL else 0.0 if own else 0.5
        return (some + _PRIOR * usual) / (every + _PRIOR)
