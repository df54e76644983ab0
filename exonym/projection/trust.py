"""Features that all of a name's spans share: is its pair a translation, and which signals work?"""

from collections import Counter
from statistics import fmean

import numpy as np

from exonym.corpus.bitext import is_person
from exonym.projection.signals import Signals
from exonym.scoring.features import Feature
from exonym.tagging.english import is_ordinary
from exonym.text.arrays import Floats

_NEIGHBOURS = 3  # pairs on each side; misaligned lines come in ranges


def _neighbours_parallel(s: Signals) -> Floats:
    total = s.evidence.total()[0]
    sums = np.convolve(total, np.ones(2 * _NEIGHBOURS + 1))[_NEIGHBOURS:-_NEIGHBOURS]
    return np.asarray(np.tanh(((sums - total) / (2 * _NEIGHBOURS))[s.grid.name_pairs] / 4))


def _spare_capitals(s: Signals) -> float:
    with_capitals = sum(text[1:] != text[1:].lower() for text in s.grid.atoms.texts)
    return max(with_capitals - len(set(s.grid.name_pairs.tolist())), 0) / len(s.grid.bitext)


def _ordinary_share(s: Signals) -> list[float]:
    return [fmean(map(is_ordinary, text.split())) for text in s.grid.names.texts]


def _has_other_mentions(s: Signals) -> list[float]:
    counts = Counter(s.grid.names.texts)
    return [1 - 1 / counts[text] for text in s.grid.names.texts]


F = Feature[Signals]
TRUST_FEATURES = [
    F("lengths agree", "Translations have like lengths.",
      lambda s: s.evidence.lengths[0][s.grid.name_pairs] / 3),
    F("numbers agree", "Translations share their numbers.",
      lambda s: s.evidence.numbers[0][s.grid.name_pairs] / 3),
    F("words agree", "Translations hold words that are linked elsewhere.",
      lambda s: s.evidence.words[0][s.grid.name_pairs] / 3),
    F("meanings agree", "Translations have like vectors.",
      lambda s: s.evidence.meaning[s.grid.name_pairs] / 3),
    F("neighbours parallel", "A pair is often misaligned if its neighbours are.",
      _neighbours_parallel),
    F("pair has a likeness", "`meanings agree` is zero for a pair that was not encoded.",
      lambda s: 0 if s.likeness is None else ~np.isnan(s.likeness)[s.grid.name_pairs]),
    F("name length", "Long names are translated more freely.",
      lambda s: np.log(s.grid.names.end - s.grid.names.start).clip(max=1.6)),
    F("acronym", "An acronym is spelled out or replaced, not sounded.",
      lambda s: [text.isupper() for text in s.grid.names.texts]),
    F("person", "People's names are sounded, not translated.",
      lambda s: list(map(is_person, s.grid.names.labels))),
    F("ordinary words", "A name made of ordinary words is translated, not sounded.",
      _ordinary_share),
    F("other mentions", "Only a name that recurs can be compared across its sentences.",
      _has_other_mentions),
    F("has lexical", "Lexical scores of zero say nothing if that signal is off.",
      lambda s: "lexical" in s.links),
    F("has semantic", "Semantic scores of zero say nothing if the pair was not encoded.",
      lambda s: s.is_encoded),
    F("has phonetic", "Phonetic scores of zero say nothing if that signal is off.",
      lambda s: "phonetic" in s.links),
    F("trust in words", "A small corpus has few known words.",
      lambda s: s.evidence.word_trust / 4),
    F("trust in meanings", "The encoder does not know every language.",
      lambda s: s.is_encoded * s.evidence.meaning_trust / 5),
    F("phonetic and semantic agree", "Signals that agree in this shard are working.",
      lambda s: s.is_encoded * s.agreement("phonetic", "mutual")),
    F("phonetic and lexical agree", "Signals that agree in this shard are working.",
      lambda s: s.agreement("phonetic", "source link")),
    F("spare capitals", "Where all nouns have capitals, they say little.", _spare_capitals),
]  # fmt: skip
