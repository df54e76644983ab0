"""Letter case."""

import re

_FINAL_SIGMA = re.compile(r"(?<=\w)σ(?!\w)")
_WORD = re.compile(r"\w+(?:(?<=\w\w)['’]\w+)?")
_DOTLESS = ("tr", "az", "crh", "gag")  # their I is the capital of ı, and İ that of i


def fold_case(text: str) -> str:
    """One lower-case spelling for a word in any case, with every offset kept.

    `str.lower` makes two characters of Turkish İ, and keeps a sigma in the form that it was given.
    """
    lower = text.replace("İ", "i").lower()
    if lower.isascii() or ("σ" not in lower and "ς" not in lower):
        return lower
    return _FINAL_SIGMA.sub("ς", lower.replace("ς", "σ"))


def capitalised(word: str, language: str) -> str:
    """With a first capital, by the language's own rules."""
    if language in _DOTLESS and word.startswith("i"):
        return f"İ{word[1:]}"
    size = 2 if language == "nl" and word.startswith("ij") else 1
    return (word[:size].upper() if size > 1 else word[:1].title()) + word[size:]


def in_title_case(text: str, language: str) -> str:
    """From text in capitals. An ending after an apostrophe stays in lower case."""
    lower = fold_case(text.replace("I", "ı") if language in _DOTLESS else text)
    return _WORD.sub(lambda word: capitalised(word[0], language), lower)
