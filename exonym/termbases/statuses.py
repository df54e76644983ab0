"""What a termbase says of a term's use: preferred, admitted or forbidden."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache

FORBIDDING = (
    r"forbidden|deprecated|superseded|obsolete|rejected|banned|prohibited|avoid|nonterm|"
    r"blacklist(?:ed)?|disallowed|incorrect|not[ _-]?(?:recommended|allowed|permitted)|"
    r"(?:do[ _-]?n[o'’]t|never|not to)[ _-]?use|"
    r"verboten|abgelehnt|veraltet|interdit|déconseillé|prohibido|vietato"
)
ADMITTING = r"admitted|synonyms?|alt(?:ernat(?:iv)?es?)?|variants?|alias(?:es)?"
YES, NO = ("true", "yes", "y", "x", "1"), ("false", "no", "n", "0")


class Status(IntEnum):
    """In the order in which a name's targets are listed."""

    PREFERRED = -1
    PLAIN = 0
    ADMITTED = 1
    FORBIDDEN = 2


_WORDS = {Status.FORBIDDEN: FORBIDDING, Status.PREFERRED: "preferred", Status.ADMITTED: ADMITTING}
# In any field: the whole value, or one of memoQ's list. `Avoid Lemberg` speaks of another term.
_VALUES = {
    status: re.compile(
        rf"(?:^|;(?=\S))(?:{words})(?: ?term)?(?:-admn-sts)?[.!]?(?: \(.*\))? ?(?:;|$)", re.I
    )
    for status, words in _WORDS.items()
}
_HEADINGS = {status: re.compile(rf"\b(?:{words})\b", re.I) for status, words in _WORDS.items()}
_ALLOWING = re.compile(r"(?:is.?)?(?:allowed|permitted)", re.I)


@lru_cache(1024)
def status_in(field: str, value: str) -> Status:
    """By a value such as deprecatedTerm-admn-sts, or by a flag such as Phrase's `forbidden`."""
    value = value.strip()
    if value.lower() in YES:
        return heading_status(field)
    if value.lower() in NO and _ALLOWING.fullmatch(field):
        return Status.FORBIDDEN
    if "status" in field.lower() and (named := heading_status(value)):
        return named
    return next((status for status, own in _VALUES.items() if own.search(value)), Status.PLAIN)


def heading_status(heading: str) -> Status:
    plain = heading.replace("_", " ")
    return next((status for status, own in _HEADINGS.items() if own.search(plain)), Status.PLAIN)


def strongest(statuses: Iterable[Status]) -> Status:
    found = set(statuses)
    return next((status for status in _WORDS if status in found), Status.PLAIN)
