"""What speaks for one wording of a target as its dictionary form."""

import math
from collections import Counter
from collections.abc import Callable
from statistics import fmean
from typing import Any

from rapidfuzz.distance import Indel

from exonym.lexicon.rows import logit
from exonym.lexicon.wordings import Wording
from exonym.morphology.options import Option
from exonym.morphology.word_ends import end_log_odds
from exonym.scoring.features import Feature
from exonym.tagging.source import Role
from exonym.text.case import fold_case
from exonym.text.romanise import romanise

_MOST_SENTENCES = 50


def _english_words(w: Wording) -> list[str]:
    return fold_case(w.among.draft.source).split()


def _new_words(w: Wording) -> list[str]:
    english = _english_words(w)
    return [word for word in w.words if word not in english]


def _share_of(role: Role, w: Wording) -> float:
    """Of all mentions in this role, those that are written so."""
    own, every = (sum(m.role == role for m in some) for some in (w.mentions, w.among.mentions))
    return own / (every + 0.5)


def _share_in(role: Role, w: Wording) -> float:
    """Of the mentions that it rests on, those in this role."""
    return fmean(mention.role == role for mention in w.mentions or w.among.mentions)


def _is_inflected(w: Wording, word: str) -> bool:
    lemmas = w.among.corpus.lemmas(word)
    return any(lemmas) and word not in lemmas and word not in _english_words(w)


def _is_attested(w: Wording, word: str) -> bool:
    return word in _english_words(w) or w.among.corpus.is_attested(word)


def _head(w: Wording) -> str:
    """A word that shows the name's case. Where words agree, the last may be a genitive by right."""
    is_last = _is_person(w) or w.among.corpus.inflection.phrase == "last"
    return w.words[-1 if is_last else 0]


def _edge_bases(w: Wording) -> tuple[str, ...]:
    return () if _head(w) in _english_words(w) else w.among.corpus.bases(_head(w))


def _place_ending(w: Wording) -> int:
    is_place = len(w.words) == 1 and not _is_person(w)
    return w.among.corpus.inflection.ends_as_place(w.folded) if is_place else 0


def looks_inflected(w: Wording) -> bool:
    """Whether its last word has letters of its own, and stood only where English governs it."""
    for paradigm in w.among.draft.paradigms[-1:]:
        if (usage := paradigm.forms.get(w.words[-1])) and usage.as_oblique == usage.count:
            return len(paradigm.forms) > 1 or any(usage.unmatched)
    return False


def _sentences_with(w: Wording) -> float:
    if w.among.draft.paradigms:
        return 0
    spelling = w.among.corpus.dictionary.language.spelling
    sentences = [mention.target_text for mention in w.among.mentions[:_MOST_SENTENCES]]
    return fmean(w.text in text or w.text in spelling.of_name(text) for text in sentences)


def _share_of_others(w: Wording, holds: Callable[[str], bool]) -> float:
    others = (own for own in w.among.by_text.values() if own is not w and holds(own.folded))
    return sum(len(own.mentions) for own in others) / len(w.among.mentions)


def _is_person(w: Wording) -> bool:
    return w.among.mentions[0].is_person


def _change(name: str, reason: str, holds: Callable[[Wording, Option], Any]) -> Feature[Wording]:
    """A feature of inferred wordings, which holds if it does for every change."""
    return Feature(name, reason, lambda w: bool(w.changes) and all(holds(w, c) for c in w.changes))


F = Feature[Wording]
WORDING_FEATURES = [
    # The mentions.
    F("seen", "The corpus shows this very wording.", lambda w: bool(w.mentions)),
    F("share", "The commonest wording is often the base.",
      lambda w: len(w.mentions) / len(w.among.mentions)),
    F("times seen", "A wording that recurs is no accident.",
      lambda w: min(math.log1p(len(w.mentions)), 3) / 2),
    F("share of subjects", "A subject stands in its base form.",
      lambda w: _share_of(Role.SUBJECT, w)),
    F("as a subject", "Its own mentions are subjects.", lambda w: _share_in(Role.SUBJECT, w)),
    F("oblique", "English governs it, and so will the translation.",
      lambda w: _share_in(Role.OBLIQUE, w)),
    F("frame of a base", "After this preposition, other names are written as subjects are.",
      lambda w: w.among.corpus.frames.written_as_subjects(Counter(m.frame for m in w.mentions))
      / 2),
    F("looks inflected", "It has letters of its own, and is always governed.", looks_inflected),
    F("sure edges", "Its spans were placed surely.",
      lambda w: max(m.chance for m in w.mentions or w.among.mentions)),
    F("quoted", "A title in quotes is whole and uninflected.",
      lambda w: any(mention.is_quoted for mention in w.mentions)),
    F("fullest", "Without spaces, the name is the longest form that most sentences hold.",
      lambda w: not w.among.draft.paradigms and w.text == w.among.draft.target),
    F("within others", "Longer wordings hold it: it is their base, or a fragment.",
      lambda w: _share_of_others(w, lambda other: w.folded in other) ** 0.5),
    F("holds others", "It is a shorter wording with an affix, or with a neighbour.",
      lambda w: _share_of_others(w, lambda other: other in w.folded) ** 0.5),
    F("one character", "One character may abbreviate a name, but is seldom all of it.",
      lambda w: len(w.text) == 1),
    F("in the sentences", "Without spaces, a right wording stands in most of the sentences.",
      _sentences_with),
    # The model of forms, and the rules for phrases.
    F("word chance", "The model of forms takes each word for a base.",
      lambda w: w.word_chance * bool(w.among.chances)),
    F("word odds", "The model of forms is very sure, or very much against it.",
      lambda w: logit(w.word_chance) / 3 * bool(w.among.chances)),
    F("best words", "No wording has likelier words.",
      lambda w: w.word_chance == w.among.best_word_chance),
    F("by agreement", "The rules for phrases lead from the mentions to it.",
      lambda w: w.agreeing**0.5),
    F("seen and agreed", "It was seen, and the rules for phrases leave it as it is.",
      lambda w: bool(w.agreeing and w.mentions)),
    F("rhymes", "Its words ended alike as they were seen, and still do.", lambda w: w.rhymes),
    F("disagrees", "The rules for phrases read it as inflected.",
      lambda w: w.folded in w.among.disagreeing),
    # The changes that made it.
    _change("attested", "The corpus, a word list or the English has each new word.",
            lambda w, change: _is_attested(w, change.form)),
    _change("by rule", "The language's file or its dictionary has each change.",
            lambda w, change: w.among.corpus.inflects_to(change.form, change.origin)),
    _change("at a mark", "An apostrophe or hyphen shows each cut.", lambda _, c: c.is_at_mark),
    _change("only cuts", "No letter had to be guessed.", lambda _, change: not change.restored),
    _change("stem is safe", "In this language a cut leaves the stem as it was.",
            lambda w, _: w.among.corpus.inflection.keeps_stem),
    F("changes", "Each word that is changed is one more way to be wrong.",
      lambda w: min(len(w.changes), 3) / 2),
    # The words.
    F("copy", "A name that is left as it is has no ending.", lambda w: not _new_words(w)),
    F("likeness", "A base is spelled much like the English.",
      lambda w: Indel.normalized_similarity(romanise(w.among.draft.source), romanise(w.text))),
    F("lost its capital", "A word in lower case is an ordinary word, or an adjective.",
      lambda w: w.text[0].islower() and not w.among.draft.source[0].islower()),
    F("ends as words do", "Ordinary words stop after these letters; a bare stem goes on.",
      lambda w: end_log_odds(w.among.corpus.word_ends, w.words[-1]) / 2 * bool(w.among.chances)),
    F("derived", "It ends as an adjective made from a name does.",
      lambda w: not _is_person(w) and w.among.corpus.inflection.is_derived(w.words[-1])),
    F("impossible end", "No dictionary form ends so.",
      lambda w: not w.among.corpus.inflection.may_end(_head(w))),
    F("ends as places do", "Some languages give every place one of a few endings.",
      _place_ending),
    F("inflected by rule", "The language's file can take an affix off it.",
      lambda w: bool(_edge_bases(w))),
    F("base is attested", "Without that affix it is a word that people write.",
      lambda w: any(_is_attested(w, base) for base in _edge_bases(w))),
    F("first is inflected", "The dictionary has another base for its first word.",
      lambda w: _is_inflected(w, w.words[0]) and not w.agreeing),
    F("last is inflected", "The dictionary has another base for its last word.",
      lambda w: _is_inflected(w, w.words[-1]) and not w.agreeing),
    F("known names", "The dictionary lists its words as names.",
      lambda w: fmean(w.among.corpus.lemmas(word).proper == word for word in w.words)),
    F("unknown word", "No word list has one of its words.",
      lambda w: w.among.corpus.dictionary.has_frequencies
      and not all(map(w.among.corpus.dictionary.frequency, _new_words(w)))),
    # These are the same for all of a draft's wordings, and tell whether any is right.
    F("beside its noun", "Another draft has the name that this one is made from.",
      lambda w: w.among.draft.is_derived),
    F("mentions", "Many mentions will have shown the base.",
      lambda w: min(math.log(len(w.among.mentions)), 4) / 2),
    F("translated phrase", "The words of a translated phrase must agree.",
      lambda w: len(_new_words(w)) > 1 and not _is_person(w)),
    F("person", "People's names inflect less.", _is_person),
    F("acronym", "An acronym seldom inflects.", lambda w: w.text.isupper()),
    F("no spaces", "In a script without spaces, edges slip.", lambda w: not w.among.chances),
    F("has lemmas", "With a dictionary, an inflected form would have been noticed.",
      lambda w: w.among.corpus.dictionary.has_lemmas),
    F("has rules", "With the language's endings, an inflected form would have been noticed.",
      lambda w: w.among.corpus.inflection.has_rules),
    F("no endings", "The language's file says that its names do not inflect.",
      lambda w: w.among.corpus.dictionary.language.has_file
      and not w.among.corpus.inflection.has_rules),
    F("language inflects", "Few names keep one ending in all their mentions.",
      lambda w: 1 - w.among.corpus.sides[0].rate("", "stable")),
]  # fmt: skip
