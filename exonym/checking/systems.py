"""How many of a reference's names an MT system renders, by the matching of `check`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from exonym.checking.corpora import prose, repaired
from exonym.checking.glossary import Glossary
from exonym.checking.originals import Mention
from exonym.checking.pairs import CheckedPair, Verdict
from exonym.corpus.bitext import is_person
from exonym.corpus.sources import Pair
from exonym.evaluation.lexicon import BANDS, band_of
from exonym.languages.language import Language
from exonym.lexicon.entries import Entry
from exonym.store.keys import key_of

# The reference itself vouches for a target, so a row may be less sure than a glossary's.
_LEAST_SCORE = 0.1
_LEAST_SYNONYM = 2  # mentions
_RESAMPLES, _PERCENTILES = 1000, (2.5, 97.5)
_MOST_MISSED = 10


class Wanted(NamedTuple):
    """A name of one line, and the ways in which the reference renders it there."""

    line: int
    name: str
    type: str
    targets: list[str]


class ReferenceNames:
    """The names that a source and its reference share. `entries` were mined from those two."""

    def __init__(
        self,
        entries: Iterable[Entry],
        sources: Sequence[str],
        references: Sequence[str],
        languages: tuple[Language, Language],
    ) -> None:
        self._sources, self._languages = sources, languages
        rows = [entry for entry in entries if entry["kept"] or entry["score"] >= _LEAST_SCORE]
        types: dict[tuple[str, str], str] = {}
        for row in rows:
            for text in _texts(row):
                types.setdefault((row["source"], text), row["type"])
        mined = Glossary(types, languages[1], languages[0])
        self._synonyms = Glossary(_synonyms(rows), languages[1], languages[0])
        pairs = list(self._pairs(references))
        self._lines: dict[int, tuple[list[Mention], list[Wanted]]] = {}
        for pair, mentions in zip(pairs, mined.mentions([p.source for p in pairs]), strict=True):
            found = [
                Wanted(pair.line, name, types[name, text], [text, pair.target[start:end]])
                for (name, _, _), _, text, start, end in _passing(mined, pair, mentions)
            ]
            # The reference is judged as a system is, so that it scores 1.
            if wanted := self._rendered(pair, mentions, found):
                self._lines[pair.line] = mentions, wanted
        self.wanted = [own for _, wanted in self._lines.values() for own in wanted]

    def key(self) -> str:
        """A hash of the names that count, and of the targets that pass for them."""
        synonyms = {own.name: self._synonyms.targets.get(own.name, []) for own in self.wanted}
        passing = {name: sorted(targets) for name, targets in synonyms.items()}
        return key_of([list(map(list, self.wanted)), passing])

    def judge(self, translations: Sequence[str]) -> list[bool]:
        """Whether each of `wanted` is rendered."""
        pairs = (pair for pair in self._pairs(translations) if pair.line in self._lines)
        rendered = {
            (own.line, own.name)
            for pair in pairs
            for own in self._rendered(pair, *self._lines[pair.line])
        }
        return [(own.line, own.name) in rendered for own in self.wanted]

    def _pairs(self, translations: Sequence[str]) -> Iterator[Pair]:
        pairs = map(Pair, range(len(translations)), self._sources, translations)
        for pair in repaired(pairs, *self._languages, Counter()):
            yield Pair(pair.line, prose(pair.source), prose(pair.target))

    def _rendered(
        self, pair: Pair, mentions: Sequence[Mention], wanted: Sequence[Wanted]
    ) -> list[Wanted]:
        also = {own.name: own.targets for own in wanted}
        passing = _passing(self._synonyms, pair, mentions, also)
        names = {verdict.mention.name for verdict in passing}
        return [own for own in wanted if own.name in names]


def _synonyms(rows: Sequence[Entry]) -> Iterator[tuple[str, str]]:
    """What the reference says in other lines for a name, or for an alias such as its acronym.

    A surname does not stand for a full name, nor one sense of a name for another.
    """
    names = defaultdict(set)
    for row in rows:
        if row["concept"] and not is_person(row["type"]):
            names[row["concept"]].add(row["source"])
    for row in rows:
        if row["kept"] and row["count"] >= _LEAST_SYNONYM and not row["sense"]:
            aliases = sorted({row["source"], *names.get(row["concept"], ())})
            yield from ((name, row["target"]) for name in aliases)


def _texts(row: Entry) -> list[str]:
    """A dictionary form that was worked out may be wrong, so the commonest form counts too."""
    return [row["target"], *(variant["text"] for variant in row["variants"][:1])]


def _passing(
    glossary: Glossary,
    pair: Pair,
    mentions: Sequence[Mention],
    also: dict[str, list[str]] | None = None,
) -> Iterator[Verdict]:
    verdicts = CheckedPair(glossary, pair.source, pair.target, mentions, also).verdicts()
    return (verdict for verdict in verdicts if verdict.kind is None)


def system_figures(wanted: Sequence[Wanted], is_right: Sequence[bool]) -> dict[str, Any]:
    counts = Counter(own.name for own in wanted)
    missed = list(compress(wanted, (not right for right in is_right)))
    expected = {own.name: own.targets[0] for own in reversed(missed)}
    types, bands = [own.type for own in wanted], [band_of(counts[own.name]) for own in wanted]
    return {
        "accuracy": round(sum(is_right) / len(wanted), 4),
        "interval": bootstrap_interval([own.line for own in wanted], is_right),
        "by_type": _by_group(sorted(set(types)), types, is_right),
        "by_frequency": _by_group([band for band in BANDS if band in bands], bands, is_right),
        "missed": [
            {"source": name, "expected": expected[name], "missed": times, "names": counts[name]}
            for name, times in Counter(own.name for own in missed).most_common(_MOST_MISSED)
        ],
    }


def bootstrap_interval(lines: Sequence[int], is_right: Sequence[bool]) -> list[float]:
    """Whole lines are drawn, as a line's names fail together. Each system gets the same draws."""
    places = np.unique(lines, return_inverse=True)[1]
    names, right = np.bincount(places), np.bincount(places, np.array(is_right, float))
    random = np.random.default_rng(0)
    draws = (random.integers(len(names), size=len(names)) for _ in range(_RESAMPLES))
    shares = [right[drawn].sum() / names[drawn].sum() for drawn in draws]
    return [round(float(edge), 4) for edge in np.percentile(shares, _PERCENTILES)]


def _by_group(
    order: Sequence[str], groups: Sequence[str], is_right: Sequence[bool]
) -> dict[str, dict[str, float]]:
    names, right = Counter(groups), Counter(compress(groups, is_right))
    return {g: {"names": names[g], "accuracy": round(right[g] / names[g], 4)} for g in order}
