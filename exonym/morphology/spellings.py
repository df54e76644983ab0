"""A mention's translation as ordinary text would spell it."""

import regex

from exonym.morphology.dictionaries import Dictionary
from exonym.projection.mentions import Mention
from exonym.tagging.english import PARTICLES
from exonym.tagging.headlines import is_shouted
from exonym.text.case import capitalised, fold_case, in_title_case
from exonym.text.romanise import romanise
from exonym.text.scripts import spelling

LONGEST_ACRONYM = 4
_LEAST_LENGTH = 0.6  # of the English name's; anything shorter in capitals is an acronym
# As in Zulu eThekwini, Irish hÉireann or French l'Italie.
_PREFIX = regex.compile(r"\p{L}\p{Ll}{0,8}['’-]?(?=\p{Lu}\p{L})")
_POSSESSIVE = regex.compile(r"(?<=\p{Han}{2})的$")
_GREEK_ACCENTS = dict(zip("αεηιουω", "άέήίόύώ", strict=True))


def ordinary_spelling(mention: Mention, name: str, dictionary: Dictionary) -> tuple[str, bool]:
    """Without a prefix, and in the capitals of a name. Also whether those had to be guessed."""
    text, language = _without_prefix(spelling(mention.target), name), dictionary.language
    text = _POSSESSIVE.sub("", text)
    if text.isupper() and not name.isupper() and len(text) >= _LEAST_LENGTH * len(name):
        if len(text) > LONGEST_ACRONYM or _is_all_capitals(mention.target_text):
            words = in_title_case(text, language).split(" ")
            return " ".join(_accented(word, dictionary) for word in words), True
    elif text.islower() and mention.english.islower() and not name.islower():
        return " ".join(capitalised(word, language) for word in text.split(" ")), True
    return text, False


def _without_prefix(text: str, name: str) -> str:
    if not (prefix := _PREFIX.match(text)) or not name[0].isupper() or text.isupper():
        return text
    own, rest, english = romanise(prefix[0]), text[prefix.end() :], romanise(name)
    if english.startswith(romanise(text)[:3]) or regex.split(r"\W", english)[0] in PARTICLES:
        return text
    # At the start of a sentence the prefix has a capital too, and so has the Mac of MacArthur.
    is_vowel = prefix[0] in ("I", "U", "I-", "U-") and rest[1].islower()
    is_clear = text[0].islower() or is_vowel or (rest.startswith(name[:3]) and "-" not in own[3:])
    return rest if is_clear else text


def _is_all_capitals(text: str) -> bool:
    """Not so where a script without case holds a few Latin acronyms."""
    return is_shouted(text) and 2 * sum(map(str.isupper, text)) > sum(map(str.isalpha, text))


def _accented(word: str, dictionary: Dictionary) -> str:
    """Greek capitals drop the accent, and the word list gives it back."""
    lower = fold_case(word)
    vowels = [i for i, letter in enumerate(lower) if letter in _GREEK_ACCENTS]
    forms = [lower[:i] + _GREEK_ACCENTS[lower[i]] + lower[i + 1 :] for i in vowels]
    best = max([lower, *forms], key=dictionary.frequency)
    return word if best == lower else capitalised(best, dictionary.language)
