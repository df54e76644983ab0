"""Word breaking for any script. A token is a pair of character offsets."""

import re

from icu4py.breakers import WordBreaker

_POSSESSIVE = re.compile(r"(?<=\w)['’][sS]$")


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
