"""Where the terms of one language stand in a sentence, in any of their forms."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from exonym.checking.forms import Forms, agrees
from exonym.checking.words import WORDS_KEPT, Text, Word, joined_word
from exonym.languages.language import Language
from exonym.text.scripts import UNSPACED

_LONGEST_PARTICLE = 3  # de, von, al: a translation may leave these out, but for a last word
_WORDS_BETWEEN = 1  # a middle name, an article or an ending after an apostrophe
_AGREEMENT = 3  # letters
_WORDS_AHEAD = 12
_SHORTEST_NAME = 2  # letters, in a script without spaces


class Match(NamedTuple):
    """A form of a term, by its words."""

    distance: int
    first: int
    last: int
    target: str

    @property
    def places(self) -> set[int]:
        return set(range(self.first, self.last))


class Matcher:
    """`all_matches` searches for `terms`, and `matches` for any text."""

    def __init__(self, terms: Collection[str], language: Language) -> None:
        self._terms, self.language, self.forms = terms, language, Forms(language)
        self._beside = tuple(word for own in language.beside_names.values() for word in own)
        self.words = lru_cache(WORDS_KEPT)(lambda target: Text(target, language).words)

    def matches(self, target: str, text: Text) -> Iterator[Match]:
        # Most words are ruled out by their first letter.
        words = self.words(target)
        initials = {key[:1] for word in words for key in (word.key, self.forms.root(word))}
        for first, word in enumerate(text.words):
            is_near = any(key[:1] in initials for key in self.forms.bare(word))
            if is_near and (match := self._match_at(target, text, first)):
                yield match

    def all_matches(self, text: Text, starts: Iterable[int], reach: int = 0) -> Iterator[Match]:
        """Those of any target that has words enough to end at `reach` or later."""
        for first in starts:
            word, keys = (
                text.words[first],
                [w.key for w in text.words[first : first + _WORDS_AHEAD]],
            )
            ahead, rest = "".join(keys), "".join(keys[1:3]) * bool(UNSPACED.match(word.text))
            starts_with = (key + rest for key in self.forms.bare(word))
            openings = {key[:size] for key in starts_with for size in range(1, len(key) + 1)}
            for opening in sorted(openings & self._by_opening.keys()):
                for target, size, clue in self._by_opening[opening]:
                    is_possible = first + size >= reach and clue in ahead
                    if is_possible and (match := self._match_at(target, text, first)):
                        yield match

    @cached_property
    def _by_opening(self) -> dict[str, list[tuple[str, int, str]]]:
        """Targets under the letters that all their regular forms start with.

        Each has its number of words, and a later piece that rules out most sentences at once.
        """
        index: dict[str, list[tuple[str, int, str]]] = {}
        root = cache(self.forms.root)
        for target in self._terms:
            words = Text(target, self.language).words
            if UNSPACED.match(target):
                opening, clue = "".join(word.key for word in words[:3]), ""
            else:
                opening = root(words[0])
                clue = max(map(root, words[1:_WORDS_AHEAD]), key=len, default="")
            index.setdefault(opening, []).append((target, len(words), clue))
        return index

    def _match_at(self, target: str, text: Text, first: int) -> Match | None:
        name = self.words(target)
        found = self._run_together(name, text.words, first)
        if not found and len(name) > 1 and not UNSPACED.search(target):
            found = self._word_by_word(name, text.words, first)
        elif not found and target.endswith(self._beside):  # a word such as "city" may be left out
            names = (self.words(target.removesuffix(w)) for w in self._beside if target.endswith(w))
            if len(shorter := max(names, key=len)) >= _SHORTEST_NAME:
                found = self._run_together(shorter, text.words, first)
        return Match(found[0], first, found[1], target) if found else None

    def _run_together(
        self, name: Sequence[Word], words: Sequence[Word], first: int
    ) -> tuple[int, int] | None:
        """The name in order, wherever its spaces and hyphens fall. Only its edges may change."""
        whole, joined, best = joined_word(name), words[first], None
        inner = len(whole.key) - len(name[-1].key)
        for last in range(first + 1, len(words) + 1):
            # Before the last word, all that may differ is a prefix.
            keys = self.forms.bare(joined)
            is_begun = any(map(whole.key.startswith, keys))
            # Words that only chance has put side by side must spell all of it.
            is_loose = last - first > len(name) or UNSPACED.match(joined.text)
            is_whole = any(key.startswith(whole.key) for key in keys)
            is_piece = is_loose and (
                not is_whole or joined.text[0].islower() > whole.text[0].islower()
            )
            if not is_piece and (len(name) == 1 or len(joined.key) > inner):
                distance = self.forms.distance(whole, joined)
                if distance is not None and (best is None or distance < best[0]):
                    best = distance, last
            if not is_begun or last == len(words) or (best and not best[0]):
                break
            joined = joined_word(words[first : last + 1])
        return best

    def _word_by_word(
        self, name: Sequence[Word], words: Sequence[Word], first: int
    ) -> tuple[int, int] | None:
        """Each word in any form, and in any order, since Hungarian puts a surname first."""
        wanted = [*(word for word in name[:-1] if not _is_particle(word)), name[-1]]
        total, has_gap, is_reordered = 0, False, False
        for last, word in enumerate(words[first : first + len(name) + _WORDS_BETWEEN], first + 1):
            distances = [(self.forms.distance(own, word), own) for own in wanted]
            distances += [(_AGREEMENT, own) for own in wanted[:-1] if agrees(own, word)]
            if best := min(((d, own) for d, own in distances if d is not None), default=None):
                total, is_reordered = total + best[0], is_reordered or best[1] != wanted[0]
                wanted.remove(best[1])
            elif last == first + 1:
                return None
            else:
                has_gap = True
            if not wanted:
                return None if has_gap and is_reordered else (total, last)
        return None


def _is_particle(word: Word) -> bool:
    return word.text == "The" or (word.text.islower() and len(word.text) <= _LONGEST_PARTICLE)
