"""The differences that `check`, `lookup` and the pages overlook. The pages are handed these rules.

Stored lookup indexes hold folded text, so a change here needs a new version of the index.
"""

import unicodedata

import regex

from exonym.languages.spelling import Spelling

# Lower-case letters that Unicode does not take apart, as they are typed without the key.
LETTERS = dict(zip("łøđðħıŧəςىیکة", "loddhitaσييكه", strict=True)) | {
    "ß": "ss",
    "æ": "ae",
    "œ": "oe",
    "þ": "th",
}
# Each pattern means the same in JavaScript.
_BETWEEN_WORDS = r"\p{P}\p{Z}`´ʹʻʼʾʿ"
# Accents, joiners, and the vowels that Hebrew and Arabic mostly leave out. The marks of other
# scripts, such as Hindi's vowel signs, tell names apart.
_OPTIONAL = r"\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670\u200b-\u200f"
IGNORED = f"[{_BETWEEN_WORDS}{_OPTIONAL}]+"
_TABLE = str.maketrans(LETTERS)
_IGNORED = regex.compile(IGNORED)
# Where a script writes no spaces, a word may start at any letter.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=Complex_Context}]"
_BREAK = regex.compile(rf"[{_BETWEEN_WORDS}]+|(?={_UNSPACED})(?!\p{{M}})")


def fold(text: str, spelling: Spelling | None = None) -> str:
    """One spelling whatever the case, accents, punctuation and spaces, or variant letters."""
    text = spelling.standard(text) if spelling else text
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", text).lower())
    return unicodedata.normalize("NFC", plain.translate(_TABLE))


def has_words(name: str, folded: str, spelling: Spelling | None = None) -> bool:
    """Whether some whole words of a name, in a row, are the folded text."""
    name = spelling.standard(name) if spelling else name
    words = [fold(word) for word in _BREAK.split(name) if word]
    return any(
        "".join(words[first:end]) == folded
        for first, word in enumerate(words)
        if folded.startswith(word)
        for end in range(first + 1, len(words) + 1)
    )
