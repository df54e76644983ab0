"""Choosing the dictionary form of each word of an entry, from forms seen and forms inferred."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np
import regex

from exonym.alignment.sounds import listening_odds
from exonym.arrays import Floats
from exonym.case import fold_case
from exonym.lexicon.affixes import Affixes, Slot, Usage, endings_of, uninflected_kinds
from exonym.lexicon.entries import Mention
from exonym.lexicon.roles import Role, role_of
from exonym.lexicon.subjects import Subjects
from exonym.lexicon.variants import spelling
from exonym.names.lattice import END, INSERT, forward
from exonym.names.pair_hmm import PairHmm

_WORD = regex.compile(r"\w+")
_MARKS = "'’-:"
_HEARD = 2.0  # log-odds above which two words sound alike
_MOST_FORMS = 8
_LONGEST_CLITIC = 4


class Option(NamedTuple):
    """A possible base: `origin` with `cut` replaced by `restored`, at the end that `side` reads."""

    form: str
    origin: str
    side: int = 0
    cut: str = ""
    restored: str = ""


def slots_of(mentions: Sequence[Mention]) -> list[Slot]:
    """The words of a group of variants, which all have the same number."""
    size = len(words := spelling(mentions[0].target).split(" "))
    is_person = 2 * sum(mention.is_person for mention in mentions) > len(mentions)
    has_fewer_words = size < len(mentions[0].source.split(" "))
    slots = [
        Slot(position == 0, position == size - 1, is_person, has_fewer_words and "-" in word)
        for position, word in enumerate(words)
    ]
    for mention in mentions:
        role, weight = role_of(mention), max(mention.presence, 0.1)
        for slot, word in zip(slots, spelling(mention.target).split(" "), strict=True):
            usage = slot.forms[fold_case(word)]
            usage.count += weight
            usage.as_subject += weight * (role == Role.SUBJECT)
            usage.as_oblique += weight * (role == Role.OBLIQUE)
            usage.in_lower_case += weight * word[0].islower()
    for slot in slots:
        slot.forms = dict(sorted(slot.forms.items(), key=lambda item: -item[1].count))
    return slots


class Morphology:
    """Learned from the entries and sentences at hand, with no list of endings for any language."""

    def __init__(
        self,
        entries: Sequence[tuple[str, list[Slot]]],
        sentences: Sequence[str],
        hmm: PairHmm | None,
    ) -> None:
        self.hmm = hmm
        slots = [slot for _, entry in entries for slot in entry]
        if hmm:
            _listen(hmm, entries)
            odds = listening_odds(hmm, across_words=False)
            # The model learned from inflected words, and takes an ending too lightly.
            transitions = odds.transitions.copy()
            transitions[INSERT, END] /= 5
            self.odds = odds._replace(transitions=transitions)
        self.vocabulary = Counter(w for text in sentences for w in _WORD.findall(fold_case(text)))
        self.sides = [Affixes(slots, self.vocabulary, backwards) for backwards in (False, True)]
        self.subjects = Subjects(slots)
        self.uninflected = uninflected_kinds(slots)
        inner = [s for s in slots if not (s.is_last or s.is_person) and s.count > 1.2]
        self.words_agree = sum(len(s.forms) > 1 for s in inner) > 0.2 * len(inner)
        marked = sum(
            any(form.startswith((f"{slot.english}'", f"{slot.english}’")) for form in slot.forms)
            for slot in slots
        )
        self.marks_endings = marked > 0.03 * len(slots)
        extended = sum(
            any(form != slot.english and form.startswith(slot.english) for form in slot.forms)
            for slot in slots
            if slot.english
        )
        self.mostly_marks_endings = self.marks_endings and marked > 0.5 * extended
        self.as_subject: dict[str, float] = {}
        for slot in slots:
            for form, usage in slot.forms.items():
                self.as_subject[form] = self.as_subject.get(form, 0) + usage.as_subject

    def weigh(self, slots: Sequence[Slot]) -> tuple[list[list[Option]], Floats]:
        """Each slot's options, and a row of features for every option."""
        options = [self._options(slot) for slot in slots]
        pairs = [
            (s.english, o.form)
            for s, own in zip(slots, options, strict=True)
            for o in own
            if s.english
        ]
        sounds = (
            (forward(self.odds, *pair) for pair in self.hmm.symbols(pairs))
            if self.hmm
            else iter(())
        )
        rows = []
        for slot, own in zip(slots, options, strict=True):
            heard = [next(sounds) if slot.english else 0 for _ in own]
            rows += [
                self._features(slot, o, s - max(heard)) for o, s in zip(own, heard, strict=True)
            ]
        return options, np.array(rows, np.float32)

    def _options(self, slot: Slot) -> list[Option]:
        forms = list(slot.forms)[:_MOST_FORMS]
        # A form in lower case, beside capitalised ones, is an adjective made from the name.
        capitalised = [f for f in forms if slot.forms[f].in_lower_case < slot.forms[f].count]
        forms = capitalised if capitalised and slot.is_first else forms
        options = {form: Option(form, form) for form in forms}
        # Where the words of a phrase agree, changing one breaks it. People's names are safe.
        may_cut = slot.is_person or (slot.is_last and (slot.is_first or not self.words_agree))
        may_cut |= self.marks_endings and slot.is_last
        sides = [0] * may_cut + [1] * slot.is_first
        for form in forms:
            for side in sides:
                for option in self._edits(slot, form, side):
                    options.setdefault(option.form, option)
        # A form seen as a subject may carry an article, but no other stem can replace it.
        if subjects := [form for form in forms if slot.forms[form].as_subject > 0.5]:
            options = {
                f: o for f, o in options.items() if not o.cut or any(f in s for s in subjects)
            }
        unmarked = [o for o in options.values() if not self._has_marked_ending(slot, o.form)]
        return unmarked or list(options.values())

    def _has_marked_ending(self, slot: Slot, form: str) -> bool:
        """An apostrophe marks an ending, or is a letter. Only an ending recurs on many names."""
        mark = max(form.rfind("'"), form.rfind("’"))
        return mark > 1 and form[mark] not in slot.english and self.marks_endings

    def _edits(self, slot: Slot, form: str, side: int) -> Iterator[Option]:
        affixes, usage = self.sides[side], slot.forms[form]
        word = form[:: affixes.step]
        for cut in endings_of(word)[: _LONGEST_CLITIC if side else None]:
            if slot.is_compound and "-" in cut:
                break
            stem = word[: -len(cut)]
            is_known = affixes.count(cut, "unheard") >= 2 or affixes.swapped(cut, "") >= 2
            is_marked = cut[0] in _MARKS
            if not (is_marked or side or self._may_lose(slot, cut)):
                continue
            plain = [""] if is_known or is_marked or len(cut) == usage.unheard[side] else []
            for restored in plain + affixes.restorations_after(stem[-1], cut):
                base = (stem + restored)[:: affixes.step]
                is_word = base[0].isalnum() and unicodedata.category(base[-1])[0] in "LMN"
                if is_word and not (is_marked and restored):
                    yield Option(base, form, side, cut, restored)

    def _may_lose(self, slot: Slot, ending: str) -> bool:
        """Whether an ending that no apostrophe or hyphen marks can be one at all."""
        # Where endings are marked, the rest is part of the phrase: Ankara Üniversitesi'nde.
        if self.mostly_marks_endings and not slot.is_first:
            return False
        return slot.kind not in self.uninflected and bool(_WORD.search(ending))

    def _features(self, slot: Slot, option: Option, sound: float) -> list[float]:
        form, total = option.form, slot.count
        own, origin = slot.forms.get(form, Usage()), slot.forms[option.origin]
        is_seen = not option.cut
        subjects = sum(usage.as_subject for usage in slot.forms.values())
        ends = [(affixes, form[:: affixes.step]) for affixes in self.sides]
        features = [
            is_seen,
            own.count / total,
            own.as_subject / (subjects + 0.5),
            own.as_oblique / (own.count + 0.5),
            min(math.log1p(max(0, self.vocabulary[form] - round(own.count + 0.3))), 2),
            min(math.log1p(max(0, self.as_subject.get(form, 0) - own.as_subject)), 1),
            max(sound, -8) / 4,
            sound == 0 and bool(slot.english),
            form == slot.english and form in next(iter(slot.forms)),
            len(slot.forms) > 1 and all(form in other for other in slot.forms),
            origin.in_lower_case / origin.count * is_seen,
            any(mark in form for mark in "'’") and not any(mark in slot.english for mark in "'’"),
            min(sum(own.unheard), 4) / 2,
            max(
                a.rate(word[-n:] if n else "", "unheard")
                for (a, word), n in zip(ends, own.unheard, strict=True)
            ),
            *(
                sum(affixes.lift(word[-size:], kind) for affixes, word in ends)
                for kind in ("subject", "whole", "stable")
                for size in (1, 3)
            ),
            min(affixes.rate(word[-1:], "whole") for affixes, word in ends) ** 0.5,
            max((self._is_optional(a, w, n) for (a, w), n in zip(ends, own.unheard, strict=True))),
            # The rest is the same for all options, and tells how far to believe an inferred one.
            bool(slot.english),
            min(math.log(total + 0.5), 3) / 2,
            len(slot.forms) > 1,
            slot.is_person,
            subjects / (subjects + 0.5),
            origin.as_subject / origin.count,
            origin.as_oblique / origin.count,
            self.sides[0].rate("", "stable"),
        ]
        return features + ([0.0] * 16 if is_seen else self._edit_features(slot, option))

    @staticmethod
    def _is_optional(affixes: Affixes, word: str, unheard: int) -> float:
        """How often other names are seen both with this word's unheard ending and without."""
        ending = word[len(word) - unheard :]
        return math.sqrt(affixes.swapped(ending, "") / (affixes.count(ending, "stable of") + 2))

    def _edit_features(self, slot: Slot, option: Option) -> list[float]:
        affixes, cut = self.sides[option.side], option.cut
        unheard = slot.forms[option.origin].unheard[option.side]
        changed = len(cut) - len(option.restored)
        return [
            min(len(cut), 5) / 3,
            bool(option.restored),
            cut[0] in _MARKS,
            len(option.form) <= 3,
            not slot.is_last and not option.side,
            not slot.english,
            option.side,
            affixes.rate(option.restored, "unheard") if option.restored else 0,
            bool(slot.english) and changed == unheard,
            bool(slot.english) and changed > unheard,
            affixes.rate(cut, "unheard"),
            min(math.log1p(affixes.count(cut, "unheard")), 3) / 2,
            affixes.rate(cut, "stable"),
            affixes.lift(cut, "subject"),
            math.sqrt(
                affixes.swapped(cut, option.restored) / (affixes.count(cut, "stable of") + 2)
            ),
            math.sqrt(affixes.in_ordinary_words(cut, option.restored)),
        ]


def _listen(hmm: PairHmm, entries: Sequence[tuple[str, list[Slot]]]) -> None:
    """Find each slot's English word, and where its sounds start and stop in each form."""
    trials = [
        (slot, word, form)
        for name, slots in entries
        for slot in slots
        for form in [min(list(slot.forms)[:3], key=len)]
        for word in _runs(fold_case(name).split(" "), 1 + slot.is_compound * form.count("-"))
    ]
    best: dict[int, float] = {}
    for (slot, word, _), score in zip(trials, hmm.log_odds([t[1:] for t in trials]), strict=True):
        if score > best.get(id(slot), _HEARD):
            best[id(slot)], slot.english = score, word
    heard = [
        (slot, form)
        for _, slots in entries
        for slot in slots
        if slot.english
        for form in slot.forms
    ]
    for (slot, form), columns in zip(
        heard, hmm.align([(s.english, f) for s, f in heard]), strict=True
    ):
        after, before = (
            sum(len(right) for _, right in takewhile(lambda column: not all(column), part))
            for part in (reversed(columns), columns)
        )
        slot.forms[form].unheard = after, before


def _runs(words: list[str], size: int) -> list[str]:
    return ["-".join(words[i : i + size]) for i in range(max(len(words) - size, 0) + 1)]
