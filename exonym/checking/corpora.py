"""Checking a corpus: its findings, and the names that it renders in more than one way."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from exonym.checking.glossary import Glossary
from exonym.checking.pairs import CheckedPair, Verdict
from exonym.checking.words import Text
from exonym.corpus.cleaning import normalise
from exonym.corpus.detokenise import detokenise, looks_tokenised, unescape
from exonym.corpus.sources import Pair

LONGEST_SENTENCE = 20_000  # the most that `mine` can be set to read
_BATCH = 2000
_SAMPLE = 500


@dataclass
class Checker:
    """Each pair that is left out is counted in `dropped`, under its reason."""

    checked: int = 0
    mentions: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    findings: list[dict[str, Any]] = field(default_factory=list)
    # By language and English name: each rendering's count and first place.
    _renderings: dict[tuple[str, str], dict[str, dict[str, Any]]] = field(default_factory=dict)

    def check(self, glossary: Glossary, pairs: Iterable[Pair], file: str) -> None:
        stream = self._cleaned(pairs)
        while batch := list(islice(stream, _BATCH)):
            self.checked += len(batch)
            found = glossary.mentions([pair.source for pair in batch])
            for pair, mentions in zip(batch, found, strict=True):
                self.mentions += len(mentions)
                if mentions:
                    checked = CheckedPair(glossary, pair.source, pair.target, mentions)
                    for verdict in checked.verdicts():
                        self._note(glossary, file, pair, verdict)

    def inconsistent(self) -> list[dict[str, Any]]:
        return [
            {
                "language": language,
                "source": name,
                "renderings": sorted(own.values(), key=lambda rendering: -rendering["count"]),
            }
            for (language, name), own in sorted(self._renderings.items())
            if len(own) > 1
        ]

    def _cleaned(self, pairs: Iterable[Pair]) -> Iterator[Pair]:
        """Unlike mining, this keeps repeats, copies of the English and empty translations."""
        stream = iter(pairs)
        first = list(islice(stream, _SAMPLE))
        sides = [pair.source for pair in first], [pair.target for pair in first]
        tokenised = [
            looks_tokenised([unescape(text[:LONGEST_SENTENCE]).strip() for text in side])
            for side in sides
        ]
        for pair in chain(first, stream):
            if max(len(pair.source), len(pair.target)) > LONGEST_SENTENCE:
                self.dropped["over-long"] += 1
                continue
            source, target = normalise(unescape(pair.source)), normalise(unescape(pair.target))
            if source:
                source = detokenise(source) if tokenised[0] else source
                yield Pair(pair.line, source, detokenise(target) if tokenised[1] else target)
            else:
                self.dropped["empty"] += 1

    def _note(self, glossary: Glossary, file: str, pair: Pair, verdict: Verdict) -> None:
        mention, kind, expected, start, end = verdict
        place, found = {"file": file, "line": pair.line}, pair.target[start:end]
        if kind:
            self.findings.append(
                place
                | {"source": mention.name, "expected": expected, "found": found, "kind": kind}
                | {
                    "language": glossary.language,
                    "english": _marked(pair.source, mention.start, mention.end),
                    "translation": _marked(pair.target, start, end),
                }
            )
        if kind not in ("missing", "other name"):
            own = self._renderings.setdefault((glossary.language, mention.name), {})
            text = _first_form(glossary, found, own) if kind else expected
            own.setdefault(text, {"text": text, "count": 0} | place)["count"] += 1


def _first_form(glossary: Glossary, found: str, earlier: dict[str, dict[str, Any]]) -> str:
    """The inflected forms of one spelling are one rendering."""
    text = Text(found)
    return next((form for form in earlier if any(glossary.matches(form, text))), found)


def _marked(text: str, start: int, end: int) -> list[str]:
    return [text[:start], text[start:end], text[end:]]
