"""What became of each of a glossary's names in one sentence pair."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple

import regex
from rapidfuzz.distance import Indel

from exonym.checking.english import English, is_fuller_name, may_be_country
from exonym.checking.glossary import Glossary
from exonym.checking.matching import Match
from exonym.checking.originals import ALIKE, Mention, Original
from exonym.checking.word_parts import abbreviations, compounds, glued
from exonym.checking.words import Text
from exonym.languages.pair import ENGLISH
from exonym.languages.tokens import tokenise
from exonym.text.case import fold_case
from exonym.text.romanise import romanise

Kind = Literal["missing", "untranslated", "other name", "different", "forbidden"]
_CLEARLY = 2  # letters; one more or less may be an ending, as in Александра
_MOST_REPEATS = 50  # of a name in one sentence; more would take time in their square
_WORDS_BEFORE = 2  # how much earlier a longer name may start
_ALIKE_IN_HAN = 0.82  # so many characters share a sound
_LONGER_WORD = 3  # letters that make another name of it, not a compound: 印度尼西亚, インドネシア
_PAUSE = regex.compile("[,;:()，。、；：（）]")
_HAN = regex.compile(r"\p{Han}")
_HAN_OR_KANA = regex.compile(r"[\p{Han}\p{Katakana}]")


class Verdict(NamedTuple):
    mention: Mention
    kind: Kind | None  # None where the translation follows the glossary
    expected: str
    start: int = 0  # of what stands in the translation
    end: int = 0


class CheckedPair:
    """`also` gives names more targets than the glossary has, for this pair alone."""

    def __init__(
        self,
        glossary: Glossary,
        source: str,
        target: str,
        mentions: Sequence[Mention],
        also: Mapping[str, list[str]] | None = None,
    ) -> None:
        self._glossary, self._text = glossary, Text(target, glossary.language)
        self._original = (English if glossary.source.code == ENGLISH else Original)(
            source, mentions
        )
        self._mentions: dict[str, list[Mention]] = {}
        for mention in mentions:
            if len(own := self._mentions.setdefault(mention.name, [])) < _MOST_REPEATS:
                own.append(mention)
        self._targets = {
            name: glossary.targets.get(name, []) + (also or {}).get(name, [])
            for name in self._mentions
        }
        self._matches = {name: self._renderings(name) for name in self._mentions}
        self._taken = {n for own in self._matches.values() for match in own for n in match.places}

    def verdicts(self) -> Iterator[Verdict]:
        """One for each name, however often the sentence has it."""
        for name, mentions in sorted(self._mentions.items(), key=lambda own: own[1][0].start):
            matches, terms = self._matches[name], self._glossary.forbidden.get(name, ())
            found = (match for term in terms for match in self._glossary.matches(term, self._text))
            if banned := next(filter(self._is_forbidden, found), None):
                yield self._verdict(mentions[0], "forbidden", banned._replace(target=""))
            elif not matches:
                if self._targets[name] and (verdict := self._instead(mentions[0])):
                    yield verdict
            elif self._is_replaced_once(name) and (other := self._other_name(mentions[-1])):
                yield self._verdict(mentions[-1], "other name", other._replace(target=""))
            else:
                yield self._verdict(mentions[0], None, matches[0])
        yield from self._forbidden_unasked()

    def _is_forbidden(self, match: Match) -> bool:
        """Not where an allowed term explains its words as well, or they are in a longer one."""
        return not any(
            match.places < own.places
            or (match.places == own.places and self._misfit(own) <= self._misfit(match))
            for matches in self._matches.values()
            for own in matches
        )

    def _misfit(self, match: Match) -> tuple[int, int, bool]:
        """A termbase may forbid a mere spelling, such as Zurich for Zürich or Ebay for eBay."""
        written = self._text.text[slice(*self._text.span(match.first, match.last))]
        letters = Indel.distance(fold_case(written), fold_case(match.target))
        return match.distance, letters, not written.startswith(match.target)

    def _forbidden_unasked(self) -> Iterator[Verdict]:
        """A translation may put a name for a pronoun. Such a word must be plainly that name."""
        if not (glossary := self._glossary).forbidding:
            return
        seen, words = set(self._mentions), self._text.words
        for match in glossary.never_right.all_matches(self._text, range(len(words))):
            names, term = glossary.forbidding[match.target], glossary.words(match.target)
            is_form = all(map(glossary.forms.is_case_form, term, words[match.first : match.last]))
            if is_form and seen.isdisjoint(names) and self._taken.isdisjoint(match.places):
                seen.update(names)
                expected = glossary.targets.get(names[0], [""])[0]
                edges = self._text.span(match.first, match.last)
                yield Verdict(Mention(names[0], 0, 0), "forbidden", expected, *edges)

    def _is_replaced_once(self, name: str) -> bool:
        """A pronoun may stand for a repeat, so a lost one counts only if another name has come."""
        own = {(m.first, m.last) for m in self._matches[name] if not self._is_within(m)}
        # US and United States may ask for the same words.
        wanted = self._original.adjectives_of(name) + sum(
            len(self._mentions[other])
            for other, matches in self._matches.items()
            if other == name or any((m.first, m.last) in own for m in matches)
        )
        if len(own) >= wanted:
            return False
        strays = [m for m in self._strays if not any(m.places < o.places for o in self._strays)]
        if not all(any(map(may_be_country, self._glossary.sources[m.target])) for m in strays):
            return True
        return len({m.first for m in strays}) > self._original.unexplained_nationalities()

    def _verdict(self, mention: Mention, kind: Kind | None, match: Match) -> Verdict:
        expected = match.target or next(iter(self._targets[mention.name]), "")
        return Verdict(mention, kind, expected, *self._text.span(match.first, match.last))

    def _renderings(self, name: str) -> list[Match]:
        """The closest first, with no two in one place."""
        targets = self._targets[name]
        found = [match for own in targets for match in self._glossary.matches(own, self._text)]
        if len(found) < len(self._mentions[name]):
            found += [match for own in targets for match in self._within_words(name, own)]
        kept: list[Match] = []
        for match in sorted(found, key=lambda m: (m.distance, m.first - m.last))[
            : 2 * _MOST_REPEATS
        ]:
            is_free = not any(match.places & other.places for other in kept)
            if is_free and not self._is_another_name(name, match):
                kept.append(match)
        return kept

    def _within_words(self, name: str, target: str) -> Iterator[Match]:
        yield from compounds(self._glossary, target, self._text, self._is_qualified(name))
        yield from glued(self._glossary, target, self._text)
        others = (own for other in self._mentions for own in self._targets[other])
        yield from abbreviations(self._glossary, target, self._text, others)

    def _is_qualified(self, name: str) -> bool:
        return any(map(self._original.is_qualified, self._mentions[name]))

    def _is_within(self, match: Match) -> bool:
        """Whether it is part of a longer name's translation."""
        return any(match.places < m.places for own in self._matches.values() for m in own)

    def _is_another_name(self, name: str, match: Match) -> bool:
        """Whether a longer word, or another of the glossary's names, explains it better."""
        if _HAN_OR_KANA.match(match.target[-1]) and self._runs_on(match):
            return True
        before = 0 if self._is_qualified(name) else _WORDS_BEFORE
        starts = range(max(match.first - before, 0), match.first + 1)
        # No name in the same words can do better than an exact match.
        rivals = chain(
            self._glossary.all_matches(self._text, starts[:-1], match.last),
            self._glossary.all_matches(
                self._text, starts[-1:], 0 if match.distance else match.last + 1
            ),
        )
        for rival in rivals:
            names = self._glossary.sources[rival.target]
            has_gap = rival.last - rival.first > len(self._glossary.words(rival.target))
            if (
                has_gap
                or rival.last < match.last
                or any(is_fuller_name(other, name) for other in names)
            ):
                continue
            is_longer = len(rival.target) >= len(match.target) + _CLEARLY
            if rival.places == match.places and match.distance:
                if rival.distance + _CLEARLY * (not is_longer) <= match.distance:
                    return True
            # Where the source has the longer name too, the two may share their words.
            elif is_longer and not any(map(self._original.may_mean, names)):
                return True
        return False

    def _runs_on(self, match: Match) -> bool:
        """Whether it only starts a word, by ICU or by the word list."""
        (start, end), text = self._text.span(match.first, match.last), self._text.text
        rests = {text[end : end + size] for size in (_LONGER_WORD, _LONGER_WORD + 1)}
        is_one_word = self._glossary.forms.is_one_word
        return self._ends.get(start, 0) >= end + _LONGER_WORD or any(
            len(rest) >= _LONGER_WORD and is_one_word(text[start:end], rest) for rest in rests
        )

    @cached_property
    def _ends(self) -> dict[int, int]:
        """Of each word that ICU finds, by its start."""
        bounds = tokenise(self._text.text, self._glossary.language)
        return dict(zip(bounds[::2], bounds[1::2], strict=True))

    def _instead(self, mention: Mention) -> Verdict | None:
        """None where the name is only a piece of another, for which the glossary does not speak."""
        written = self._original.text[mention.start : mention.end]
        copies = (m for m in self._glossary.matches(written, self._text) if not m.distance)
        if copy := next(copies, None):
            title = self._original.title_around(mention)
            if title and title in self._text.text and self._original.text != self._text.text:
                return None
            return self._verdict(mention, "untranslated", copy._replace(target=""))
        alike, other = self._lookalike(mention.name), self._other_name(mention)
        if other and (not alike or alike.places <= other.places):
            return self._verdict(mention, "other name", other._replace(target=""))
        if alike:
            return self._verdict(mention, "different", alike)
        if self._original.is_another_place(mention):
            return None
        return Verdict(mention, "missing", self._targets[mention.name][0])

    def _is_free(self, place: int) -> bool:
        """Whether a name that is not accounted for may start at this word."""
        return place not in self._taken and not self._text.words[place].text.islower()

    @cached_property
    def _strays(self) -> list[Match]:
        """The glossary's names that only the translation has."""
        starts = range(len(self._text.words))
        return [
            match
            for match in self._glossary.all_matches(self._text, filter(self._is_free, starts))
            if len(match.target) > max(1, match.distance)
            and not match.places & self._taken
            and not (match.last == 1 and self._glossary.forms.is_ordinary(self._text.words[0]))
            and not self._original.sounds_like(romanise(match.target))
            and not any(map(self._original.may_mean, self._glossary.sources[match.target]))
        ]

    def _other_name(self, mention: Mention) -> Match | None:
        """The one that is nearest to the source name's place in its sentence."""
        place = mention.start / len(self._original.text) * len(self._text.words)
        return min(
            self._strays,
            key=lambda m: (abs(m.first - place), m.first - m.last, m.distance),
            default=None,
        )

    def _lookalike(self, name: str) -> Match | None:
        """The words that sound most like one of the name's targets."""
        sounds = [romanise(word.key) for word in self._text.words]
        found = []
        for target in self._targets[name]:
            words = self._glossary.words(target)
            own = romanise("".join(word.key for word in words))
            least = _ALIKE_IN_HAN if _HAN.match(target) else ALIKE
            for first in filter(self._is_free, range(len(sounds))):
                for last in range(first + 1, min(first + len(words) + 1, len(sounds)) + 1):
                    if last - 1 in self._taken:
                        break
                    share = Indel.normalized_similarity(own, "".join(sounds[first:last]))
                    if share >= least and self._is_one_name(first, last, len(words)):
                        found.append((-share, Match(0, first, last, target)))
        return min(found)[1] if found else None

    def _is_one_name(self, first: int, last: int, size: int) -> bool:
        start, end = self._text.span(first, last)
        if _HAN.match(self._text.text, start) and size <= _LONGER_WORD:
            return size == last - first == end - start and start in self._ends
        return not _PAUSE.search(self._text.text, start, end)
