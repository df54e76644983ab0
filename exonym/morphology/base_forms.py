"""Choosing the dictionary form of each word of an entry, from forms seen and forms inferred."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

import regex

from exonym.alignment.phonetic.posteriors import running_text_odds
from exonym.morphology.affixes import (
    RECURS,
    REPEATED,
    Affixes,
    Paradigm,
    endings_of,
    uninflected_kinds,
)
from exonym.morphology.dictionaries import Dictionary, Lemmas, is_known
from exonym.morphology.feminine import feminine_surname
from exonym.morphology.form_features import FORM_FEATURES, Proposal
from exonym.morphology.options import MARKS, Option
from exonym.morphology.particles import SAFE_LANGUAGES, without_particle
from exonym.morphology.roles import Role, role_of
from exonym.morphology.subjects import Subjects
from exonym.names.lattice import END, INSERT, forward
from exonym.names.pair_hmm import PairHmm
from exonym.projection.mentions import Mention
from exonym.scoring.features import Measured, measure_each
from exonym.text.case import fold_case

_WORD = regex.compile(r"\w+")
_SOUNDS_ALIKE = 2.0  # log-odds above which two words sound alike
_MOST_FORMS = 8
_LONGEST_CLITIC = 4
_SURE_CUT = 0.8
_SURE_SUBJECT = 0.5  # one mention that is likelier right than wrong
_LEAST_WEIGHT = 0.1  # a doubtful mention still shows a form
_ENDING_PENALTY = 5  # how much less likely letters after the English sounds are made
_AGREEING_SHARE = 0.2  # if more of the inner words of phrases vary, they agree with the last
_MARKED_SHARE = 0.03  # if more names take an apostrophe, it marks endings, as in Turkish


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
        role, weight = role_of(mention), max(mention.overlap_chance, _LEAST_WEIGHT)
        for paradigm, word in zip(paradigms, mention.spelled.split(" "), strict=True):
            usage = paradigm.forms[fold_case(word)]
            usage.count += weight
            usage.as_subject += weight * (role == Role.SUBJECT)
            usage.as_oblique += weight * (role == Role.OBLIQUE)
            usage.in_lower_case += weight * word[0].islower()
    for paradigm in paradigms:
        paradigm.forms = dict(sorted(paradigm.forms.items(), key=lambda item: -item[1].count))
    return paradigms


class Morphology:
    """What the entries and sentences at hand show of endings, beside the dictionary."""

    def __init__(
        self,
        entries: Sequence[tuple[str, list[Paradigm]]],
        sentences: Sequence[str],
        hmm: PairHmm | None,
        dictionary: Dictionary,
    ) -> None:
        self.hmm = hmm
        self.dictionary: Dictionary = dictionary
        paradigms = [paradigm for _, entry in entries for paradigm in entry]
        if hmm:
            _match_english(hmm, entries)
            odds = running_text_odds(hmm, across_words=False)
            # The model learned from inflected words, and takes an ending too lightly.
            transitions = odds.transitions.copy()
            transitions[INSERT, END] /= _ENDING_PENALTY
            self.odds = odds._replace(transitions=transitions)
        words = (word for text in sentences for word in _WORD.findall(fold_case(text)))
        self.vocabulary: Counter[str] = Counter(words)
        self.sides: list[Affixes] = [Affixes(paradigms, self.vocabulary, b) for b in (False, True)]
        self.subjects = Subjects(paradigms)
        self.uninflected = uninflected_kinds(paradigms)
        inner = [s for s in paradigms if not (s.is_last or s.is_person) and s.count > REPEATED]
        self.words_agree = sum(len(s.forms) > 1 for s in inner) > _AGREEING_SHARE * len(inner)
        marked = sum(
            any(
                form.startswith((f"{paradigm.english}'", f"{paradigm.english}’"))
                for form in paradigm.forms
            )
            for paradigm in paradigms
        )
        self.marks_endings = marked > _MARKED_SHARE * len(paradigms)
        extended = sum(
            any(
                form != paradigm.english and form.startswith(paradigm.english)
                for form in paradigm.forms
            )
            for paradigm in paradigms
            if paradigm.english
        )
        self.mostly_marks_endings = self.marks_endings and marked > 0.5 * extended
        self.as_subject: dict[str, float] = {}
        for paradigm in paradigms:
            for form, usage in paradigm.forms.items():
                self.as_subject[form] = self.as_subject.get(form, 0) + usage.as_subject

    def weigh(self, paradigms: Sequence[Paradigm]) -> tuple[list[list[Option]], Measured]:
        """Each paradigm's options, and a row of features for every option."""
        options = [self._options(paradigm) for paradigm in paradigms]
        pairs = [
            (s.english, o.form)
            for s, own in zip(paradigms, options, strict=True)
            for o in own
            if s.english
        ]
        sounds = (
            (forward(self.odds, *pair) for pair in self.hmm.symbols(pairs))
            if self.hmm
            else iter(())
        )
        proposals = []
        for paradigm, own in zip(paradigms, options, strict=True):
            odds = [next(sounds) if paradigm.english else 0 for _ in own]
            proposals += [
                Proposal(self, paradigm, o, s - max(odds)) for o, s in zip(own, odds, strict=True)
            ]
        return options, measure_each(FORM_FEATURES, proposals)

    def _options(self, paradigm: Paradigm) -> list[Option]:
        forms = list(paradigm.forms)[:_MOST_FORMS]
        # A form in lower case, beside capitalised ones, is an adjective made from the name.
        capitalised = [
            f for f in forms if paradigm.forms[f].in_lower_case < paradigm.forms[f].count
        ]
        forms = capitalised if capitalised and paradigm.is_first else forms
        if surname := self._feminine(paradigm):
            return [surname]
        options = {form: Option(form, form) for form in forms}
        # Where the words of a phrase agree, changing one breaks it. People's names are safe.
        may_cut = paradigm.is_person or (
            paradigm.is_last and (paradigm.is_first or not self.words_agree)
        )
        may_cut |= self.marks_endings and paradigm.is_last
        sides = [0] * may_cut + [1] * paradigm.is_first
        for form in forms:
            known = [Option.between(form, base) for base in self._known_bases(paradigm, form)]
            edits = [option for side in sides for option in self._edits(paradigm, form, side)]
            for option in known + edits:
                options.setdefault(option.form, option)
        if self._is_translated(paradigm) and len(options) > 1:
            options.pop(paradigm.name, None)
        # A form seen as a subject may carry an article, but no other stem can replace it.
        if subjects := [form for form in forms if paradigm.forms[form].as_subject > _SURE_SUBJECT]:
            lemmas = {self.lemmas(form).proper for form in subjects}
            options = {
                f: o
                for f, o in options.items()
                if not o.is_inferred or any(f in s for s in subjects) or f in lemmas
            }
        unmarked = [o for o in options.values() if not self._has_marked_ending(paradigm, o.form)]
        return unmarked or list(options.values())

    def lemmas(self, word: str) -> Lemmas:
        """Of a word with hyphens, only the last part need be known."""
        if any(whole := self.dictionary.lemmas(word)) or "-" not in word.strip("-"):
            return whole
        front, _, last = word.rpartition("-")
        return Lemmas(*(lemma and f"{front}-{lemma}" for lemma in self.dictionary.lemmas(last)))

    def may_publish(self, paradigm: Paradigm, option: Option, chance: float) -> bool:
        """Whether something attests the form, or what was cut cannot have changed the stem."""
        form, language = option.form, self.dictionary.language
        if not option.is_inferred or option.is_at_mark or option == self._feminine(paradigm):
            return True
        last = form.rpartition("-")[2]
        if (
            form in paradigm.name.split()
            or last in self.vocabulary
            or is_known(self.dictionary, last)
        ):
            return True
        if language in SAFE_LANGUAGES and form in without_particle(option.origin, language):
            return True
        # No list holds every surname. The English sounds show where one ends.
        is_unlisted = paradigm.is_person or not self.dictionary.has_frequencies
        return is_unlisted and bool(paradigm.english) and chance >= _SURE_CUT

    def _feminine(self, paradigm: Paradigm) -> Option | None:
        for form in paradigm.forms if paradigm.is_person and paradigm.is_last else ():
            if base := feminine_surname(form, paradigm.name, self.dictionary.language):
                return Option(base, base) if base in paradigm.forms else Option.between(form, base)
        return None

    def _known_bases(self, paradigm: Paradigm, form: str) -> Iterator[str]:
        """What the dictionary, the lists of particles and the English spelling propose."""
        is_alone = paradigm.is_first and paradigm.is_last
        if is_alone or paradigm.is_person or (paradigm.is_last and form not in paradigm.name):
            yield from (lemma for lemma in self.lemmas(form) if lemma[:2] == form[:2] and lemma)
        for bare in without_particle(form, self.dictionary.language):
            if paradigm.is_first if Option.between(form, bare).side else paradigm.is_last:
                yield bare
        for word in paradigm.name.split() if paradigm.is_last or paradigm.is_person else ():
            stem = word[:-1] if word[-1] in "aeo" and len(word) > _LONGEST_CLITIC else word
            if form.startswith(stem) and len(word) > 2 and form not in paradigm.name.split():
                yield word

    def _is_translated(self, paradigm: Paradigm) -> bool:
        """Whether the language has its own word beside the English one: Indie beside India."""
        if paradigm.is_person or self.lemmas(paradigm.name).proper == paradigm.name:
            return False
        others = (form for form in paradigm.forms if form != paradigm.name)
        return any(self.lemmas(form).proper not in ("", paradigm.name) for form in others)

    def _has_marked_ending(self, paradigm: Paradigm, form: str) -> bool:
        """An apostrophe marks an ending, or is a letter. Only an ending recurs on many names."""
        mark = max(form.rfind("'"), form.rfind("’"))
        return mark > 1 and form[mark] not in paradigm.english and self.marks_endings

    def _edits(self, paradigm: Paradigm, form: str, side: int) -> Iterator[Option]:
        affixes, usage = self.sides[side], paradigm.forms[form]
        word = form[:: affixes.step]
        for cut in endings_of(word)[: _LONGEST_CLITIC if side else None]:
            if paradigm.is_compound and "-" in cut:
                break
            stem = word[: -len(cut)]
            is_ending = max(affixes.count(cut, "unmatched"), affixes.swapped(cut, "")) >= RECURS
            is_marked = cut[0] in MARKS
            if not (is_marked or side or self._may_lose(paradigm, cut)):
                continue
            plain = [""] if is_ending or is_marked or len(cut) == usage.unmatched[side] else []
            for restored in plain + affixes.restorations_after(stem[-1], cut):
                base = (stem + restored)[:: affixes.step]
                is_word = base[0].isalnum() and unicodedata.category(base[-1])[0] in "LMN"
                if is_word and not (is_marked and restored):
                    yield Option(base, form, side, cut, restored)

    def _may_lose(self, paradigm: Paradigm, ending: str) -> bool:
        """Whether an ending that no apostrophe or hyphen marks can be one at all."""
        # Where endings are marked, the rest is part of the phrase: Ankara Üniversitesi'nde.
        if self.mostly_marks_endings and not paradigm.is_first:
            return False
        return paradigm.kind not in self.uninflected and bool(_WORD.search(ending))


def _match_english(hmm: PairHmm, entries: Sequence[tuple[str, list[Paradigm]]]) -> None:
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
