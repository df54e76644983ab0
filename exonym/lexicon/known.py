"""How a row stands to the user's termbase: confirmed by it, in conflict with it, or new."""

from collections.abc import Collection

from exonym.text.case import fold_case

CONFIRMED, CONFLICT, NEW = STATUSES = "confirmed", "conflict", "new"


def status_of(target: str, known: Collection[str], forbidden: Collection[str] = ()) -> str:
    """`known` and `forbidden` are the termbase's targets for the row's name."""
    if target in forbidden and target not in known:  # it may differ from one only in its capitals
        return CONFLICT
    if fold_case(target) in map(fold_case, known):
        return CONFIRMED
    return CONFLICT if known or fold_case(target) in map(fold_case, forbidden) else NEW
