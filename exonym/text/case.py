"""Letter case."""

import re

_FINAL_SIGMA = re.compile(r"(?<=\w)σ(?!\w)")


def fold_case(text: str) -> str:
    """One lower-case spelling for a word in any case, with every offset kept.

    `str.lower` makes two characters of Turkish İ, and keeps a sigma in the form that it was given.
    """
    lower = text.replace("İ", "i").lower()
    if lower.isascii() or ("σ" not in lower and "ς" not in lower):
        return lower
    return _FINAL_SIGMA.sub("ς", lower.replace("ς", "σ"))
