"""The Latin script, and scripts that are written without spaces."""

import regex

UNSPACED_LETTER = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=SA}\p{Tibetan}ー]"
UNSPACED = regex.compile(UNSPACED_LETTER)
"""A letter of a script that is written without spaces."""
LATIN = regex.compile(r"\p{Latin}")
