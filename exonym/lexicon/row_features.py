"""What speaks for a row: its English as a name, its target as a translation, and its form."""

import math
from statistics import fmean

import regex

from exonym.lexicon.rows import RowEvidence, copied_neighbours, is_copy, logit, neighbours
from exonym.morphology.dictionaries import is_known
from exonym.scoring.features import Feature
from exonym.tagging import OTHER_TYPE
from exonym.tagging.source import Role
from exonym.text.case import fold_case
from exonym.text.romanise import romanise

_UNLIKE = 0.45  # two words with less in common are no spellings of one
_EXONYM_LEAD = 0.3  # in Zipf: its own language writes an exonym over twice as often as English
_DISTINCT_LETTERS = 5  # a shorter word is in many languages by chance


def _share(values: list[bool]) -> float:
    return fmean(values) if values else 0


def _ordinary(r: RowEvidence) -> float:
    known = r.source_language
    return fmean(known.is_ordinary(word) and not known.is_proper(word) for word in r.english)


def _is_common(r: RowEvidence, word: str) -> bool:
    lemmas = r.dictionary.lemmas(word)
    return bool(lemmas.common and not lemmas.proper)


def _has_capital_beside(text: str, start: int, end: int) -> bool:
    before, after = neighbours(text, start, end)
    return (before[:1].isupper() and start > len(before) + 1) or after[:1].isupper()


def _strange_name(r: RowEvidence) -> float:
    """A word that English knows as a name, though this name has nothing like it."""
    words = zip(r.words, r.target_likeness, strict=True)
    return (
        max(
            (
                r.source_language.frequency(word)
                for word, like in words
                if like < _UNLIKE and not r.source_language.is_ordinary(word)
            ),
            default=0,
        )
        / 3
    )


def _unlike_words(r: RowEvidence) -> list[str]:
    words = zip(r.words, r.target_likeness, strict=True)
    return [word for word, like in words if like < _UNLIKE and not _is_common(r, word)]


def _foreignness(r: RowEvidence) -> float:
    words = _unlike_words(r) if r.dictionary.has_frequencies else []
    return (
        max(
            (r.source_language.frequency(w) - r.dictionary.frequency(w) + 3 for w in words),
            default=0,
        )
        / 3
    )


def _copy_lead(r: RowEvidence) -> float:
    if not (words := _unlike_words(r)) or all(map(r.source_language.is_ordinary, r.english)):
        return 0
    copy = min(r.dictionary.frequency(fold_case(word)) for word in r.english)
    return max(copy - min(map(r.dictionary.frequency, words)) + 2, 0) / 2 * bool(copy)


def _unmatched_name(r: RowEvidence) -> bool:
    words = zip(r.english, r.english_likeness, strict=True)
    return any(like < _UNLIKE and not r.source_language.is_ordinary(word) for word, like in words)


def has_foreign_name(r: RowEvidence) -> bool:
    """Whether a name unlike the English stands in its place, and is no exonym by its frequency."""
    if r.source.isupper() or not (r.dictionary.has_frequencies and _unmatched_name(r)):
        return False
    return any(
        r.source_language.frequency(word) > max(r.dictionary.frequency(word) - _EXONYM_LEAD, 0)
        for word in _unlike_words(r)
        if word.isalpha()
        and len(word) >= _DISTINCT_LETTERS
        and not r.source_language.is_ordinary(word)
    )


def _length_ratio(r: RowEvidence) -> float:
    return math.log((len(romanise(r.target)) + 3) / (len(r.source) + 3))


def _is_within_rival(r: RowEvidence) -> bool:
    return any(
        count > r.distinct_contexts / 2 and fold_case(r.target)[:-1] in fold_case(other.target)
        for other, count in r.rivals
    )


F = Feature[RowEvidence]
_SHARED = [
    F("copy", "Names are often left as they are.", lambda r: r.is_copy),
    F("likeness", "Or are spelled much the same.", lambda r: r.likeness),
    F("sound", "Or sound the same.", lambda r: r.best(lambda m: m.phonetic)),
    F("ordinary English", "Ordinary words are translated, rightly or wrongly.", _ordinary),
    F("one word", "It has no edges to get wrong, and less to go on.",
      lambda r: len(r.english) == 1),
    F("words", "Long names go wrong in more ways.", lambda r: math.log(len(r.english))),
    F("person", "People's names are sounded.", lambda r: r.mean(lambda m: m.is_person)),
    F("acronym", "It is copied, replaced or spelled out.", lambda r: r.source.isupper()),
    F("witnesses", "A pair that recurs in other words is no accident.",
      lambda r: min(math.log1p(r.distinct_contexts), 3) / 2),
    F("name", "How surely the English was taken for a name.", lambda r: logit(r.name_chance) / 3),
    F("best span", "One sure pair of edges is enough.",
      lambda r: logit(r.best(lambda m: m.chance)) / 4),
    F("lost its capital", "The target is an ordinary word, or an adjective.",
      lambda r: r.target[0].islower() and not r.source[0].islower()),
    F("no case", "Then capitals say nothing.", lambda r: r.target.lower() == r.target.upper()),
    F("quoted", "That is a title, whole and uninflected.", lambda r: r.mean(lambda m: m.is_quoted)),
    F("ordinary target", "The dictionary has its words only in lower case.",
      lambda r: _share([_is_common(r, word) for word in r.new_words])),
    F("proper target", "Or has them as names.",
      lambda r: _share([bool(r.dictionary.lemmas(word).proper) for word in r.words])),
    F("in prose", "Lists and menus are translated by machine.",
      lambda r: r.mean(lambda m: m.source_text.rstrip("\"”’')")[-1:] in ".?!")),
]  # fmt: skip

NAME_FEATURES = [
    *_SHARED,
    F("copied capital beside", "And the translation keeps the two together.",
      lambda r: r.mean(lambda m: any(not w.islower() for w in copied_neighbours(m)))),
    F("never alone", "In every mention.",
      lambda r: all(any(not w.islower() for w in copied_neighbours(m)) for m in r.mentions)),
    F("copied line", "A line that is left in English says nothing of its words.",
      lambda r: r.mean(lambda m: any(w.islower() for w in copied_neighbours(m)))),
    F("short", "A few letters are a unit or a format.", lambda r: len(r.source) <= 4),
    F("other type", "Terms and nationalities get it too.",
      lambda r: r.mean(lambda m: m.kind == OTHER_TYPE)),
    F("proper noun", "The English dictionary has it as one.",
      lambda r: fmean(map(r.source_language.is_proper, r.english))),
    F("partly copied", "A heading has a name in it, and other words.",
      lambda r: 0 < len(r.new_words) < len(r.words)),
    F("mentions of the name", "Boilerplate recurs.",
      lambda r: min(math.log(len(r.draft.name_mentions)), 4) / 2),
]  # fmt: skip

PAIR_FEATURES = [
    *_SHARED,
    F("mean overlap", "The name is at these places.", lambda r: r.mean(lambda m: m.overlap_chance)),
    F("best overlap", "One sure place is enough.",
      lambda r: logit(r.best(lambda m: m.overlap_chance)) / 4),
    F("mean span", "The edges are sure throughout.", lambda r: r.mean(lambda m: m.chance)),
    F("share of targets", "The name has no better target.",
      lambda r: r.distinct_contexts / (r.distinct_contexts + sum(count for _, count in r.rivals))),
    F("share of mentions", "Most of the name's sentences hold this target.",
      lambda r: math.log(len(r.draft.mentions) / len(r.draft.name_mentions)) / 2),
    F("within a rival", "It is a fragment of another target.", _is_within_rival),
    F("rival is a copy", "Then this is a mistranslation.",
      lambda r: any(is_copy(other) and count > 0.5 for other, count in r.rivals)),
    F("cosine", "The encoder finds the two alike.",
      lambda r: r.best(lambda m: m.cosine)),
    F("encoded", "Otherwise that is zero.", lambda r: r.best(lambda m: m.cosine) > 0),
    F("recurs with the name", "Its other sentences hold these words.",
      lambda r: r.mean(lambda m: m.recurrence)),
    F("parallel", "The sentences are translations.", lambda r: r.best(lambda m: m.parallel)),
    F("strange name", "A different name stands in the slot.", _strange_name),
    F("foreign to the language", "An exonym is commoner in its own language than in English.",
      _foreignness),
    F("known as it is", "The language writes the English name more than this target.", _copy_lead),
    F("unmatched name", "A word that cannot be translated is missing.", _unmatched_name),
    F("least alike English word", "Each has its match.", lambda r: min(r.english_likeness)),
    F("numbers differ", "Another model, or another year.",
      lambda r: regex.findall(r"\d+", r.source) != regex.findall(r"\d+", r.target)),
    F("longer", "A translation is about as long as its name.", lambda r: max(_length_ratio(r), 0)),
    F("shorter", "A short one is a fragment.", lambda r: max(-_length_ratio(r), 0)),
    F("capital beside the target", "It may be cut short.",
      lambda r: r.mean(lambda m: _has_capital_beside(m.target_text, m.start, m.end))),
]  # fmt: skip

FORM_FEATURES = [
    *_SHARED,
    F("form", "The model of forms is sure.", lambda r: r.draft.form_chance),
    F("form odds", "Very sure.", lambda r: logit(r.draft.form_chance) / 4),
    F("inferred", "The corpus does not show it.", lambda r: r.draft.form == "inferred"),
    F("base not seen", "It looks inflected.", lambda r: r.draft.form == "base form not seen"),
    F("by agreement", "The rules for phrases could read it.", lambda r: r.draft.is_agreed),
    F("translated phrase", "Its words must agree.", lambda r: len(r.new_words) > 1),
    F("first is inflected", "The dictionary has another base for it.",
      lambda r: r.is_inflected(r.words[0]) and not r.draft.is_agreed),
    F("unknown word", "No list has it.",
      lambda r: r.dictionary.has_frequencies
      and _share([not is_known(r.dictionary, word) for word in r.new_words])),
    F("has lemmas", "Otherwise nothing could be checked.", lambda r: r.dictionary.has_lemmas),
    F("has a particle", "Its edge could be one.",
      lambda r: any(r.dictionary.language.inflection.bases(fold_case(r.target)))),
    F("oblique", "English governs it, and so will the translation.", lambda r: r.oblique_share),
    F("seen as a subject", "That is its base form.",
      lambda r: any(m.role == Role.SUBJECT and m.spelled == r.target for m in r.mentions)),
    F("language inflects", "Few names keep one ending in all their mentions.",
      lambda r: r.draft.inflects),
]  # fmt: skip
