"""Language codes: one spelling for each language and script."""

import re
from contextlib import suppress
from functools import cache, lru_cache

import langcodes
import regex

from exonym.errors import InputError
from exonym.languages.pair import ENGLISH

# File endings and labels that happen to be ISO 639-3 codes too, and the codes for no one language.
_NOT_LANGUAGES = frozenset(
    "all bpe csv dat dev doc ids idx log map old out pdf raw ref sgm spm src tar tgt tmp tmx tok "
    "trg tsv txt und url xml yml zip ass srt ssa mis mul zxx".split()
)
_CODE = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8}){0,8}")
# CCAligned made up two letters for the languages that have none, and OPUS drops their regions.
# The rest are Global Voices', and older ones of Windows and Trados.
_OTHER_CODES = dict(
    pair.split(":")
    for pair in (
        "cb:ckb cx:ceb ns:nso qa:shn qd:kac sy:syr sz:szl tz:tzm zz:zza zhs:zh zht:zh-Hant jp:ja "
        "zh-chs:zh zh-cht:zh-Hant es-em:es es-xl:es-419 es-la:es-419 no-ny:nn no-bok:nb no-nyn:nn "
        "sr-sp:sr sr-sp-latn:sr-Latn sr-sp-cyrl:sr"
    ).split()
)
# FLORES names these languages' usual scripts, which CLDR calls otherwise or does not know.
_USUAL_SCRIPTS = frozenset("ko-Hang acm-Arab acq-Arab ajp-Arab apc-Arab azb-Arab pbt-Arab".split())
# Private use, CCAligned's mark for no region, and the Glottocode of FLORES+.
_REMARK = re.compile(r"[-_]x[-_].*|_xx$|_[a-z]{4}\d{4}$")
# English names in wide use that are not CLDR's first choice.
_OTHER_NAMES = {"bengali": "bn", "farsi": "fa", "mandarin": "zh", "oriya": "or", "slovene": "sl"}
_SCRIPT_NAMES = {"simplified": "Hans", "traditional": "Hant", "latin": "Latn", "cyrillic": "Cyrl"}
_REGIONAL = re.compile(
    r"(?<![A-Za-z])(?=([A-Za-z]{2,3}(?:[-_][A-Za-z]{4})?[-_](?!en|EN)(?:[A-Za-z]{2}|419))(?![A-Za-z]))"
)
_KINDS = re.compile(r"(simplified|traditional|brazilian|european|british|american) (.+)")


def _tag(code: str) -> langcodes.Language:
    code = _REMARK.sub("", code.strip().lower()).replace("_", "-")
    if own := _OTHER_CODES.get(code) or _OTHER_CODES.get(code.partition("-")[0]):
        return langcodes.get(own)
    # Trados numbers its variants, as in SV-01, and older Windows put the script last.
    return langcodes.get(re.sub(r"(-[a-z]{2})(-latn|-cyrl)$|-0\d$", r"\2\1", code))


@cache
def language_of(code: str) -> str | None:
    """`rus_Cyrl` gives `ru`, and `zho-TW` gives `zh-Hant`. What is no language gives None."""
    if code.lower() in _NOT_LANGUAGES or not _CODE.fullmatch(code):
        return None
    try:
        tag = _tag(code).prefer_macrolanguage()
    except ValueError:
        return None
    if not (tag.language or "").isalpha() or not tag.is_valid() or tag.extensions:
        return None
    script = tag.maximize().script
    usual = langcodes.get(str(tag.language)).maximize().script
    spelled = f"{tag.language}-{script}"
    return tag.language if script == usual or spelled in _USUAL_SCRIPTS else spelled


def stands_for(code: str, language: str) -> bool:
    """Corpora call Bokmål by its own code, or by that of Norwegian."""
    return language_of(code) == language or {language_of(code), language} == {"no", "nb"}


def region_of(code: str) -> str | None:
    """`BR` for `pt_br`. The code must be a language's."""
    return _tag(code).territory


@lru_cache(1024)
def region_in(text: str, language: str | None) -> str:
    """The region that a code, a heading or a file's name gives this language, or ""."""
    for code in _REGIONAL.findall(text):
        if language and language_of(code) == language:
            return region_of(code) or ""
    for name, kind in ((text, "language"), (text.partition("(")[2].rstrip(") "), "territory")):
        with suppress(LookupError):
            if " " in text and (region := langcodes.Language.find_name(kind, name, "en").territory):
                return region
    return ""


@cache
def has_speakers(code: str) -> bool:
    """Whether CLDR counts speakers of the language, in the code's region if it has one.

    It counts none for most of ISO 639-3, where almost any three letters are some language.
    """
    return bool(_tag(code).prefer_macrolanguage().speaking_population())


@cache
def named_language(name: str) -> str | None:
    """The language of an English name, such as Russian or Chinese (Traditional)."""
    plain, _, kind = name.lower().partition(" (")
    if match := _KINDS.fullmatch(plain):
        kind, plain = match.groups()
    if not (code := _OTHER_NAMES.get(plain)):
        try:
            tag = langcodes.find(plain, "en")
        except LookupError:
            return None
        if tag.language_name().lower() != plain:
            return None
        code = str(tag)
    script = _SCRIPT_NAMES.get(kind.removesuffix(")"))
    return language_of(f"{code}-{script}" if script else code)


def parse_code(code: str) -> str:
    """The language that a user named."""
    if (language := language_of(code.strip())) is None:
        raise InputError(f"'{code}' is not a language code; use one such as ru, rus or zh-Hant.")
    return language


def parse_language(code: str, source: str = ENGLISH) -> str:
    """The language that a user asked to translate into."""
    if (language := parse_code(code)) == source:
        raise InputError(
            f"{language_name(source)} is the source; name the other language, or give --source."
        )
    return language


def usual_region(language: str) -> str:
    return langcodes.get(language).maximize().territory or ""


def laser_code(word: str) -> str:
    """For a single word, LASER needs to know only whether it is Greek, which it romanises."""
    return "el" if regex.match(r"\p{Greek}", word) else ENGLISH


def language_name(language: str) -> str:
    return langcodes.get(language).display_name()
