"""Normalising text, and dropping the pairs that cannot be mined."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from rapidfuzz.distance import Indel

from exonym.corpus.detokenise import detokenise, looks_tokenised, unescape
from exonym.corpus.sources import Corpus, Pair

# Joiners (U+200C, U+200D) stay: Persian and Sinhala spell words with them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff]"
)
_NEAR_COPY = 0.9
_SAMPLE = 500
_SHRINKAGE = 8  # cleaning makes no sentence this much shorter


def normalise(text: str) -> str:
    """NFC, with no invisible marks, and single spaces for all white space."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def unscored_warnings(corpora: Iterable[Corpus], min_score: float | None) -> Iterator[str]:
    for corpus in corpora:
        if min_score is not None and not corpus.fields[2:]:
            yield f"{corpus.name} has no column of scores, so --min-score drops nothing from it."


@dataclass
class Cleaner:
    """Each pair that is left out is counted in `dropped`, under its reason."""

    max_characters: int
    min_score: float | None = None
    dropped: Counter[str] = field(default_factory=Counter)
    max_pairs: int | None = None  # repeats do not count towards it
    was_tokenised: bool = False

    def clean(self, pairs: Iterable[Pair]) -> Iterator[Pair]:
        seen: set[int] = set()
        raw = iter(pairs)
        stream = filter(self._is_worth_reading, raw)
        first = list(islice(stream, _SAMPLE))
        sides = [pair.source for pair in first], [pair.target for pair in first]
        tokenised = [looks_tokenised([unescape(t).strip() for t in side]) for side in sides]
        self.was_tokenised = any(tokenised)
        sampled = iter(first)
        for pair in chain(sampled, stream):
            source, target = normalise(unescape(pair.source)), normalise(unescape(pair.target))
            source = detokenise(source) if tokenised[0] else source
            target = detokenise(target) if tokenised[1] else target
            if not source or not target:
                self.dropped["empty"] += 1
            elif max(len(source), len(target)) > self.max_characters:
                self.dropped["over-long"] += 1
            elif Indel.normalized_similarity(
                source.lower(), target.lower(), score_cutoff=_NEAR_COPY
            ):
                self.dropped["untranslated"] += 1
            elif self.max_pairs is None:
                yield Pair(pair.line, source, target)
            elif (key := hash((source, target))) in seen:
                self.dropped["duplicate"] += 1
            else:
                seen.add(key)
                yield Pair(pair.line, source, target)
                if len(seen) == self.max_pairs:
                    self.dropped += Counter("past max-pairs" for _ in chain(sampled, raw))
                    return

    def _is_worth_reading(self, pair: Pair) -> bool:
        score, least = pair.score, self.min_score
        if score is not None and least is not None and not score >= least:
            self.dropped["no score" if math.isnan(score) else "low score"] += 1
        elif max(len(pair.source), len(pair.target)) > _SHRINKAGE * self.max_characters:
            self.dropped["over-long"] += 1
        else:
            return True
        return False
