"""Language codes: one spelling for each language and script."""

from functools import cache

import langcodes

from exonym.errors import InputError

ENGLISH = "en"
# File endings and labels that happen to be ISO 639-3 codes too.
_NOT_LANGUAGES = frozenset(
    "all bpe csv dat dev doc ids idx log map old out pdf raw ref sgm spm src tar tgt tmp tmx tok "
    "trg tsv txt und url xml yml zip".split()
)


@cache
def language_of(code: str) -> str | None:
    """`rus_Cyrl` gives `ru`, and `zho-TW` gives `zh-Hant`. What is no language gives None."""
    if code.lower() in _NOT_LANGUAGES:
        return None
    try:
        tag = langcodes.get(code.removesuffix("_XX")).prefer_macrolanguage()
    except ValueError:
        return None
    if not tag.language or not tag.is_valid() or tag.private or tag.extensions:
        return None
    script = tag.maximize().script
    usual = langcodes.get(tag.language).maximize().script
    return tag.language if script == usual else f"{tag.language}-{script}"


def named_language(name: str) -> str | None:
    """The language of an English name, such as Russian."""
    try:
        tag = langcodes.find(name, "en")
    except LookupError:
        return None
    is_whole = tag.language_name().lower() == name.split(" (")[0].lower()
    return language_of(str(tag)) if is_whole else None


def parse_language(code: str) -> str:
    """The language that a user asked for, which cannot be English."""
    language = language_of(code.strip())
    if language is None:
        raise InputError(f"'{code}' is not a language code; use one such as ru, rus or zh-Hant.")
    if language == ENGLISH:
        raise InputError("English is always the source; name the other language.")
    return language


def language_name(language: str) -> str:
    return langcodes.get(language).display_name()
