"""Translation memories: files whose units name their own languages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from exonym.corpus.formats.charsets import encoding_of
from exonym.corpus.formats.po import locale_code, read_po
from exonym.corpus.formats.segments import Unit
from exonym.corpus.formats.tmx import read_tmx
from exonym.corpus.formats.xliff import read_xliff
from exonym.corpus.sources import Corpus, Format, Pair, ReadOptions
from exonym.errors import InputError, redact
from exonym.languages.codes import language_of, named_language
from exonym.languages.pair import ENGLISH
from exonym.store.files import file_name, without_compression

_FORMATS: dict[str, Format] = {
    "tmx": "tmx",
    "po": "po",
    **dict.fromkeys(("xlf", "xliff", "sdlxliff", "mqxliff", "mxliff"), "xliff"),
}
MEMORY_ENDINGS = tuple(_FORMATS)
_SAMPLE_UNITS = 5000
_SEARCHED_UNITS = 100_000  # for a language that starts late, in memories joined end to end
_LONGEST_CODE = 64


def recognise_memory(
    url: str, ending: str, wanted: Sequence[str], settings: ReadOptions
) -> list[Corpus]:
    kind, encoding = _FORMATS[ending], encoding_of(url, settings.encoding)
    found: set[str | None] = set()
    codes: set[str] = set()
    for number, (_, texts) in enumerate(_units(url, kind, encoding, Counter()), 1):
        languages = {_language(code) for code, text in texts if text.strip()}
        codes = codes or {code[:_LONGEST_CODE] for code, _ in texts if code}
        if ENGLISH in languages:
            found |= languages - {ENGLISH, None}
        is_enough = found and ("" in found or found.issuperset(wanted))
        if number >= (_SAMPLE_UNITS if is_enough else _SEARCHED_UNITS):
            break
    if found == {""}:
        found = {_unstated_language(url, wanted)}
    if not (named := sorted(filter(None, found))):
        seen = f" Its first is marked {', '.join(sorted(codes))}." if codes else ""
        raise InputError(f"{file_name(url)} has no unit in English and another language.{seen}")
    return [Corpus(language, (url,), kind, encoding=encoding) for language in named]


def read_memory(corpus: Corpus, dropped: Counter[str]) -> Iterator[Pair]:
    is_stated = False  # once a file names a translation's language, an unnamed one is not taken
    for line, texts in _units(corpus.urls[0], corpus.format, corpus.encoding, dropped):
        unit = {_language(code): text for code, text in reversed(texts) if text.strip()}
        is_stated = is_stated or not unit.keys() <= {ENGLISH, ""}
        unnamed = "" if is_stated else unit.get("", "")
        yield Pair(line, unit.get(ENGLISH, ""), unit.get(corpus.language, unnamed))


def _units(url: str, kind: Format, encoding: str, dropped: Counter[str]) -> Iterator[Unit]:
    if kind == "po":
        return read_po(url, encoding, dropped)
    return read_tmx(url, encoding) if kind == "tmx" else read_xliff(url, encoding)


@lru_cache(1024)
def _language(code: str) -> str | None:
    """Empty where the file gives no code, and None where its code is no language."""
    code = code.strip()[:_LONGEST_CODE]
    return code and (language_of(code) or named_language(code))


def _unstated_language(url: str, wanted: Sequence[str]) -> str:
    """From gettext's `de/LC_MESSAGES/app.po`, or `app.de.po` or `pt_BR.po`, or else --lang."""
    # Three letters are too often a word: app.po is not in Apma.
    path = without_compression(redact(url).split("::")[0])
    named = re.search(r"([^/]+)/LC_MESSAGES/|[/.]([a-z]{2}(?:[-_@]\w+)?)\.\w+$", path)
    language = named and language_of(locale_code(named[1] or named[2]))
    if language and language != ENGLISH:
        return language
    if len(wanted) != 1:
        raise InputError(f"{file_name(url)} does not say its language; give one --lang.")
    return wanted[0]
