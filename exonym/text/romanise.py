"""Spelling any script in plain Latin letters."""

import re
from functools import cache

from anyascii import anyascii


@cache
def romanise_letter(letter: str) -> str:
    plain = anyascii(letter).lower()
    return plain if letter.isascii() else re.sub("['`\"]", "", plain)


def romanise(text: str) -> str:
    return text.lower() if text.isascii() else "".join(map(romanise_letter, text))
