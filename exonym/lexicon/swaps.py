"""Signs that a row's target belongs to another name, as when two pages of a template are paired."""

import math

from rapidfuzz.distance import Indel

from exonym.lexicon.rows import RowEvidence, words_of
from exonym.text.case import fold_case
from exonym.text.romanise import romanise

UNLIKE = 0.45  # two words with less in common are no spellings of one
_SAME = 0.9
_EXONYM_LEAD = 0.3  # in Zipf: its own language writes an exonym over twice as often as English
_DISTINCT_LETTERS = 5  # a shorter word is in many languages by chance


def other_owner(row: RowEvidence) -> float:
    """How much more the corpus uses this target for a name that is spelled more like it."""
    forms = {fold_case(row.target), *(fold_case(mention.spelled) for mention in row.mentions)}
    english, target = set(words_of(fold_case(row.source))), romanise(row.target)
    weights = (
        weight
        for form in forms
        for name, weight in row.owners.get(form, {}).items()
        if english.isdisjoint(words_of(fold_case(name)))
        and Indel.normalized_similarity(romanise(name), target) > max(row.likeness, UNLIKE)
    )
    weight = max(weights, default=0)
    return weight / (weight + len(row.draft.mentions))


def nearer_name(row: RowEvidence) -> float:
    """By how much another name that English knows is spelled more like a word of the target."""
    if row.source.isupper() or not any(_unmatched_names(row, _SAME)):
        return 0
    leads = (
        row.source_language.nearest_name(romanise(word)) - likeness
        for word, likeness in zip(row.words, row.target_likeness, strict=True)
        if likeness < _SAME and not is_common(row, word)
    )
    return max(0, *leads, 0)


def name_known_in_english(row: RowEvidence) -> float:
    """How common in English a word of the target is, though this name has nothing like it."""
    known = row.source_language
    words = zip(row.words, row.target_likeness, strict=True)
    unlike = (word for word, like in words if like < UNLIKE and not known.is_ordinary(word))
    return max(map(known.frequency, unlike), default=0) / 3


def foreignness(row: RowEvidence) -> float:
    words = _unlike_words(row) if row.dictionary.has_frequencies else []
    leads = (row.source_language.frequency(w) - row.dictionary.frequency(w) + 3 for w in words)
    return max(leads, default=0) / 3


def copy_lead(row: RowEvidence) -> float:
    if not (words := _unlike_words(row)) or all(map(row.source_language.is_ordinary, row.english)):
        return 0
    copy = min(row.dictionary.frequency(fold_case(word)) for word in row.english)
    return max(copy - min(map(row.dictionary.frequency, words)) + 2, 0) / 2 * bool(copy)


def has_unmatched_name(row: RowEvidence) -> bool:
    return any(_unmatched_names(row, UNLIKE))


def unmatched_fame(row: RowEvidence) -> float:
    """Only well-known places have exonyms."""
    rarest = min(
        map(row.source_language.frequency, _unmatched_names(row, UNLIKE)), default=math.nan
    )
    return 0 if math.isnan(rarest) else max(rarest, 2) - 4


def has_foreign_name(row: RowEvidence) -> bool:
    """Whether a name unlike the English stands in its place, and is no exonym by its frequency."""
    if row.source.isupper() or not (row.dictionary.has_frequencies and has_unmatched_name(row)):
        return False
    return any(
        row.source_language.frequency(word) > max(row.dictionary.frequency(word) - _EXONYM_LEAD, 0)
        for word in _unlike_words(row)
        if word.isalpha()
        and len(word) >= _DISTINCT_LETTERS
        and not row.source_language.is_ordinary(word)
    )


def is_common(row: RowEvidence, word: str) -> bool:
    lemmas = row.dictionary.lemmas(word)
    return bool(lemmas.common and not lemmas.proper)


def _unlike_words(row: RowEvidence) -> list[str]:
    words = zip(row.words, row.target_likeness, strict=True)
    return [word for word, like in words if like < UNLIKE and not is_common(row, word)]


def _unmatched_names(row: RowEvidence, least: float) -> list[str]:
    """The English words that cannot be translated, and that no word of the target is like."""
    known, words = row.source_language, zip(row.english, row.english_likeness, strict=True)
    return [
        w for w, like in words if like < least and (known.is_proper(w) or not known.is_ordinary(w))
    ]
