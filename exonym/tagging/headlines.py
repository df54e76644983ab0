"""Headlines, whose capitals say nothing about names."""

import re
from typing import Any

_WORD = re.compile(r"[A-Za-z]+(?:['’][A-Za-z]+)?")
_LONG_WORD = re.compile(r"\b[A-Za-z]{4,}")
_LEAST_WORDS = 4
_SENTENCE_END = re.compile(r"[.?!][\"”’')]*(?: ?[(\[][^()\[\]]{1,20}[)\]])*$")
_LONGEST_END = 100


def ends_as_sentence(text: str) -> bool:
    """A footnote's mark or a credit may follow the stop, as `[3]` or `(Reuters)` does."""
    return bool(_SENTENCE_END.search(text[-_LONGEST_END:]))


def is_shouted(text: str) -> bool:
    """Whether a line is in capitals throughout, and more than an acronym or two."""
    return text.isupper() and text.count(" ") >= 2


def is_title_case(text: str) -> bool:
    words = _LONG_WORD.findall(text)
    return len(words) >= _LEAST_WORDS and "," not in text and all(w[0].isupper() for w in words)


def recase(text: str, tokenizer: Any) -> str:
    """Give each word of a headline the case in which the tagger's vocabulary knows it best.

    That is the form with the fewest pieces, and then with the earliest, so commonest, ones.
    """
    shouted = is_shouted(text)
    if not shouted and not is_title_case(text):
        return text

    def rarity(word: str) -> tuple[int, int]:
        pieces = tokenizer.encode(f" {word}", add_special_tokens=False).ids
        return len(pieces), sum(pieces)

    def usual(match: re.Match[str]) -> str:
        word = match[0]
        if len(word) == 1 or (not shouted and not word.istitle()):
            return word
        forms = [word.capitalize(), word] if shouted else [word]
        # A word that is unknown in every case is likelier a name than a common word.
        lower_is_known = rarity(word.lower())[0] <= 2 and match.start() > 0
        return min([*forms, word.lower()] if lower_is_known else forms, key=rarity)

    return _WORD.sub(usual, text)
