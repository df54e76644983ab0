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
from exonym.languages.codes import language_name
from exonym.languages.language import Language
from exonym.languages.pair import LanguagePair

LONGEST_SENTENCE = 20_000  # the most that `mine` can be set to read
MOST_QUOTED = 10_000  # findings whose sentences are kept, for a page
_BATCH = 2000
_SAMPLE = 500
_MOST_COMPARED = 20  # of a name's spellings that start alike, so that the time stays linear
_NO_PROSE = re.compile(
    r"(?:\b[a-z]{3,9}://|\bwww\.|(?<![^\s(])/(?=[\w.-]+/))[!#-(*-~]+"
    r"|(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+|(?<=\]\()[^\s()]+(?=\))|\{[\w.$]+\}",
    re.ASCII,
)


class Quoted(NamedTuple):
    """A finding with its sentences, each cut in three around the name."""

    finding: dict[str, Any]
    pair: LanguagePair
    original: tuple[str, str, str]
    translation: tuple[str, str, str]


@dataclass
class Checker:
    """Each pair that is left out is counted in `dropped`, under its reason."""

    checked: int = 0
    mentions: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    findings: list[dict[str, Any]] = field(default_factory=list)
    quoted: list[Quoted] = field(default_factory=list)
    # By language and name: each rendering's count and first place.
    _renderings: dict[tuple[str, str], dict[str, dict[str, Any]]] = field(default_factory=dict)
    # The same renderings, under the letters that their forms start with.
    _roots: dict[tuple[str, str], dict[str, list[str]]] = field(default_factory=dict)
    _respelled: list[tuple[str, dict[str, Any]]] = field(default_factory=list)

    def check(self, glossary: Glossary, pairs: Iterable[Pair], file: str) -> None:
        stream = repaired(pairs, glossary.source, glossary.language, self.dropped)
        while batch := list(islice(stream, _BATCH)):
            self.checked += len(batch)
            sources = [prose(pair.source) for pair in batch]
            for pair, source, mentions in zip(
                batch, sources, glossary.mentions(sources), strict=True
            ):
                if mentions or glossary.forbidding:
                    checked = CheckedPair(glossary, source, prose(pair.target), mentions)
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

    def _note(self, glossary: Glossary, file: str, pair: Pair, verdict: Verdict) -> None:
        mention, kind, expected, start, end = verdict
        place, found = {"file": file, "line": pair.line}, pair.target[start:end]
        self.mentions += mention.end > 0
        if kind:
            finding = {"source": mention.name, "expected": expected, "found": found, "kind": kind}
            self.findings.append(place | finding)
            if len(self.quoted) < MOST_QUOTED:
                sides = _cut(pair.source, mention.start, mention.end), _cut(pair.target, start, end)
                languages = LanguagePair(glossary.source.code, glossary.language.code)
                self.quoted.append(Quoted(self.findings[-1], languages, *sides))
            if kind == "different":
                self._respelled.append((glossary.language.code, self.findings[-1]))
        if kind not in ("missing", "other name"):
            key = glossary.language.code, mention.name
            own, by_root = self._renderings.setdefault(key, {}), self._roots.setdefault(key, {})
            text = (
                expected
                if not kind
                else found
                if found in own
                else _first_form(glossary, found, by_root)
            )
            if text not in own:
                own[text] = {"text": text, "count": 0} | place
                root = "".join(map(glossary.forms.root, glossary.words(text)[:1]))
                by_root.setdefault(root, []).append(text)
            own[text]["count"] += 1


def repaired(
    pairs: Iterable[Pair], source_language: Language, language: Language, dropped: Counter[str]
) -> Iterator[Pair]:
    """Unlike mining, this keeps repeats, copies of the source and empty translations."""
    stream = iter(pairs)
    first = list(islice(stream, _SAMPLE))
    sides = [pair.source for pair in first], [pair.target for pair in first]
    tokenised = [
        looks_tokenised([unescape(text[:LONGEST_SENTENCE]).strip() for text in side])
        for side in sides
    ]
    original = Repairer(source_language, tokenised[0], keeps_variants=True)
    translation = Repairer(language, tokenised[1], keeps_variants=True)
    for pair in chain(first, stream):
        if max(len(pair.source), len(pair.target)) > LONGEST_SENTENCE:
            dropped["over-long"] += 1
            continue
        source, target = (
            original.repair(pair.source, set()),
            translation.repair(pair.target, set()),
        )
        if source:
            yield Pair(pair.line, source, target)
        elif target:
            dropped[f"no {language_name(source_language.code)}"] += 1


def prose(text: str) -> str:
    """No one translates a name in an address or a placeholder, so these are blanked out."""
    return _NO_PROSE.sub(lambda found: "#" * len(found[0]), text)


def _first_form(glossary: Glossary, found: str, by_root: dict[str, list[str]]) -> str:
    """The inflected forms of one spelling are one rendering."""
    text = Text(found, glossary.language)
    keys = (key for word in text.words[:1] for key in glossary.forms.bare(word))
    roots = (key[:size] for key in keys for size in range(len(key), -1, -1))
    earlier = (form for root in roots for form in by_root.get(root, [])[:_MOST_COMPARED])
    return next((form for form in earlier if any(glossary.matches(form, text))), found)


def _cut(text: str, start: int, end: int) -> tuple[str, str, str]:
    return text[:start], text[start:end], text[end:]
