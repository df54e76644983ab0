"""Undoing escapes, markup and tokenisation, so that a name reads as it was written."""

import re
from collections.abc import Sequence

from exonym.corpus.markup import decode_entities, strip_markup

_MARKED_JOIN = re.compile(r" @([-,./])@ |@@ ")
_TOKENISED = re.compile(r"\w [,.!?:;]( |$)")
_PLAIN = re.compile(r"\w[,!?:;]( |$)|\w\w\.$")
_SPACES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r'(^| )" (.+?) "(?= |$)', r'\1"\2"'),
        (r" ([,.;:!?%)\]}»”…])", r"\1"),
        (r"([(\[{«„¿¡$]) ", r"\1"),
        (r"(?<=\w) (n?['’]\w)", r"\1"),  # Munich 's, O 'Varrin, do n't
        (r"\b(\w|qu) ?(['’]) (?=\w)", r"\1\2"),  # O ' Varrin, l' Europe
        (r"(?<=\w) (['’]) (?=[^\W\dA-Z]{1,5}\b)", r"\1"),  # Ankara ' da
    )
]


def unescape(text: str) -> str:
    text = strip_markup(decode_entities(text))
    return _MARKED_JOIN.sub(lambda join: join[1] or "", text) if "@" in text else text


def looks_tokenised(texts: Sequence[str]) -> bool:
    spaced, plain = (sum(bool(p.search(text)) for text in texts) for p in (_TOKENISED, _PLAIN))
    return spaced > 3 * plain


def detokenise(text: str) -> str:
    for pattern, replacement in _SPACES:
        text = pattern.sub(replacement, text)
    return text
