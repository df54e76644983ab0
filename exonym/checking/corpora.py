"""Checking a corpus: its findings, and the names that it renders in more than one way."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, NamedTuple

from exonym.checking.glossary import Glossary
from exonym.checking.pairs import CheckedPair, Verdict
from exonym.checking.words import Text
from exonym.corpus.detokenise import looks_tokenised, unescape
from exonym.corpus.repairs import Repairer
from exonym.corpus.sources import Pair
from exonym.languages.language import Language, load_language
from exonym.languages.pair import ENGLISH

LONGEST_SENTENCE = 20_000  # the most that `mine` can be set to read
MOST_QUOTED = 10_000  # findings whose sentences are kept, for a page
_BATCH = 2000
_SAMPLE = 500
_NO_PROSE = re.compile(
    r"(?:\b[a-z]{3,9}://|\bwww\.|(?<![^\s(])/(?=[\w.-]+/))[!#-(*-~]+"
    r"|(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+|(?<=\]\()[^\s()]+(?=\))|\{[\w.$]+\}",
    re.ASCII,
)


class Quoted(NamedTuple):
    """A finding with its sentences, each cut in three around the name."""

    finding: dict[str, Any]
    language: str
    english: tuple[str, str, str]
    translation: tuple[str, str, str]


@dataclass
class Checker:
    """Each pair that is left out is counted in `dropped`, under its reason."""

    checked: int = 0
    mentions: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    findings: list[dict[str, Any]] = field(default_factory=list)
    quoted: list[Quoted] = field(default_factory=list)
    # By language and English name: each rendering's count and first place.
    _renderings: dict[tuple[str, str], dict[str, dict[str, Any]]] = field(default_factory=dict)
    _respelled: list[tuple[str, dict[str, Any]]] = field(default_factory=list)

    def check(self, glossary: Glossary, pairs: Iterable[Pair], file: str) -> None:
        stream = self._cleaned(pairs, glossary.language)
        while batch := list(islice(stream, _BATCH)):
            self.checked += len(batch)
            english = [_prose(pair.source) for pair in batch]
            for pair, source, mentions in zip(
                batch, english, glossary.mentions(english), strict=True
            ):
                if mentions:
                    checked = CheckedPair(glossary, source, _prose(pair.target), mentions)
                    for verdict in checked.verdicts():
                        self._note(glossary, file, pair, verdict)
        for language, finding in self._respelled:
            if len(self._renderings[language, finding["source"]]) > 1:
                finding["kind"] = "inconsistent"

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

    def _cleaned(self, pairs: Iterable[Pair], language: Language) -> Iterator[Pair]:
        """Unlike mining, this keeps repeats, copies of the English and empty translations."""
        stream = iter(pairs)
        first = list(islice(stream, _SAMPLE))
        sides = [pair.source for pair in first], [pair.target for pair in first]
        tokenised = [
            looks_tokenised([unescape(text[:LONGEST_SENTENCE]).strip() for text in side])
            for side in sides
        ]
        english = Repairer(load_language(ENGLISH), tokenised[0], keeps_variants=True)
        translation = Repairer(language, tokenised[1], keeps_variants=True)
        for pair in chain(first, stream):
            if max(len(pair.source), len(pair.target)) > LONGEST_SENTENCE:
                self.dropped["over-long"] += 1
                continue
            source, target = (
                english.repair(pair.source, set()),
                translation.repair(pair.target, set()),
            )
            if source:
                yield Pair(pair.line, source, target)
            elif target:
                self.dropped["no English"] += 1

    def _note(self, glossary: Glossary, file: str, pair: Pair, verdict: Verdict) -> None:
        mention, kind, expected, start, end = verdict
        place, found = {"file": file, "line": pair.line}, pair.target[start:end]
        self.mentions += 1
        if kind:
            finding = {"source": mention.name, "expected": expected, "found": found, "kind": kind}
            self.findings.append(place | finding)
            if len(self.quoted) < MOST_QUOTED:
                sides = _cut(pair.source, mention.start, mention.end), _cut(pair.target, start, end)
                self.quoted.append(Quoted(self.findings[-1], glossary.language.code, *sides))
            if kind == "different":
                self._respelled.append((glossary.language.code, self.findings[-1]))
        if kind not in ("missing", "other name"):
            own = self._renderings.setdefault((glossary.language.code, mention.name), {})
            text = _first_form(glossary, found, own) if kind else expected
            own.setdefault(text, {"text": text, "count": 0} | place)["count"] += 1


def _prose(text: str) -> str:
    """No one translates a name in an address or a placeholder, so these are blanked out."""
    return _NO_PROSE.sub(lambda found: "#" * len(found[0]), text)


def _first_form(glossary: Glossary, found: str, earlier: dict[str, dict[str, Any]]) -> str:
    """The inflected forms of one spelling are one rendering."""
    if found in earlier:
        return found
    text = Text(found, glossary.language)
    return next((form for form in earlier if any(glossary.matches(form, text))), found)


def _cut(text: str, start: int, end: int) -> tuple[str, str, str]:
    return text[:start], text[start:end], text[end:]
