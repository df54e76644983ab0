"""Finding a corpus's lines in another language, by their script and by CLD2."""

from collections import Counter
from collections.abc import Sequence

import langcodes
import pycld2
import regex

from exonym.languages.codes import language_of
from exonym.languages.language import Language
from exonym.languages.pair import ENGLISH
from exonym.languages.spelling import compiled

# CLD2 mistakes the languages of a group for each other, or knows only some of them.
_NEIGHBOURS = [
    set(group.split())
    for group in (
        "bs hr sr cnr", "id ms jv su", "no nb nn da", "gl pt", "gl es", "ca oc", "hi bho", "mk sr",
        "zu xh ss nr nd", "rw rn", "st nso tn", "tt ba", "bo dz", "am ti", "en sco",
    )
]  # fmt: skip
# The scripts that ISO 15924 has one code for, and Unicode has not.
_MIXED_SCRIPTS = {"Hans": "Han", "Hant": "Han", "Jpan": "Han Hira Kana", "Kore": "Hang Han"}
_NAME_OR_CODE = regex.compile(r"(?<!\S)[^\s\p{L}]*\p{Lu}\S*|(?<!\S)\S*[\d/@_]\S*")
_LETTER = regex.compile(r"[\p{L}\p{M}]")
_LEAST_LETTERS = 14
_LONG_LINE = 45
_COMMON_SHARE, _COMMON_LINES = 0.1, 3
_LEAST_PERCENT = 90
_TRUSTED_SHARE = 0.3
_OTHER_SCRIPT = "other script"
_CLD2_CODES = {
    language_of(code): code for name, code in pycld2.LANGUAGES if name in pycld2.DETECTED_LANGUAGES
} | {"nb": "no"}


class Identifier:
    """A sample shows how far the verdicts can be trusted in one corpus.

    Where CLD2 seldom finds the corpus's language, only English and other scripts count as wrong.
    A script, or English, in which most of such a sample is written is not wrong either.
    """

    def __init__(self, language: Language, sample: Sequence[str]) -> None:
        # CLD2 tells the two scripts of Chinese apart, and those of no other language.
        code = language.code if language.code in _CLD2_CODES else language.code.partition("-")[0]
        self._hint = _CLD2_CODES.get(code)
        self._script = letters_of(language)
        self._right = {code}.union(*(group for group in _NEIGHBOURS if code in group))
        verdicts = Counter(filter(None, map(self._verdict, sample)))
        total = verdicts.total()
        own = sum(verdicts[neighbour] for neighbour in self._right)
        self._is_trusted = bool(self._hint) and own > _TRUSTED_SHARE * total
        least = max(_COMMON_SHARE * total, _COMMON_LINES)
        self._common = {verdict for verdict, lines in verdicts.items() if lines >= least}
        self._suspects = {
            verdict for verdict in (ENGLISH, _OTHER_SCRIPT) if verdicts[verdict] < total / 2
        }

    def fault(self, text: str) -> str | None:
        """The reason to drop a line, if there is one."""
        verdict = self._verdict(text)
        if not verdict or verdict in self._right or not self._is_beyond_doubt(text, verdict):
            return None
        if not self._is_trusted and verdict not in self._suspects:
            return None
        return verdict if verdict == _OTHER_SCRIPT else "wrong language"

    def _verdict(self, text: str) -> str | None:
        """Names belong to no language, so the line's other words must say the same."""
        found = _identified(text)
        if found in self._right and self._script.search(text):
            return found
        words = _NAME_OR_CODE.sub("", text)
        if len(_LETTER.findall(words)) < _LEAST_LETTERS:
            return None
        if not self._script.search(text) and found != ENGLISH:
            return _OTHER_SCRIPT
        return found if found and found == _identified(words, bestEffort=True) else None

    def _is_beyond_doubt(self, text: str, verdict: str) -> bool:
        """CLD2 takes a few short lines in a hundred for a related language."""
        if verdict in self._common or not self._script.search(text):
            return True
        words = _NAME_OR_CODE.sub("", text)
        hint = {"hintLanguage": self._hint} if self._hint else {}
        return len(_LETTER.findall(words)) >= _LONG_LINE and _identified(words, **hint) == verdict


def language_in(texts: Sequence[str]) -> str | None:
    """That of some lines taken together, without its script, if CLD2 is sure of it."""
    found = _identified(" ".join(_NAME_OR_CODE.sub("", text[:1000]) for text in texts))
    return found and found.partition("-")[0]


def _identified(text: str, **options: object) -> str | None:
    try:
        is_reliable, _, (best, *_) = pycld2.detect(text, isPlainText=True, **options)
    except (pycld2.error, UnicodeError):  # it refuses control characters
        return None
    return language_of(best[1]) if is_reliable and best[2] >= _LEAST_PERCENT else None


def letters_of(language: Language) -> regex.Pattern[str]:
    """Any letter, where the language's script is not known."""
    script = langcodes.get(language.code).maximize().script or "unknown script"
    scripts = "".join(
        rf"\p{{Script={name}}}" for name in _MIXED_SCRIPTS.get(script, script).split()
    )
    try:
        return compiled(f"[{scripts}{regex.escape(''.join(language.spelling.second_script))}]")
    except regex.error:
        return _LETTER
