"""A woman's surname, which a lemmatiser would make a man's."""

import re

from exonym.text.romanise import romanise

_RULES = {
    "ru": [("(ов|ев|ёв|ин|ын)(?:а|ой|у)$", r"\1а"), ("(ск|цк)(?:ая|ой|ую)$", r"\1ая")],
    "uk": [("(ов|ев|єв|ін)(?:а|ої|ій|у|ою)$", r"\1а"), ("(ськ|цьк)(?:а|ої|ій|у|ою)$", r"\1а")],
    "pl": [("(sk|ck|dzk)(?:a|iej|ą)$", r"\1a")],
}
# These add the ending to foreign surnames too, so the English does not show it.
_ADDED = {"cs": "ov(?:á|é|ou)$", "sk": "ov(?:á|ej|ú|ou)$"}


def feminine_surname(word: str, english: str, language: str) -> str | None:
    """The dictionary form of `word`, the last of a person's name, if the person is a woman."""
    if language in _ADDED and (found := re.search(_ADDED[language], word)):
        return word[: found.start()] + "ová"
    for pattern, replacement in _RULES.get(language, ()) if romanise(english).endswith("a") else ():
        if re.search(pattern, word):
            return re.sub(pattern, replacement, word)
    return None
