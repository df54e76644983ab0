"""Each word of an entry, in all the forms that it was seen in."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from exonym.names.pair_hmm import PairHmm
from exonym.projection.mentions import Mention
from exonym.tagging.source import Role
from exonym.text.case import fold_case

_SOUNDS_ALIKE = 2.0  # log-odds above which two words sound alike
_LEAST_WEIGHT = 0.1  # a doubtful mention still shows a form


@dataclass
class Usage:
    """How one form of a word is used."""

    count: float = 0
    as_subject: float = 0
    as_oblique: float = 0
    in_lower_case: float = 0
    frames: dict[str, float] = field(default_factory=dict)
    # Letters after the English sounds stop, and before they start.
    unmatched: tuple[int, int] = (0, 0)


@dataclass
class Paradigm:
    """One word of one entry, in all the forms that it was seen in."""

    is_first: bool
    is_last: bool
    is_person: bool
    is_compound: bool  # its hyphens join words that English writes apart, as in Лонг-Бич
    name: str = ""  # the English one, in folded case
    is_acronym: bool = False
    english: str = ""  # the word that it sounds like, if any
    forms: dict[str, Usage] = field(default_factory=lambda: defaultdict(Usage))

    @cached_property
    def count(self) -> float:
        return sum(usage.count for usage in self.forms.values())

    @cached_property
    def subjects(self) -> float:
        return sum(usage.as_subject for usage in self.forms.values())

    @cached_property
    def kind(self) -> str:
        """A given name, a surname, a name of one word, or a word in a phrase."""
        flags = self.is_person, self.is_first and not self.is_person, self.is_last
        return "".join(str(int(flag)) for flag in flags)


def paradigms_of(mentions: Sequence[Mention]) -> list[Paradigm]:
    """The words of a group of variants, which all have the same number."""
    size = len(words := mentions[0].spelled.split(" "))
    is_person = 2 * sum(mention.is_person for mention in mentions) > len(mentions)
    has_fewer_words = size < len(mentions[0].source.split(" "))
    name = fold_case(mentions[0].source)
    paradigms = [
        Paradigm(
            position == 0, position == size - 1, is_person, has_fewer_words and "-" in word, name
        )
        for position, word in enumerate(words)
    ]
    for mention in mentions:
        role, weight = mention.role, max(mention.overlap_chance, _LEAST_WEIGHT)
        for paradigm, word in zip(paradigms, mention.spelled.split(" "), strict=True):
            usage = paradigm.forms[fold_case(word)]
            usage.count += weight
            usage.as_subject += weight * (role == Role.SUBJECT)
            usage.as_oblique += weight * (role == Role.OBLIQUE)
            usage.frames[mention.frame] = usage.frames.get(mention.frame, 0) + weight
            usage.in_lower_case += weight * word[0].islower()
    for paradigm, word in zip(paradigms, words, strict=True):
        paradigm.is_acronym = word.isupper()
        paradigm.forms = dict(sorted(paradigm.forms.items(), key=lambda item: -item[1].count))
    return paradigms


def match_sounds(hmm: PairHmm, entries: Sequence[tuple[str, list[Paradigm]]]) -> None:
    """Find each paradigm's English word, and where its sounds start and stop in each form."""
    trials = [
        (paradigm, word, form)
        for name, paradigms in entries
        for paradigm in paradigms
        for form in [min(list(paradigm.forms)[:3], key=len)]
        for word in _runs(fold_case(name).split(" "), 1 + paradigm.is_compound * form.count("-"))
    ]
    best: dict[int, float] = {}
    for (paradigm, word, _), score in zip(
        trials, hmm.log_odds([t[1:] for t in trials]), strict=True
    ):
        if score > best.get(id(paradigm), _SOUNDS_ALIKE):
            best[id(paradigm)], paradigm.english = score, word
    matched = [
        (paradigm, form)
        for _, paradigms in entries
        for paradigm in paradigms
        if paradigm.english
        for form in paradigm.forms
    ]
    for (paradigm, form), columns in zip(
        matched, hmm.align([(s.english, f) for s, f in matched]), strict=True
    ):
        after, before = (
            sum(len(right) for _, right in takewhile(lambda column: not all(column), part))
            for part in (reversed(columns), columns)
        )
        paradigm.forms[form].unmatched = after, before


def _runs(words: list[str], size: int) -> list[str]:
    return ["-".join(words[i : i + size]) for i in range(max(len(words) - size, 0) + 1)]
