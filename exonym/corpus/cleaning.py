"""Normalising text, and dropping the pairs that cannot be mined."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from rapidfuzz.distance import Indel

from exonym.corpus.readers import Pair

# Joiners (U+200C, U+200D) stay: Persian and Sinhala spell words with them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff]"
)
_NEAR_COPY = 0.9


def normalise(text: str) -> str:
    """NFC, with no invisible marks, and single spaces for all white space."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def clean_pairs(
    pairs: Iterable[Pair], max_characters: int, dropped: Counter[str]
) -> Iterator[Pair]:
    """Normalised pairs. Each one left out is counted in `dropped` under its reason."""
    for pair in pairs:
        source, target = normalise(pair.source), normalise(pair.target)
        if not source or not target:
            dropped["empty"] += 1
        elif max(len(source), len(target)) > max_characters:
            dropped["over-long"] += 1
        elif Indel.normalized_similarity(source.lower(), target.lower(), score_cutoff=_NEAR_COPY):
            dropped["untranslated"] += 1
        else:
            yield Pair(pair.line, source, target)
