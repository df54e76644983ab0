"""What a corpus shows of the forms of its names."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

import regex

from exonym.alignment.phonetic.posteriors import running_text_odds
from exonym.morphology.affixes import (
    REPEATED,
    Affixes,
    Paradigm,
    uninflected_kinds,
)
from exonym.morphology.dictionaries import Dictionary, Lemmas
from exonym.morphology.roles import Role, role_of
from exonym.morphology.subjects import Subjects
from exonym.names.lattice import END, INSERT
from exonym.names.pair_hmm import PairHmm
from exonym.projection.mentions import Mention
from exonym.text.case import fold_case

WORD = regex.compile(r"\w+")
_SOUNDS_ALIKE = 2.0  # log-odds above which two words sound alike
_LEAST_WEIGHT = 0.1  # a doubtful mention still shows a form
_ENDING_PENALTY = 5  # how much less likely letters after the English sounds are made
_AGREEING_SHARE = 0.2  # if more of the inner words of phrases vary, they agree with the last
_MARKED_SHARE = 0.03  # if more names take an apostrophe, it marks endings, as in Turkish
_SHORTEST_PART = 3  # after a hyphen, anything shorter is an ending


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
    for paradigm, word in zip(paradigms, words, strict=True):
        paradigm.is_acronym = word.isupper()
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
        words = (word for text in sentences for word in WORD.findall(fold_case(text)))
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

    def lemmas(self, word: str) -> Lemmas:
        """Of a word with hyphens, only the last part need be known."""
        front, _, last = word.rpartition("-")
        if any(whole := self.dictionary.lemmas(word)) or not front or len(last) < _SHORTEST_PART:
            return whole
        return Lemmas(*(lemma and f"{front}-{lemma}" for lemma in self.dictionary.lemmas(last)))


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
