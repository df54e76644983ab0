"""A glossary, and where its names stand on each side of a sentence pair."""

from collections.abc import Iterable, Sequence

from exonym.checking.matching import Matcher
from exonym.checking.originals import Mention
from exonym.checking.source_names import SourceNames
from exonym.checking.words import has_words
from exonym.languages.language import Language
from exonym.languages.pair import ENGLISH
from exonym.tagging.name_index import Name, find_mentions, index_table
from exonym.tagging.runs import CapitalisedSpans, english_side

Rows = Iterable[tuple[str, str]]


class Glossary(Matcher):
    """`forbidden` pairs each name with a translation that must not be used."""

    def __init__(
        self, rows: Rows, language: Language, source: Language, forbidden: Rows = ()
    ) -> None:
        self.source = source
        self.targets, self.sources = _both_ways(rows)
        self.forbidden, self.forbidding = _both_ways(forbidden)
        super().__init__(self.sources, language)
        # A word that one name forbids may be right for another.
        self.never_right = Matcher(self.forbidding.keys() - self.sources.keys(), language)
        names = self.targets | self.forbidden
        if source.code == ENGLISH:
            # Within a sentence, The Hague is often the Hague.
            bare = (name for name in names if name.startswith("The ") and name[4:] not in names)
            self._spelled = {f"t{name[1:]}": name for name in bare} | {name: name for name in names}
            self._index = index_table([Name(text, "", 1, "", True) for text in self._spelled])
        else:
            self._inflected = SourceNames(names, source)

    def mentions(self, sentences: Sequence[str]) -> list[list[Mention]]:
        """Each sentence's names. A name hides the shorter ones that it overlaps."""
        if self.source.code != ENGLISH:
            return list(map(self._inflected.mentions, sentences))
        side = english_side(sentences)
        mentions: list[list[Mention]] = [[] for _ in sentences]
        found = find_mentions(CapitalisedSpans(side), [self._index])
        for first, last, name in sorted(found, key=lambda own: own.start - own.end):
            start, end = int(side.bounds[first, 0]), int(side.bounds[last - 1, 1])
            taken = mentions[side.sentence_of[first]]
            if not any(other.start < end and start < other.end for other in taken):
                taken.append(Mention(self._spelled[name.text], start, end))
        return mentions


def _both_ways(rows: Rows) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    targets, sources = dict[str, list[str]](), dict[str, list[str]]()
    for source, target in dict.fromkeys(rows):
        if any(map(str.isalnum, source)) and has_words(target):
            targets.setdefault(source, []).append(target)
            sources.setdefault(target, []).append(source)
    return targets, sources
