"""Repairing sentence pairs, and dropping those that cannot be mined."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from rapidfuzz.distance import Indel

from exonym.corpus.detokenise import looks_tokenised, unescape
from exonym.corpus.repairs import Repairer
from exonym.corpus.repairs import normalise as normalise
from exonym.corpus.sources import Corpus, Pair
from exonym.corpus.titles import is_sentence, is_title
from exonym.languages.conversion import converter_of
from exonym.languages.identification import Identifier
from exonym.languages.language import Language

_NEAR_COPY = 0.9
_SAMPLE = 500
_SHRINKAGE = 8  # cleaning makes no sentence this much shorter


def unscored_warnings(corpora: Iterable[Corpus], min_score: float | None) -> Iterator[str]:
    for corpus in corpora:
        if min_score is not None and not corpus.fields[2:]:
            yield f"{corpus.name} has no column of scores, so --min-score drops nothing from it."


class _Repaired(NamedTuple):
    line: int
    source: str
    target: str
    faults: set[str]


@dataclass
class Cleaner:
    """For one corpus. `dropped` counts pairs by reason, and `repaired` kept pairs by fault."""

    source: Language
    target: Language
    max_characters: int
    min_score: float | None = None
    dropped: Counter[str] = field(default_factory=Counter)
    max_pairs: int | None = None  # repeats do not count towards it
    repaired: Counter[str] = field(default_factory=Counter)
    was_tokenised: bool = False
    has_stopped: bool = False  # at `max_pairs`, with pairs left

    def clean(self, pairs: Iterable[Pair]) -> Iterator[Pair]:
        stream = self._repair(filter(self._is_worth_reading, pairs))
        first = list(islice(stream, _SAMPLE))
        sentences = [pair for pair in first if is_sentence(pair.source) and not _is_copy(pair)]
        source_identifier = Identifier(self.source, [pair.source for pair in sentences])
        target_identifier = Identifier(self.target, [pair.target for pair in sentences])
        converter = converter_of(self.target)
        seen: set[int] = set()
        for pair in chain(first, stream):
            if len(seen) == self.max_pairs:
                self.has_stopped = True
                return
            line, source, target, faults = pair
            reason = self._reason_to_drop(pair)
            if not reason and is_sentence(source):
                reason = target_identifier.fault(target) or source_identifier.fault(source)
            if not reason and converter.is_in_second_script(target):
                target = converter.from_second_script(target, source)
                faults |= {"second script"} if target != pair.target else set()
            if not reason and self.max_pairs is not None:
                reason = "duplicate" if (key := hash((source, target))) in seen else None
                seen.add(key)
            if reason:
                self.dropped[reason] += 1
                continue
            for fault in sorted(faults):
                self.repaired[fault] += 1
            yield Pair(line, source, target)

    def _repair(self, pairs: Iterator[Pair]) -> Iterator[_Repaired]:
        first = list(islice(pairs, _SAMPLE))
        sides = [pair.source for pair in first], [pair.target for pair in first]
        tokenised = [looks_tokenised([unescape(t).strip() for t in side]) for side in sides]
        self.was_tokenised = any(tokenised)
        source, target = map(Repairer, (self.source, self.target), tokenised)
        for pair in chain(first, pairs):
            faults: set[str] = set()
            texts = source.repair(pair.source, faults), target.repair(pair.target, faults)
            yield _Repaired(pair.line, *texts, faults)

    def _reason_to_drop(self, pair: _Repaired) -> str | None:
        if not pair.source or not pair.target:
            return "empty"
        if max(len(pair.source), len(pair.target)) > self.max_characters:
            return "over-long"
        if _is_copy(pair) and not is_title(pair.source, self.source):
            return "untranslated"
        return None

    def _is_worth_reading(self, pair: Pair) -> bool:
        score, least = pair.score, self.min_score
        if score is not None and least is not None and not score >= least:
            self.dropped["no score" if math.isnan(score) else "low score"] += 1
        elif max(len(pair.source), len(pair.target)) > _SHRINKAGE * self.max_characters:
            self.dropped["over-long"] += 1
        else:
            return True
        return False


def _is_copy(pair: _Repaired) -> bool:
    sides = pair.source.lower(), pair.target.lower()
    return bool(Indel.normalized_similarity(*sides, score_cutoff=_NEAR_COPY))
