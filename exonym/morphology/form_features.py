"""What speaks for one option as the dictionary form of a word."""

import math
from collections.abc import Callable
from typing import Any

from exonym.morphology.affixes import Affixes
from exonym.morphology.learning import Morphology
from exonym.morphology.options import Option
from exonym.morphology.paradigms import Paradigm, Usage
from exonym.scoring.features import Feature


class Proposal:
    """An option for a paradigm. `sound` and `counted` are log-odds, less the best option's."""

    def __init__(
        self, corpus: Morphology, paradigm: Paradigm, option: Option, sound: float, counted: float
    ) -> None:
        self.corpus, self.paradigm, self.sound = corpus, paradigm, sound
        self.form, self.side, self.cut = option.form, option.side, option.cut
        self.restored, self.english = option.restored, paradigm.english
        self.counted = counted
        self.is_inferred, self.is_at_mark = option.is_inferred, option.is_at_mark
        self.lemmas, self.dictionary = corpus.lemmas(option.form), corpus.dictionary
        self.frequency = corpus.dictionary.frequency(option.form)
        self.origin_frequency = corpus.dictionary.frequency(option.origin)
        self.origin_form = option.origin
        self.own = paradigm.forms.get(option.form, Usage())
        self.origin = paradigm.forms[option.origin]
        self.subjects = sum(usage.as_subject for usage in paradigm.forms.values())
        self.affixes = corpus.sides[option.side]
        # The form from each end, with how many of its letters there the English lacks.
        self.ends = [
            (affixes, option.form[:: affixes.step], unmatched)
            for affixes, unmatched in zip(corpus.sides, self.own.unmatched, strict=True)
        ]
        self.overcut = len(self.cut) - len(self.restored) - self.origin.unmatched[self.side]


def _swap_rate(affixes: Affixes, ending: str, other: str) -> float:
    return math.sqrt(affixes.swapped(ending, other) / (affixes.count(ending, "stable of") + 2))


def _lemma_share(p: Proposal, is_proper: bool) -> float:
    """Of the mentions, those whose lemma is this form."""
    forms = p.paradigm.forms.items()
    own = (u.count for form, u in forms if p.corpus.lemmas(form)[not is_proper] == p.form)
    return sum(own) / p.paradigm.count


def _has_apostrophe(text: str) -> bool:
    return "'" in text or "’" in text


def _lift(kind: str, size: int, reason: str) -> Feature[Proposal]:
    def measure(p: Proposal) -> float:
        return sum(affixes.lift(word[-size:], kind) for affixes, word, _ in p.ends)

    return Feature(f"{kind} by {size} letters", reason, measure)


def _edit(name: str, reason: str, measure: Callable[[Proposal], Any]) -> Feature[Proposal]:
    """A feature of inferred forms, which is zero for a form seen."""
    return Feature(f"edit: {name}", reason, lambda p: measure(p) if p.is_inferred else 0)


F = Feature[Proposal]
FORM_FEATURES = [
    F("seen", "A form seen is at least a word.", lambda p: not p.is_inferred),
    F("share", "The base is often the commonest form.", lambda p: p.own.count / p.paradigm.count),
    F("share of subjects", "A subject stands in its base form.",
      lambda p: p.own.as_subject / (p.subjects + 0.5)),
    F("oblique", "A name after a preposition is inflected.",
      lambda p: p.own.as_oblique / (p.own.count + 0.5)),
    F("elsewhere in the corpus", "Other sentences attest the form.",
      lambda p: min(math.log1p(max(0, p.corpus.vocabulary[p.form] - round(p.own.count + 0.3))), 2)),
    F("subject elsewhere", "It is a subject within another name.",
      lambda p: min(math.log1p(max(0, p.corpus.as_subject.get(p.form, 0) - p.own.as_subject)), 1)),
    F("sound", "The base sounds most like the English.", lambda p: max(p.sound, -8) / 4),
    F("by the counts", "Its ending is the subject's, here and on other names.",
      lambda p: max(p.counted, -6) / 3),
    F("best sound", "The same, for the winner.", lambda p: p.sound == 0 and bool(p.english)),
    F("the English spelling", "A copied name has only an ending to lose.",
      lambda p: p.form == p.english and p.form in next(iter(p.paradigm.forms))),
    F("within all forms", "Endings are added to the base.",
      lambda p: len(p.paradigm.forms) > 1 and all(p.form in other for other in p.paradigm.forms)),
    F("lower case", "That is an adjective made from the name.",
      lambda p: p.origin.in_lower_case / p.origin.count * (not p.is_inferred)),
    F("added apostrophe", "It marks an ending.",
      lambda p: _has_apostrophe(p.form) and not _has_apostrophe(p.english)),
    F("unmatched letters", "Letters that the English lacks may be an ending.",
      lambda p: min(sum(p.own.unmatched), 4) / 2),
    F("unmatched elsewhere", "They are, if they recur on other names.",
      lambda p: max(a.rate(word[-n:] if n else "", "unmatched") for a, word, n in p.ends)),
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
    F("proper lemma", "The dictionary has it as the name's base.",
      lambda p: _lemma_share(p, True) ** 0.5),
    F("common lemma", "Or as an ordinary word's, which may only look like the name.",
      lambda p: _lemma_share(p, False) ** 0.5),
    F("known name", "It is a name in the dictionary.", lambda p: p.lemmas.proper == p.form),
    F("inflected name", "The dictionary has another base for it.",
      lambda p: p.lemmas.proper not in ("", p.form)),
    F("inflected word", "The same for an ordinary word.",
      lambda p: not p.lemmas.proper and p.lemmas.common not in ("", p.form)),
    F("frequency", "The base is a word that people write.", lambda p: p.frequency / 4),
    F("unlisted", "An invented spelling is in no list.",
      lambda p: p.dictionary.has_frequencies and not p.frequency and not any(p.lemmas)),
    F("an English word", "The name is copied, and then inflected.",
      lambda p: p.form in p.paradigm.name.split()),
    # These are the same for all options, and tell how far to believe an inferred one.
    F("sounds English", "Then the sounds can show an ending.", lambda p: bool(p.english)),
    F("mentions", "Many mentions will have shown the base.",
      lambda p: min(math.log(p.paradigm.count + 0.5), 3) / 2),
    F("several forms", "The word does inflect.", lambda p: len(p.paradigm.forms) > 1),
    F("person", "People's names inflect in their own way.", lambda p: p.paradigm.is_person),
    F("has subjects", "Then the base has been seen.", lambda p: p.subjects / (p.subjects + 0.5)),
    F("origin is subject", "A subject needs no cut.",
      lambda p: p.origin.as_subject / p.origin.count),
    F("origin is oblique", "An oblique form does.",
      lambda p: p.origin.as_oblique / p.origin.count),
    F("language is stable", "Some languages hardly inflect.",
      lambda p: p.corpus.sides[0].rate("", "stable")),
    _edit("length", "Endings are short.", lambda p: min(len(p.cut), 5) / 3),
    _edit("particle", "The language has this particle.",
          lambda p: p.form in p.corpus.inflection.bases(p.origin_form)),
    _edit("commoner", "A base is commoner than its inflections.",
          lambda p: max(-2, min(p.frequency - p.origin_frequency, 2))),
    _edit("to an English word", "An ending was added to a copy.",
          lambda p: p.form in p.paradigm.name.split() and not p.restored),
    _edit("from an unlisted word", "A word list has the bases, if it has any form.",
          lambda p: bool(p.frequency) and not p.origin_frequency),
    _edit("English plural", "A lemma is singular, and the Alps are not.",
          lambda p: p.paradigm.name.endswith("s") and not p.paradigm.is_person),
    _edit("restores", "Putting letters back is a guess.", lambda p: bool(p.restored)),
    _edit("at a mark", "An apostrophe or hyphen shows the cut.", lambda p: p.is_at_mark),
    _edit("short result", "A stump is no name.", lambda p: len(p.form) <= 3),
    _edit("no English", "No sounds guide the cut.", lambda p: not p.english),
    _edit("front", "Clitics are rarer than endings.", lambda p: p.side),
    _edit("restores unmatched", "What is put back may be an ending too.",
          lambda p: p.affixes.rate(p.restored, "unmatched") if p.restored else 0),
    _edit("exact", "It cuts just what the English lacks.",
          lambda p: bool(p.english) and p.overcut == 0),
    _edit("too deep", "It cuts sounds that the English has.",
          lambda p: bool(p.english) and p.overcut > 0),
    _edit("unmatched rate", "The English lacks this ending on other names.",
          lambda p: p.affixes.rate(p.cut, "unmatched")),
    _edit("unmatched count", "On many of them.",
          lambda p: min(math.log1p(p.affixes.count(p.cut, "unmatched")), 3) / 2),
    _edit("stable", "What other words never lose is no ending.",
          lambda p: p.affixes.rate(p.cut, "stable")),
    _edit("subject", "What subjects have is no case ending.",
          lambda p: p.affixes.lift(p.cut, "subject")),
    _edit("seen on names", "Other names show this very change.",
          lambda p: _swap_rate(p.affixes, p.cut, p.restored)),
    _edit("seen on words", "Ordinary words show it.",
          lambda p: math.sqrt(p.affixes.in_ordinary_words(p.cut, p.restored))),
]  # fmt: skip
