"""Telling a title or a bare name from a sentence, by its capitals."""

import re

from exonym.languages.language import Language

_LONGEST_TITLE = 8
_LONGEST_IN_CAPITALS = 2
_LEAST_SMALL_WORDS = 3
# An address, a label or a sentence's end. The dot of `Jr.` or `Inc.` ends no sentence.
_NO_TITLE = re.compile(r"[/@=_|<>{}%]|www\.|[!?:;,…]$|\w{4}\.$")
_QUALIFIER = re.compile(r" \([^()]+\)$")


def is_sentence(text: str) -> bool:
    """A line that is short, or mostly names, does not show its language."""
    words = text.split()
    return sum(map(str.islower, words)) >= max(_LEAST_SMALL_WORDS, len(words) / 3)


def is_title(text: str, language: Language) -> bool:
    """Whether a line may be one name, such as `Ludwig van Beethoven` or `Mercury (planet)`."""
    words = _QUALIFIER.sub("", text).split()
    longest = _LONGEST_IN_CAPITALS if text.isupper() else _LONGEST_TITLE
    if len(words) > longest or _NO_TITLE.search(text) or text == text.lower():
        return False
    kinds = [language.words.get(kind, ()) for kind in ("articles", "particles", "connectors")]
    small = (word for word in words if word.islower())
    return all(any(word in kind for kind in kinds) for word in small)
