"""How the words of a language end, and how its names end beside their English."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from exonym.morphology.affixes import Table
from exonym.morphology.paradigms import Paradigm

_WORDS = 30_000
_LETTERS = 3
_OTHER_ROLE, _OBLIQUE = 0.3, 0.05  # how far such a mention shows the base, if a subject shows 1


def count_word_ends(words: Counter[str]) -> Table:
    """For each run of letters, how many words hold it, and how many end in it."""
    common = [word for word, _ in words.most_common(_WORDS)]
    inside = Counter(
        word[end - _LETTERS : end] for word in common for end in range(_LETTERS, len(word) + 1)
    )
    return {"anywhere": dict(inside), "last": dict(Counter(word[-_LETTERS:] for word in common))}


def end_log_odds(counts: Table, word: str) -> float:
    """That a word stops after these letters. It is low for a stem that is no word."""
    last, anywhere = (counts.get(row, {}).get(word[-_LETTERS:], 0) for row in ("last", "anywhere"))
    return math.log((last + 0.5) / (max(anywhere - last, 0) + 1.5))


def count_name_ends(paradigms: Iterable[Paradigm]) -> Table:
    """For the end of an English word, how its translations end: -ia gives -iya in Azerbaijani."""
    table: Table = defaultdict(lambda: defaultdict(float))
    for paradigm in paradigms:
        for size in (1, 2) if paradigm.english else ():
            for form, weight in _weighted_forms(paradigm):
                table[paradigm.english[-size:]][form[-size:]] += weight
                table[paradigm.english[-size:]][""] += weight
    return table


def name_end_share(counts: Table, paradigm: Paradigm, form: str, size: int) -> float:
    """Of the other names whose English ends as this one's does, those that end as `form` does."""
    if not paradigm.english or not (ends := counts.get(paradigm.english[-size:])):
        return 0
    own = dict(_weighted_forms(paradigm))
    alike = sum(weight for other, weight in own.items() if other[-size:] == form[-size:])
    return max(ends.get(form[-size:], 0) - alike, 0) / (max(ends[""] - sum(own.values()), 0) + 0.5)


def _weighted_forms(paradigm: Paradigm) -> Iterator[tuple[str, float]]:
    for form, usage in paradigm.forms.items():
        other = usage.count - usage.as_subject - usage.as_oblique
        weight = usage.as_subject + _OTHER_ROLE * other + _OBLIQUE * usage.as_oblique
        yield form, weight / max(paradigm.count, 1)
