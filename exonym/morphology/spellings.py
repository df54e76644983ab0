"""A mention's translation as ordinary text would spell it."""

from functools import cache

import regex

from exonym.languages.language import Language
from exonym.morphology.dictionaries import Dictionary
from exonym.projection.mentions import Mention
from exonym.tagging.headlines import is_shouted
from exonym.tagging.source import SourceLanguage
from exonym.text.case import fold_case
from exonym.text.romanise import romanise
from exonym.text.scripts import UNSPACED

LONGEST_ACRONYM = 4
_SHORTEST_NAME = 2
_LEAST_LENGTH = 0.6  # of the English name's; anything shorter in capitals is an acronym
# In a language with no rule for it, a prefix shows by what follows: the English name.
_PREFIX = regex.compile(r"\p{L}\p{Ll}{0,8}['’-]?(?=\p{Lu}\p{L})")


def ordinary_spelling(
    mention: Mention, name: str, dictionary: Dictionary, source: SourceLanguage
) -> tuple[str, bool]:
    """Without a prefix, and in the capitals of a name. Also whether those had to be guessed."""
    spelling = dictionary.language.spelling
    text = _without_words_beside(spelling.of_name(mention.target), mention, dictionary.language)
    text = _without_prefix(text, name, dictionary.language, source)
    is_long = len(text) >= _LEAST_LENGTH * len(name)
    is_long |= mention.english.isupper() and len(text) > LONGEST_ACRONYM  # both in a dateline
    if text.isupper() and not name.isupper() and is_long:
        if len(text) > LONGEST_ACRONYM or _is_all_capitals(mention.target_text):
            words = spelling.in_title_case(text).split(" ")
            return " ".join(_accented(word, dictionary) for word in words), True
    elif text.islower() and mention.english.islower() and not name.islower():
        return " ".join(map(spelling.capitalised, text.split(" "))), True
    return text, False


def _without_words_beside(text: str, mention: Mention, language: Language) -> str:
    """Khmer writes "country Japan", and Japanese "Smith Mr". Mexico City keeps its "city"."""
    words, folded = _words_beside(language), fold_case(text)
    if not (folded.startswith(words) or folded.endswith(words)):
        return text
    english = regex.findall(r"\w+", fold_case(mention.source))
    if mention.is_quoted or (len(english) > 1 and mention.kind not in ("PER", "LOC")):
        return text  # a title may be translated freely
    if len(english) > 1 and not language.beside_names.keys().isdisjoint(english):
        return text
    for word in words:
        folded, space = fold_case(text), "" if UNSPACED.search(word) else " "
        is_letter = len(word) == 1 and not mention.is_person  # many places end in it by right
        is_needed = mention.is_person and space and text.count(" ") <= mention.source.count(" ")
        if is_letter or is_needed or len(text) < len(word) + _SHORTEST_NAME or word in english:
            continue
        if folded.startswith(word + space):
            text = text[len(word) :].lstrip()
        elif folded.endswith(space + word):
            text = text[: -len(word)].rstrip()
    return text


@cache
def _words_beside(language: Language) -> tuple[str, ...]:
    words = {word for own in language.beside_names.values() for word in own}
    return tuple(sorted(words, key=lambda word: (-len(word), word)))


def _without_prefix(text: str, name: str, language: Language, source: SourceLanguage) -> str:
    if not name[0].isupper() or text.isupper() or not (prefix := _PREFIX.match(text)):
        return text
    english = romanise(name)
    has_particle = regex.split(r"\W", english)[0] in source.language.words.get("particles", ())
    if has_particle or english.startswith(romanise(text)[:3]):
        return text
    if listed := language.inflection.prefix_before_capital(text):
        return text.removeprefix(listed)
    # At the start of a sentence the prefix has a capital too, and so has the Mac of MacArthur.
    rest = text[prefix.end() :]
    is_word = text[0].isupper() and "-" in romanise(prefix[0])[3:]
    return rest if romanise(rest).startswith(english[:3]) and not is_word else text


def _is_all_capitals(text: str) -> bool:
    """Not so where a script without case holds a few Latin acronyms."""
    return is_shouted(text) and 2 * sum(map(str.isupper, text)) > sum(map(str.isalpha, text))


def _accented(word: str, dictionary: Dictionary) -> str:
    """Where capitals drop the accent, the word list gives it back."""
    lower, spelling = fold_case(word), dictionary.language.spelling
    best = max([lower, *spelling.with_an_accent(lower)], key=dictionary.frequency)
    return word if best == lower else spelling.capitalised(best)
