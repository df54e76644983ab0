"""Finding listed names in a source language that inflects them.

This is stricter than the search in a translation. There a loose match forgives a doubtful word,
and here it would ask for a name that the sentence does not have.
"""

from collections.abc import Iterable

from exonym.checking.forms import agrees
from exonym.checking.matching import Match, Matcher
from exonym.checking.originals import Mention
from exonym.checking.words import Text, Word, has_words
from exonym.languages.language import Language

_SHORT_NAME = 4  # letters


class SourceNames(Matcher):
    def __init__(self, names: Iterable[str], language: Language) -> None:
        super().__init__(list(filter(has_words, names)), language)

    def mentions(self, sentence: str) -> list[Mention]:
        """A name hides the shorter ones that it overlaps, and those that fit less well."""
        text = Text(sentence, self.language)
        found = (m for m in self.all_matches(text, range(len(text.words))) if self._fits(m, text))

        def order(match: Match) -> tuple[int, int, bool, int]:
            written = sentence[slice(*text.span(match.first, match.last))]
            return (
                match.first - match.last,
                match.distance,
                written != match.target,
                -len(match.target),
            )

        mentions, taken = [], set[int]()
        for match in sorted(found, key=order):
            if taken.isdisjoint(match.places):
                taken |= match.places
                mentions.append(Mention(match.target, *text.span(match.first, match.last)))
        return mentions

    def _fits(self, match: Match, text: Text) -> bool:
        name, words = self.words(match.target), text.words[match.first : match.last]
        if words[0].text[0].islower() and name[0].text[0].isupper():
            return False
        if len(name) == 1 and _lacks_accents(name[0], words[0]):
            return False
        if "".join(word.key for word in name) == "".join(word.key for word in words):
            return True
        return (
            len(name) == len(words)
            and self.forms.is_case_form(name[-1], words[-1])
            and all(map(self._is_leading_form, name[:-1], words))
        )

    def _is_leading_form(self, name: Word, word: Word) -> bool:
        """An ordinary word may agree with its noun, as in `des Vereinigten Königreichs`."""
        is_agreeing = agrees(name, word) and self.forms.is_ordinary(name)
        return is_agreeing or self.forms.is_case_form(name, word)


def _lacks_accents(name: Word, word: Word) -> bool:
    """Without its accents a short name is another one: Turkish has both Şam and Sam."""
    is_short = name.is_latin and len(name.key) <= _SHORT_NAME
    return is_short and not name.text.isascii() and word.text.isascii() and word.text.istitle()
