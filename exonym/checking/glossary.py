"""A glossary, and where its names stand on each side of a sentence pair."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from exonym.checking.inflection import Inflection
from exonym.checking.words import WORDS_KEPT, Text, Word
from exonym.tagging.name_index import Name, find_mentions, index_table
from exonym.tagging.runs import Runs, english_side
from exonym.text.scripts import UNSPACED

_LONGEST_PARTICLE = 3  # de, von, al: a translation may leave these out
_WORDS_BETWEEN = 1  # a middle name, an article or an ending after an apostrophe


class Mention(NamedTuple):
    """An English name, by its characters."""

    name: str
    start: int
    end: int


class Match(NamedTuple):
    """A form of a glossary's target, by its words."""

    distance: int
    first: int
    last: int
    target: str

    @property
    def places(self) -> set[int]:
        return set(range(self.first, self.last))


class Glossary:
    def __init__(self, rows: Iterable[tuple[str, str]], language: str) -> None:
        self.language = language
        self.inflection = Inflection(language)
        self.targets: dict[str, list[str]] = {}
        self.sources: dict[str, list[str]] = {}
        for source, target in dict.fromkeys(rows):
            if all(any(map(str.isalnum, side)) for side in (source, target)):
                self.targets.setdefault(source, []).append(target)
                self.sources.setdefault(target, []).append(source)
        # With a chance of 1, a name of ordinary words would count in lower case: a white house.
        self._index = index_table([Name(source, "", 0.9, "", True) for source in self.targets])
        self._words = lru_cache(WORDS_KEPT)(lambda target: Text(target).words)

    def mentions(self, sentences: Sequence[str]) -> list[list[Mention]]:
        """Each sentence's names. A name hides the shorter ones that it overlaps."""
        side = english_side(sentences)
        mentions: list[list[Mention]] = [[] for _ in sentences]
        found = find_mentions(Runs(side), [self._index])
        for first, last, name in sorted(found, key=lambda own: own.start - own.end):
            start, end = int(side.bounds[first, 0]), int(side.bounds[last - 1, 1])
            taken = mentions[side.sentence_of[first]]
            if not any(other.start < end and start < other.end for other in taken):
                taken.append(Mention(name.text, start, end))
        return mentions

    def matches(self, target: str, text: Text) -> Iterator[Match]:
        for first in range(len(text.words)):
            if match := self._match_at(target, text, first):
                yield match

    def all_matches(self, text: Text, starts: Iterable[int]) -> Iterator[Match]:
        """Those of any target, in time that hardly grows with the glossary."""
        for first in starts:
            word = text.words[first]
            rest = "".join(other.key for other in text.words[first + 1 : first + 3])
            keys = (key + rest for key in self.inflection.bare(word))
            openings = {key[:size] for key in keys for size in range(1, len(key) + 1)}
            for opening in sorted(openings):
                for target in self._by_opening.get(opening, ()):
                    if match := self._match_at(target, text, first):
                        yield match

    @cached_property
    def _by_opening(self) -> dict[str, list[str]]:
        """Targets under the first letters that all their regular forms have."""
        index: dict[str, list[str]] = {}
        for target in self.sources:
            words = Text(target).words
            if words and UNSPACED.match(target):
                index.setdefault("".join(word.key for word in words[:3]), []).append(target)
            elif words:
                opening = min((stem for stem, _ in self.inflection.stems(words[0])), key=len)
                index.setdefault(opening, []).append(target)
        return index

    def _match_at(self, target: str, text: Text, first: int) -> Match | None:
        if not (name := self._words(target)):
            return None
        found = self._run_together(name, text.words, first)
        if not found and len(name) > 1 and not UNSPACED.search(target):
            found = self._word_by_word(name, text.words, first)
        return Match(found[0], first, found[1], target) if found else None

    def _run_together(
        self, name: Sequence[Word], words: Sequence[Word], first: int
    ) -> tuple[int, int] | None:
        """The name in order, wherever its spaces and hyphens fall. Only its edges may change."""
        whole, joined, best = _joined(name), words[first], None
        inner = len(whole.key) - len(name[-1].key)
        for last in range(first + 1, len(words) + 1):
            # Before the last word, all that may differ is a prefix.
            is_begun = any(map(whole.key.startswith, self.inflection.bare(joined)))
            is_piece = UNSPACED.match(joined.text) and len(joined.key) < len(whole.key)
            if not is_piece and (len(name) == 1 or len(joined.key) > inner):
                distance = self.inflection.distance(whole, joined)
                if distance is not None and (best is None or distance < best[0]):
                    best = distance, last
            if not is_begun or last == len(words) or (best and not best[0]):
                break
            joined = _joined(words[first : last + 1])
        return best

    def _word_by_word(
        self, name: Sequence[Word], words: Sequence[Word], first: int
    ) -> tuple[int, int] | None:
        """Each word in any form, and in any order, since Hungarian puts a surname first."""
        wanted = [word for word in name if not _is_particle(word)] or list(name)
        total = 0
        for last, word in enumerate(words[first : first + len(name) + _WORDS_BETWEEN], first + 1):
            distances = ((self.inflection.distance(own, word), own) for own in wanted)
            if best := min(((d, own) for d, own in distances if d is not None), default=None):
                total += best[0]
                wanted.remove(best[1])
            elif last == first + 1:
                return None
            if not wanted:
                return total, last
        return None


def _joined(words: Sequence[Word]) -> Word:
    if len(words) == 1:
        return words[0]
    texts, keys, _ = zip(*words, strict=True)
    return Word("".join(texts), "".join(keys), words[0].is_latin)


def _is_particle(word: Word) -> bool:
    return word.text.islower() and len(word.text) <= _LONGEST_PARTICLE
