"""What speaks for one option as the dictionary form of a word."""

import math
from collections.abc import Callable
from typing import Any

from exonym.morphology.affixes import FORMS_COMPARED, Affixes
from exonym.morphology.dictionaries import is_near
from exonym.morphology.learning import Morphology
from exonym.morphology.options import Option
from exonym.morphology.paradigms import Paradigm, Usage
from exonym.morphology.proposing import feminine_surname
from exonym.morphology.word_ends import end_log_odds, name_end_share
from exonym.scoring.features import Feature
from exonym.text.romanise import romanise

_UNUSED = Usage()


class Proposal:
    """An option for a paradigm. `sound` and `counted` are log-odds, less the best option's."""

    def __init__(
        self, corpus: Morphology, paradigm: Paradigm, option: Option, sound: float, counted: float
    ) -> None:
        self.corpus, self.paradigm, self.sound = corpus, paradigm, sound
        self.form, self.side, self.cut = option.form, option.side, option.cut
        self.restored, self.english = option.restored, paradigm.english
        self.counted, self.count = counted, paradigm.count
        self.is_inferred, self.is_at_mark = option.is_inferred, option.is_at_mark
        self.lemmas, self.dictionary = corpus.lemmas(option.form), corpus.dictionary
        self.frequency = corpus.dictionary.frequency(option.form)
        self.origin_frequency = corpus.dictionary.frequency(option.origin)
        self.origin_form = option.origin
        self.own = paradigm.forms.get(option.form, _UNUSED)
        self.origin = paradigm.forms[option.origin]
        self.others = [form for form in list(paradigm.forms)[:FORMS_COMPARED] if form != self.form]
        self.subjects = paradigm.subjects
        self.affixes = corpus.sides[option.side]
        # The form from each end, with how many of its letters there the English lacks.
        self.ends = [
            (affixes, option.form[:: affixes.step], unmatched)
            for affixes, unmatched in zip(corpus.sides, self.own.unmatched, strict=True)
        ]
        self.overcut = len(self.cut) - len(self.restored) - self.origin.unmatched[self.side]

    def share(self, holds: Callable[[str], object]) -> float:
        """Of the mentions, those whose form passes the test."""
        total = 0.0
        for form, usage in self.paradigm.forms.items():
            if holds(form):
                total += usage.count
        return total / self.count

    @property
    def ends_the_name(self) -> bool:
        """Otherwise a last word may be a genitive by right, as in Bank of Russia."""
        own = self.paradigm
        is_head = own.is_first or own.is_person or self.corpus.inflection.phrase == "last"
        return own.is_last and is_head

    @property
    def is_plain_name(self) -> bool:
        """A dictionary knows too few people to judge them, and makes a plural singular."""
        own = self.paradigm
        return own.is_first and own.is_last and not own.is_person and not own.name.endswith("s")


def _swap_rate(affixes: Affixes, ending: str, other: str) -> float:
    return math.sqrt(affixes.swapped(ending, other) / (affixes.count(ending, "stable of") + 2))


def _elsewhere(p: Proposal) -> float:
    own = round(p.own.count + 0.3)
    return min(math.log1p(max(0, p.corpus.vocabulary[p.form] - own)), 2)


def _has_other_lemma(p: Proposal, form: str) -> bool:
    lemma = p.corpus.lemmas(form).proper
    return lemma != p.form and is_near(lemma, form)


def _cuts_a_loan(p: Proposal) -> bool:
    if p.paradigm.is_person or p.form not in p.paradigm.name.split():
        return False
    lemmas = p.corpus.lemmas(p.origin_form)
    return p.corpus.source.is_ordinary(p.form) and any(lemmas) and p.form not in lemmas


def _is_left_in_english(p: Proposal) -> bool:
    if p.form != p.paradigm.name or p.paradigm.is_person:
        return False
    lemmas = (p.corpus.lemmas(form).proper for form in p.others)
    return any(lemma and p.dictionary.frequency(lemma) > p.frequency for lemma in lemmas)


def _replaces_a_subject(p: Proposal) -> float:
    forms = p.paradigm.forms.items()
    unlike = (u for f, u in forms if p.form not in f and p.form not in p.corpus.lemmas(f))
    return sum(usage.as_subject for usage in unlike) / (p.subjects + 0.5)


def _shares_a_base(p: Proposal) -> bool:
    own, bare = set(p.corpus.bases(p.form)), {b for f in p.others for b in p.corpus.bases(f)}
    return p.form not in bare and not own.isdisjoint([*bare, *p.others])


def _ends_better(p: Proposal) -> bool:
    unmatched = p.own.unmatched[0]
    return bool(unmatched) and p.form[:-unmatched] in p.corpus.bases(p.form)


def _cuts_the_first_sound(p: Proposal) -> bool:
    if not p.side or not p.paradigm.is_first:
        return False
    first, own, rest = p.paradigm.name[:1], romanise(p.origin_form[0]), romanise(p.form[0])
    return (own[:1] == first) != (own == rest) and rest[:1] != first


def _commoner_ending(p: Proposal) -> float:
    return min((p.corpus.alternations.log_odds(p.form, form) for form in p.others), default=0)


def _place_ending(p: Proposal) -> int:
    is_place = p.ends_the_name and not p.paradigm.is_person
    return p.corpus.inflection.ends_as_place(p.form) if is_place else 0


def _has_apostrophe(text: str) -> bool:
    return "'" in text or "’" in text


def _lift(kind: str, size: int, reason: str) -> Feature[Proposal]:
    def measure(p: Proposal) -> float:
        endings, prefixes = p.corpus.sides
        return endings.lift(p.form[-size:], kind) + prefixes.lift(p.form[size - 1 :: -1], kind)

    return Feature(f"{kind} by {size} letters", reason, measure)


def _seen(name: str, reason: str, measure: Callable[[Proposal], Any]) -> Feature[Proposal]:
    """A feature of forms that were seen, which is zero for an inferred one."""
    return Feature(name, reason, lambda p: 0 if p.is_inferred else measure(p))


def _edit(name: str, reason: str, measure: Callable[[Proposal], Any]) -> Feature[Proposal]:
    """A feature of inferred forms, which is zero for a form seen."""
    return Feature(f"edit: {name}", reason, lambda p: measure(p) if p.is_inferred else 0)


F = Feature[Proposal]
FORM_FEATURES = [
    # The name's own mentions.
    F("seen", "A form that was seen is at least a word.", lambda p: not p.is_inferred),
    F("share", "The base is often the commonest form.", lambda p: p.own.count / p.count),
    F("share of subjects", "A subject stands in its base form.",
      lambda p: p.own.as_subject / (p.subjects + 0.5)),
    F("oblique", "A name after a preposition is inflected.",
      lambda p: p.own.as_oblique / (p.own.count + 0.5)),
    _seen("frame of a base", "After this preposition, other names are written as subjects are.",
          lambda p: p.corpus.frames.written_as_subjects(p.own.frames) / 2),
    _seen("frame of a bare name", "After this preposition, other names add nothing to the English.",
          lambda p: p.corpus.frames.bare_lift(p.own.frames)),
    _seen("ending of its frame", "Other names end so after this preposition, and subjects do not.",
          lambda p: max(p.corpus.frames.edge_lifts(p.form, p.own)[:2]) / 2),
    _seen("prefix of its frame", "Other names start so after this preposition, and subjects not.",
          lambda p: p.corpus.frames.edge_lifts(p.form, p.own)[2] / 2),
    _seen("attribute", "A name before a noun may turn into a genitive, a stem or an adjective.",
          lambda p: p.own.frames.get("attribute", 0) / p.own.count),
    F("by the counts", "Its ending is the subject's, here and on other names.",
      lambda p: max(p.counted, -6) / 3),
    F("within all forms", "Endings are added to the base.",
      lambda p: len(p.paradigm.forms) > 1 and all(p.form in other for other in p.others)),
    F("lower case", "A form in lower case may be an adjective made from the name.",
      lambda p: p.origin.in_lower_case / p.origin.count * (not p.is_inferred)),
    # The sounds of the English.
    F("sound", "The base sounds most like the English.", lambda p: max(p.sound, -8) / 4),
    F("best sound", "No option sounds more like the English.",
      lambda p: p.sound == 0 and bool(p.english)),
    F("the English spelling", "A copied name has only an ending to lose.",
      lambda p: p.form == p.english and p.form in next(iter(p.paradigm.forms))),
    F("an English word", "The name may be copied, and then inflected.",
      lambda p: p.form in p.paradigm.name.split()),
    F("added apostrophe", "An apostrophe that the English lacks may mark an ending.",
      lambda p: _has_apostrophe(p.form) and not _has_apostrophe(p.paradigm.name)),
    F("marked ending", "Many names of this corpus take an ending after an apostrophe.",
      lambda p: p.corpus.marks_endings and _has_apostrophe(p.form[2:])
      and not _has_apostrophe(p.paradigm.name)),
    F("unmatched letters", "Letters that the English lacks may be an ending.",
      lambda p: min(sum(p.own.unmatched), 4) / 2),
    F("unmatched elsewhere", "Unmatched letters that recur on other names are an ending.",
      lambda p: max(a.rate(word[-n:] if n else "", "unmatched") for a, word, n in p.ends)),
    # The rest of the corpus.
    F("elsewhere in the corpus", "Other sentences attest the form.", _elsewhere),
    F("subject elsewhere", "It is a subject within another name.",
      lambda p: min(math.log1p(max(0, p.corpus.as_subject.get(p.form, 0) - p.own.as_subject)), 1)),
    *(_lift(kind, size, reason)
      for kind, reason in (
          ("subject", "Other words that end so are subjects."),
          ("whole", "Other words that end so match the English to the end."),
          ("stable", "Other words that end so keep that ending."),
      ) for size in (1, 3)),
    F("possible last letter", "Few letters can end a word in some languages.",
      lambda p: min(a.rate(word[-1:], "whole") for a, word, _ in p.ends) ** 0.5),
    F("optional ending", "Other names are seen both with its unmatched letters and without.",
      lambda p: max(_swap_rate(a, word[len(word) - n :], "") for a, word, n in p.ends)),
    F("commoner ending", "Ordinary words have its ending more often than the other forms'.",
      _commoner_ending),
    F("ends as words do", "Ordinary words stop after these letters; a bare stem goes on.",
      lambda p: end_log_odds(p.corpus.word_ends, p.form) / 2),
    *(F(f"ends as its like, by {size}", "Names whose English ends alike end alike here too.",
        lambda p, size=size: name_end_share(p.corpus.name_ends, p.paradigm, p.form, size) ** 0.5)  # type: ignore[misc]
      for size in (1, 2)),
    # The language's file.
    F("base by rule", "The file's rules lead from the other mentions to this form.",
      lambda p: p.share(lambda form: p.form in p.corpus.bases(form)) ** 0.5),
    F("explains the mentions", "Every mention should be this form, or an inflection of it.",
      lambda p: p.share(lambda form: p.corpus.inflects_to(p.form, form))),
    F("inflected by rule", "The file's rules can take an affix off it.",
      lambda p: bool(p.corpus.bases(p.form))),
    F("base is attested", "Without that affix it is a word that people write.",
      lambda p: any(map(p.corpus.is_attested, p.corpus.bases(p.form)))),
    F("bare stem", "The file's rules add letters to it, as to a stem that stands before a noun.",
      lambda p: any(base.startswith(p.form) for base in p.corpus.bases(p.form))),
    F("base sounds better", "Without that affix it ends as the English does.", _ends_better),
    F("shares a base", "The same word is seen with another affix, or with none.", _shares_a_base),
    F("impossible end", "No dictionary form ends so.",
      lambda p: p.ends_the_name and not p.corpus.inflection.may_end(p.form)),
    F("ends as places do", "Some languages give every place one of a few endings.", _place_ending),
    F("derived", "It ends as an adjective made from a name does.",
      lambda p: p.corpus.inflection.is_derived(p.form) and not p.paradigm.is_person),
    F("feminine", "The mentions are forms of a woman's surname, which stays feminine.",
      lambda p: 2 * p.share(lambda f: feminine_surname(p.corpus, p.paradigm, f) == p.form) ** 2),
    # The word lists.
    F("proper lemma", "The dictionary has it as the name's base.",
      lambda p: p.share(lambda form: p.corpus.lemmas(form).proper == p.form) ** 0.5),
    F("common lemma", "It is the base of an ordinary word, which may only look like the name.",
      lambda p: p.share(lambda form: p.corpus.lemmas(form).common == p.form) ** 0.5),
    F("other lemma", "The dictionary gives the mentions another base.",
      lambda p: p.is_plain_name and 2 * p.share(lambda form: _has_other_lemma(p, form))),
    F("known name", "It is a name in the dictionary.", lambda p: p.lemmas.proper == p.form),
    F("inflected name", "The dictionary has it as a form of another name.",
      lambda p: p.lemmas.proper not in ("", p.form)),
    F("inflected word", "The dictionary has it as a form of an ordinary word.",
      lambda p: not p.lemmas.proper and p.lemmas.common not in ("", p.form)),
    F("frequency", "The base is a word that people write.", lambda p: p.frequency / 4),
    F("unlisted", "An invented spelling is in no list.",
      lambda p: p.dictionary.has_frequencies and not p.frequency and not any(p.lemmas)),
    F("left in English", "The language has its own word beside it, as Indie beside India.",
      _is_left_in_english),
    # These are the same for all options, and tell how far to believe an inferred one.
    F("sounds English", "The sounds of the English can show an ending.", lambda p: bool(p.english)),
    F("mentions", "Many mentions will have shown the base.",
      lambda p: min(math.log(p.count + 0.5), 3) / 2),
    F("several forms", "The word does inflect.", lambda p: len(p.paradigm.forms) > 1),
    F("person", "People's names inflect in their own way.", lambda p: p.paradigm.is_person),
    F("has subjects", "A word that was a subject has shown its base.",
      lambda p: p.subjects / (p.subjects + 0.5)),
    F("origin is subject", "A subject needs no cut.",
      lambda p: p.origin.as_subject / p.origin.count),
    F("origin is oblique", "A form after a preposition needs a cut.",
      lambda p: p.origin.as_oblique / p.origin.count),
    F("language has endings", "The language's file says that its names inflect.",
      lambda p: p.corpus.inflection.has_rules),
    F("language is stable", "Some languages hardly inflect.",
      lambda p: p.corpus.sides[0].rate("", "stable")),
    # The change that makes an inferred form.
    _edit("length", "Endings are short.", lambda p: min(len(p.cut), 5) / 3),
    _edit("by rule", "The language's file has this change.",
          lambda p: p.form in p.corpus.bases(p.origin_form)),
    _edit("against the rules", "The file lists this language's changes, and not this one.",
          lambda p: p.dictionary.language.has_file
          and not p.corpus.inflects_to(p.form, p.origin_form)),
    _edit("backwards", "The file's rules lead from it to the form that was seen.",
          lambda p: p.origin_form in p.corpus.bases(p.form)),
    _edit("from an impossible end", "The form that was seen cannot be the base.",
          lambda p: p.ends_the_name and not p.corpus.inflection.may_end(p.origin_form)),
    _edit("from a derived word", "The form that was seen is the name's adjective or inhabitant.",
          lambda p: not p.paradigm.is_person and p.corpus.inflection.is_derived(p.origin_form)),
    _edit("from a likely base", "The form that was seen is also what the rules give for another.",
          lambda p: any(p.origin_form in p.corpus.bases(form) for form in p.others)),
    _edit("commoner", "A base is commoner than its inflections.",
          lambda p: max(-2, min(p.frequency - p.origin_frequency, 2))),
    _edit("to an English word", "An ending was added to a copy.",
          lambda p: p.form in p.paradigm.name.split() and not p.restored),
    _edit("cuts a loan", "The language has its own form of this English word, as unioni.",
          _cuts_a_loan),
    _edit("replaces a subject", "A subject may carry an article, but its stem stays.",
          _replaces_a_subject),
    _edit("cuts the first sound", "What looks like a prefix is the name's first sound.",
          _cuts_the_first_sound),
    _edit("from an unlisted word", "A word list has the bases, if it has any form.",
          lambda p: bool(p.frequency) and not p.origin_frequency),
    _edit("English plural", "A lemma is singular, and the Alps are not.",
          lambda p: p.paradigm.name.endswith("s") and not p.paradigm.is_person),
    _edit("restores", "Putting letters back is a guess.", lambda p: bool(p.restored)),
    _edit("at a mark", "An apostrophe or hyphen shows the cut.", lambda p: p.is_at_mark),
    _edit("short result", "A stump is no name.", lambda p: len(p.form) <= 3),
    _edit("no English", "No sounds guide the cut.", lambda p: not p.english),
    _edit("front", "Prefixes are rarer than endings.", lambda p: p.side),
    _edit("restores unmatched", "What is put back may be an ending too.",
          lambda p: p.affixes.rate(p.restored, "unmatched") if p.restored else 0),
    _edit("exact", "It cuts just what the English lacks.",
          lambda p: bool(p.english) and p.overcut == 0),
    _edit("too deep", "It cuts sounds that the English has.",
          lambda p: bool(p.english) and p.overcut > 0),
    _edit("unmatched rate", "The English lacks this ending on other names.",
          lambda p: p.affixes.rate(p.cut, "unmatched")),
    _edit("unmatched count", "The English lacks this ending on many names.",
          lambda p: min(math.log1p(p.affixes.count(p.cut, "unmatched")), 3) / 2),
    _edit("stable", "What other words never lose is no ending.",
          lambda p: p.affixes.rate(p.cut, "stable")),
    _edit("subject", "What subjects have is no case ending.",
          lambda p: p.affixes.lift(p.cut, "subject")),
    _edit("seen on names", "Other names show this very change.",
          lambda p: _swap_rate(p.affixes, p.cut, p.restored)),
    _edit("seen on words", "Ordinary words show this very change.",
          lambda p: math.sqrt(p.affixes.in_ordinary_words(p.cut, p.restored))),
]  # fmt: skip
