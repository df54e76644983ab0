"""What the names of one thing lend each other: a type, and evidence for a target."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from exonym.lexicon.aliases import SURE, LightRow, Named, groups_of, surname_in
from exonym.lexicon.entries import NO_NAME, SCORE_DIGITS
from exonym.lexicon.retyping import retype
from exonym.lexicon.variants import AGREED

_LIKELIHOOD_RATIO = 3  # how much likelier a right target is to be a sure alias's than a wrong one


def lend_types(names: Sequence[Named]) -> None:
    """A surname takes its full name's type, and other aliases vote with their mentions.

    The tagger tells least from an acronym, which votes only among its like.
    """
    for group in groups_of(names):
        votes: Counter[str] = Counter()
        listed = [name for name in group if name.best.is_listed]
        for name in listed or [n for n in group if not (n.full_names or n.is_acronym)] or group:
            votes[name.best.type] += name.count
        for name in group:
            retype(name, votes.most_common(1)[0][0])
    for name in names:
        if name.full_names and not name.is_person:
            retype(name, name.full_names[0].best.type)


def lend_evidence(rows: Iterable[LightRow], names: Sequence[Named]) -> None:
    """Bayes' rule on a row's odds, which never takes it past the row that vouches for it.

    `rows` are the whole lexicon's. Only scores from before any lending vouch.
    """
    raised = {
        id(row): min(_updated(row.score, support), support)
        for name in names
        if name.group or name.full_names
        for row in name.rows
        if (row.score >= SURE or row.reason != NO_NAME)
        and (support := max(_vouching(name, row), default=0)) >= max(SURE, row.score)
    }
    for _, group in groupby(rows, lambda row: row.source):
        best, *others = own = list(group)
        for row in own:
            row.score = round(raised.get(id(row), row.score), SCORE_DIGITS)
        if any(row.count >= AGREED for row in own):
            for row in (row for row in others if id(row) in raised):
                row.score = min(row.score, round(best.score - 10**-SCORE_DIGITS, SCORE_DIGITS))


def _vouching(name: Named, row: LightRow) -> Iterator[float]:
    """The scores of other names' rows that have this target.

    A form that was worked out is no witness, as the same rules err alike for both names.
    """
    rows = [own for person in name.full_names for own in person.rows]
    same = [own for own in rows if surname_in(own.target, row.target) == row.target]
    # A surname's target is no whole translation of its full name.
    for alias in (alias for alias in name.group if alias is not name and not alias.full_names):
        same += [own for own in alias.rows if own.target == row.target]
    return (own.score for own in same if own.form == "seen")


def _updated(chance: float, support: float) -> float:
    """The alias is right with the chance `support`, and otherwise says nothing."""
    ratio = support * _LIKELIHOOD_RATIO + 1 - support
    return chance * ratio / (chance * ratio + 1 - chance)
