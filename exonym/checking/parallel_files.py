"""Whether a file holds what the user took it for: a source's translation, sentence by sentence."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from exonym.corpus.bitext import Bitext
from exonym.corpus.columns import source_first
from exonym.corpus.formats.conll import Sentence
from exonym.errors import InputError
from exonym.languages.codes import language_name
from exonym.languages.identification import language_in, letters_of
from exonym.languages.language import Language
from exonym.languages.pair import ENGLISH
from exonym.projection.labels import side_of
from exonym.projection.parallel import SHIFTS, MisalignedRange, out_of_step, weigh_pairs
from exonym.text.arrays import Floats

_SAMPLE = 200
_MOST_RANGES = 3
_COMPARED = 1000  # characters of a line
_LEAST_DEVIATION, _EVEN_ODDS, _MOST_EVIDENCE = 0.02, 1.0, 3


class TextFile(NamedTuple):
    name: str  # as messages show it
    sentences: Sequence[str]  # "" for a blank line


def refuse_swapped(source: TextFile, translation: TextFile, source_language: str) -> None:
    own, other = source.sentences[:_SAMPLE], translation.sentences[:_SAMPLE]
    is_likely = source_first(source_language, own, other) is False
    if is_likely and language_in(other) == source_language.partition("-")[0]:
        raise InputError(
            f"The {language_name(source_language)} is in {translation.name}, not in "
            f"{source.name}; give the source first."
        )


def tagging_warnings(source: TextFile, source_language: str) -> Iterator[str]:
    if source_language == ENGLISH and all(text == text.lower() for text in source.sentences):
        yield f"{source.name} has no capitals, by which the tagger finds names."


def blank_line_warnings(file: TextFile, other: TextFile) -> Iterator[str]:
    pairs = enumerate(zip(file.sentences, other.sentences, strict=True), 1)
    if blank := [number for number, (own, facing) in pairs if facing and not own]:
        yield (
            f"Blank lines in {file.name} where {other.name} has text: {len(blank):,}, "
            f"first at line {blank[0]:,}."
        )


def script_warnings(file: TextFile, language: Language) -> Iterator[str]:
    script, texts = letters_of(language), list(filter(None, file.sentences))
    if 2 * sum(bool(script.search(text)) for text in texts) < len(texts):
        yield (
            f"{file.name} is not in the usual script of {language_name(language.code)}; "
            "check the file, and --lang."
        )


def step_warnings(
    file: TextFile, other: TextFile, ranges: Sequence[MisalignedRange]
) -> Iterator[str]:
    for first, last, shift in ranges[:_MOST_RANGES]:
        cause = "a line may be lost or added" if shift else "they do not seem to say the same"
        yield (
            f"Sentences {first + 1:,}-{last + 1:,} of {file.name} look out of step with "
            f"{other.name}; {cause}."
        )


def misaligned(file: TextFile, other: TextFile, in_one_language: bool) -> list[MisalignedRange]:
    """With no model: by lengths and numbers and, in one language, by letters too."""
    pairs = enumerate(zip(other.sentences, file.sentences, strict=True))
    if not (filled := [(place, *pair) for place, pair in pairs if all(pair)]):
        return []
    places, left, right = zip(*filled, strict=True)
    bitext = Bitext(*(side_of(Sentence([text]) for text in side) for side in (left, right)))
    evidence = weigh_pairs(bitext, None, None)
    if in_one_language:
        evidence.words = _likeness_ratios(left, right)
    ranges = out_of_step(evidence)
    return [MisalignedRange(places[first], places[last], shift) for first, last, shift in ranges]


def _likeness_ratios(left: Sequence[str], right: Sequence[str]) -> Floats:
    """Log likelihood ratios for each of `SHIFTS`, from standard scores against the neighbours."""
    ours, theirs = ([text[:_COMPARED].lower() for text in side] for side in (left, right))
    shifted = (theirs[shift:] + theirs[:shift] for shift in SHIFTS)
    scores = np.array([list(map(Indel.normalized_similarity, ours, own)) for own in shifted])
    # The median and its deviation are those of stray lines, whichever shift is right.
    surplus = scores - np.median(scores)
    standard = surplus / (np.median(abs(surplus)) + _LEAST_DEVIATION)
    ratios: Floats = (standard - _EVEN_ODDS).clip(-_MOST_EVIDENCE, _MOST_EVIDENCE)
    return ratios
