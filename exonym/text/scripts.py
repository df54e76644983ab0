"""Scripts that are written without spaces."""

import regex

UNSPACED_LETTER = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=SA}ー]"
UNSPACED = regex.compile(UNSPACED_LETTER)
"""A letter of a script that is written without spaces."""
_NAME_DOT = regex.compile(r"(?<=\p{Han}|[A-Z]\.?) ?[·•・‧∙.] ?(?=\p{Han})")
_STRAY_SPACE = regex.compile(rf"(?<=[\p{{Han}}\p{{Katakana}}]) (?={UNSPACED_LETTER})")


def spelling(text: str) -> str:
    """A target with one kind of name dot, and without a segmenter's spaces."""
    return _STRAY_SPACE.sub("", _NAME_DOT.sub("·", text)) if UNSPACED.search(text) else text
