"""The tagger guesses a rare word's type from a few mentions. All of them, translated, say more."""

from collections.abc import Callable, Sequence
from statistics import fmean

from exonym.lexicon.aliases import LightRow, Named
from exonym.lexicon.variants import AGREED
from exonym.tagging.english import zipf

_OFTEN_AS_PLACE, _NEVER_AS_PLACE, _OFTEN_AS_SUBJECT = 0.25, 0.04, 0.15  # shares of the mentions
_RARE = 3.3  # on the Zipf scale; the tagger knows the commoner places
_LEAST_MENTIONS, _LEAST_NAMES = 3, 20
_MOSTLY = 0.6  # of a name's mentions
_LEAST_HABIT = 0.05  # of the organisations
_HABIT_RATIO = 3  # how much commoner among them a habit must be, to tell them apart
Share = Callable[[LightRow], float]
# Some languages put a firm or a club in quotes, or keep its Latin letters, and never a person's.
_HABITS: tuple[Share, ...] = (lambda row: row.as_quoted, lambda row: row.target == row.source)


def retype_by_use(names: Sequence[Named]) -> None:
    repeated = [name for name in names if name.count >= _LEAST_MENTIONS and not name.best.sense]
    for name in repeated:
        _retype_by_role(name)
    for habit in _HABITS:
        _retype_by_habit(repeated, habit)


def retype(name: Named, kind: str) -> None:
    for row in name.rows:
        if not row.is_listed:
            row.type = kind


def _share(name: Named, share: Share) -> float:
    return sum(share(row) * row.count for row in name.rows) / name.count


def _retype_by_role(name: Named) -> None:
    if name.count < AGREED or not name.text.isalpha() or name.is_acronym:
        return
    as_place, as_subject = _share(name, lambda r: r.as_place), _share(name, lambda r: r.as_subject)
    is_like_a_person = as_place <= _NEVER_AS_PLACE and as_subject >= _OFTEN_AS_SUBJECT
    if name.best.type == "PER" and as_place >= _OFTEN_AS_PLACE:
        retype(name, "LOC")
    elif name.best.type == "LOC" and is_like_a_person and zipf(name.text) < _RARE:
        retype(name, "PER")


def _retype_by_habit(names: Sequence[Named], habit: Share) -> None:
    """The corpus's own organisations, people and places show whether the habit means anything."""
    organisations = [_share(name, habit) >= _MOSTLY for name in names if name.best.type == "ORG"]
    for kind in ("PER", "LOC"):
        alike = [name for name in names if name.best.type == kind]
        if min(len(alike), len(organisations)) < _LEAST_NAMES:
            continue
        odd = [name for name in alike if _share(name, habit) >= _MOSTLY]
        if max(_HABIT_RATIO * len(odd) / len(alike), _LEAST_HABIT) < fmean(organisations):
            for name in odd:
                if not name.full_names and _share(name, lambda r: r.as_place) < _OFTEN_AS_PLACE:
                    retype(name, "ORG")
