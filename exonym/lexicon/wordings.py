"""The ways in which a draft's whole target could be written: as seen, or in a base form.

A phrase is never a mix of the words of several variants, which would not agree.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from exonym.lexicon.consolidation import Draft
from exonym.lexicon.variants import without_strays, written_forms
from exonym.morphology.affixes import FORMS_COMPARED
from exonym.morphology.agreement import base_phrase, must_agree
from exonym.morphology.learning import Morphology
from exonym.morphology.options import Option
from exonym.morphology.paradigms import Paradigm
from exonym.projection.mentions import Mention
from exonym.tagging.source import Role
from exonym.text.case import fold_case

WordChances = Sequence[dict[Option, float]]
_BEST_OPTIONS = 3
_LEAST_CHANCE = 0.02
_LEAST_SUBJECTS, _MOST_SUBJECTS = 3, 0.75


@dataclass
class Wording:
    text: str
    among: "Wordings" = field(repr=False)
    mentions: list[Mention] = field(default_factory=list)  # those that are written so
    agreeing: float = 0  # the share of the mentions from which the rules for phrases give it
    rhymes: bool = False  # its words ended alike, and were each put into a base that does too
    changes: list[Option] = field(default_factory=list)  # those that made it, if it was not seen

    @cached_property
    def folded(self) -> str:
        return fold_case(self.text)

    @cached_property
    def words(self) -> list[str]:
        return self.folded.split(" ")

    @cached_property
    def word_chance(self) -> float:
        """By the model of forms, which takes each word alone."""
        chances = self.among.chances
        return math.prod(own.get(word, 0) for own, word in zip(chances, self.words, strict=False))


class Wordings:
    """All of one draft's, by their folded text."""

    def __init__(self, draft: Draft, chances: WordChances, corpus: Morphology) -> None:
        self.draft, self.corpus = draft, corpus
        self.mentions = without_strays(draft.mentions)
        self.chances = [{option.form: p for option, p in own.items()} for own in chances]
        self.by_text: dict[str, Wording] = {}
        self.disagreeing: set[str] = set()  # the rules for phrases change these
        spelled = defaultdict(list)
        for mention in self.mentions:
            spelled[fold_case(mention.spelled)].append(mention)
        commonest = written_forms(self.mentions).most_common(FORMS_COMPARED)
        for text in (draft.target, *(text for text, _ in commonest)):
            self._add(text).mentions = spelled[fold_case(text)]
        seen = list(self.by_text.values())
        if not draft.paradigms:
            self._add_bases(seen[0])
        elif len(chances) == 1 or draft.paradigms[0].is_person:
            self._add_best_words(seen, chances)
        else:
            self._add_agreeing(seen)
            self._add_rhyming(seen[0], chances)
            self._add_other_edges(max(seen, key=lambda own: own.word_chance), chances)
        self.best_word_chance = max(own.word_chance for own in self.by_text.values())

    def _add(self, text: str, changes: Sequence[Option] = ()) -> Wording:
        return self.by_text.setdefault(fold_case(text), Wording(text, self, changes=list(changes)))

    def _add_changed(self, seen: Wording, forms: Sequence[str]) -> Wording:
        """In the capitals of the wording that was seen."""
        options = list(map(Option.between, seen.words, forms))
        text = " ".join(map(Option.spelled_as, options, seen.text.split(" ")))
        return self._add(text, [option for option in options if option.is_inferred])

    def _add_bases(self, seen: Wording) -> None:
        for base in self.corpus.bases(seen.folded):
            option = Option.between(seen.folded, base)
            self._add(option.spelled_as(seen.text), [option])

    def _add_best_words(self, seen: Sequence[Wording], chances: WordChances) -> None:
        """Each word of a person's name inflects by itself."""
        columns = list(zip(*(wording.text.split(" ") for wording in seen), strict=True))
        front = [max(own, key=own.__getitem__) for own in chances[:-1]]
        for last in _likeliest(chances[-1]):
            options = [*front, last]
            text = " ".join(map(_respelled, options, columns))
            if (
                self.draft.paradigms[0].english
                and self.draft.source[0].isupper() > text[0].isupper()
            ):
                text = self.corpus.dictionary.language.spelling.capitalised(text)
            self._add(text, [option for option in options if option.is_inferred])

    def _add_agreeing(self, seen: Sequence[Wording]) -> None:
        name, source = self.draft.source, self.corpus.source
        knowledge = name, self.corpus.dictionary, source, source.is_plural(name)
        for wording in seen:
            is_base = self._is_the_subjects(wording)
            if base := wording.words if is_base else base_phrase(wording.words, *knowledge):
                share = len(wording.mentions) / len(self.mentions)
                self._add_changed(wording, base).agreeing += share
                if base != wording.words:
                    self.disagreeing.add(wording.folded)

    def _is_the_subjects(self, wording: Wording) -> bool:
        """Then the rules have nothing to mend, unless subjects stand with an article."""
        own, every = (
            sum(mention.role == Role.SUBJECT for mention in some)
            for some in (wording.mentions, self.mentions)
        )
        has_cases = self.corpus.dictionary.language.agreement.kind in ("gender", "case")
        return has_cases and own >= _LEAST_SUBJECTS and own >= _MOST_SUBJECTS * every

    def _add_rhyming(self, seen: Wording, chances: WordChances) -> None:
        """Words that end alike agree. Without rules for phrases, each takes its likeliest base."""
        if self.corpus.dictionary.language.agreement.kind or not _rhyme(seen.words):
            return
        bases = [
            max(own, key=own.__getitem__).form
            for every, word in zip(chances, seen.words, strict=True)
            if (own := {o: p for o, p in every.items() if o.form in self.corpus.bases(word)})
        ]
        if len(bases) == len(seen.words) and _rhyme(bases):
            self._add_changed(seen, bases).rhymes = True

    def _add_other_edges(self, seen: Wording, chances: WordChances) -> None:
        """The first word may lose a prefix, and the last an ending if no other agrees with it."""
        firsts = [own for own in _likeliest(chances[0]) if own.side and own.origin == seen.words[0]]
        if self.corpus.inflection.phrase == "first":
            firsts = list(_likeliest(chances[0]))
        is_free = self._is_last_word_free(seen)
        lasts = [own for own in _likeliest(chances[-1]) if is_free or own.is_at_mark]
        for first in (seen.words[0], *(option.form for option in firsts)):
            for last in (seen.words[-1], *(option.form for option in lasts)):
                self._add_changed(seen, [first, *seen.words[1:-1], last])

    def _is_last_word_free(self, seen: Wording) -> bool:
        language, english = self.corpus.dictionary.language, fold_case(self.draft.source).split()
        if language.inflection.phrase == "last" or set(seen.words[:-1]) <= set(english):
            return True
        *front, last = self.draft.paradigms
        if language.inflection.phrase == "first" or any(len(own.forms) > 1 for own in front):
            return False
        changes_alone = len(last.forms) > 1
        if must_agree(seen.words, self.draft.source, self.corpus.dictionary):
            return changes_alone and not language.agreement.kind
        if changes_alone or all(own.english and not _unmatched(own) for own in front):
            return True
        if any(own.is_acronym and not own.english for own in front):
            return False  # it is the phrase's noun, and the rest depends on it
        is_front_whole = all(map(language.inflection.may_end, seen.words[:-1]))
        return is_front_whole and bool(language.agreement.kind or not self.corpus.words_agree)


def _unmatched(paradigm: Paradigm) -> int:
    return sum(usage.unmatched[0] for usage in paradigm.forms.values())


def _rhyme(words: Sequence[str]) -> bool:
    return len({word[-1] for word in words}) == 1


def _likeliest(chances: dict[Option, float]) -> Iterator[Option]:
    best = sorted(chances, key=chances.__getitem__, reverse=True)[:_BEST_OPTIONS]
    return (option for option in best if chances[option] >= _LEAST_CHANCE)


def _respelled(option: Option, written: Sequence[str]) -> str:
    """The option in the capitals of the word that it was made from."""
    word = next((word for word in written if fold_case(word) == option.origin), option.origin)
    return option.spelled_as(word)
