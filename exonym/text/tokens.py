"""Word breaking for any script. A token is a pair of character offsets."""

import re

import regex
from icu4py.breakers import WordBreaker

from exonym.text.scripts import UNSPACED_LETTER

_POSSESSIVE = re.compile(r"(?<=\w)['’][sS]$")
_GLUED = regex.compile(r"(?<=\p{Ll}{2})[.:](?=\p{Lu}\p{Ll})")
_COUNTER = regex.compile(r"(?<=\d)\p{Hangul}")
_ATOM = regex.compile(rf"{UNSPACED_LETTER}\p{{M}}*|(?:(?!{UNSPACED_LETTER}).)+")


def tokenise_crawled(text: str, language: str) -> list[int]:
    """A token such as `England.Was` is cut in three, since crawled text loses spaces.

    A Korean number stays with its counter, which ICU would cut off.
    """
    bounds = tokenise(_GLUED.sub("|", text), language)
    joined = {found.start() for found in _COUNTER.finditer(text)}
    return [edge for edge in bounds if edge not in joined] if joined else bounds


def atom_bounds(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """A token's characters, where its script has no spaces, and otherwise the token."""
    return [match.span() for match in _ATOM.finditer(text, start, end)]


def tokenise(text: str, language: str) -> list[int]:
    """The start and end of each token, in turn."""
    bounds: list[int] = []
    end = 0
    # ICU counts in UTF-16 units, so offsets come from the lengths of its segments.
    for segment in WordBreaker(text, language):
        start, end = end, end + len(segment)
        if segment[0] == " ":
            continue
        if language == "en" and segment[-1] in "sS" and _POSSESSIVE.search(segment):
            bounds += (start, end - 2, end - 2, end)
        else:
            bounds += (start, end)
    return bounds
