"""Showing a row's sense, and finding the same sense in another language."""

from collections.abc import Sequence

from exonym.lexicon.entries import Entry

_SHOWN_WORDS = 3


def sense_label(entry: Entry) -> str:
    """Empty unless the name has several senses."""
    if not entry.get("sense"):
        return ""
    return ", ".join(entry["context"][:_SHOWN_WORDS]) or str(entry["type"])


def like_senses(first: Entry, siblings: Sequence[Entry], others: Sequence[Entry]) -> list[Entry]:
    """Those of another language's rows of `first`'s name and type that can mean what it does.

    `siblings` are the name's rows in `first`'s language. A lone row may stand for every sense.
    """
    siblings = [own for own in siblings if own["type"] == first["type"]]
    is_split = any(len({own["sense"] for own in rows}) > 1 for rows in (siblings, others))
    if not is_split or 1 in (
        len({(*own["context"],) for own in rows}) for rows in (siblings, others)
    ):
        return list(others)

    def shared(one: Entry, other: Entry) -> int:
        return len(set(one["context"]).intersection(other["context"]))

    def is_nearest(other: Entry) -> bool:
        """Either row has none that is nearer to it, so no sense needs a partner to itself."""
        from_first = max(shared(first, own) for own in others)
        from_other = max(shared(own, other) for own in siblings)
        return shared(first, other) >= max(1, min(from_first, from_other))

    return list(filter(is_nearest, others))
