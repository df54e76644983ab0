"""Translation memories: files whose units name their own languages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from os.path import commonprefix

from exonym.corpus.formats.po import locale_code, read_po
from exonym.corpus.formats.segments import Unit
from exonym.corpus.formats.xml_memories import read_qt, read_tmx, read_xliff
from exonym.corpus.sources import SEARCHED_ROWS, Corpus, Format, Pair
from exonym.errors import InputError, redact
from exonym.languages.codes import language_name, language_of, named_language, region_in
from exonym.store.files import without_compression

READERS = {"tmx": read_tmx, "xliff": read_xliff, "po": read_po, "qt": read_qt}
MEMORY_FORMATS: dict[str, Format] = {"tmx": "tmx", "po": "po"}
MEMORY_FORMATS |= dict.fromkeys(("xlf", "xliff", "sdlxliff", "mqxliff", "mxliff"), "xliff")
_SAMPLE_UNITS, _LONGEST_CODE = 5000, 64
_KEY = re.compile(r"[A-Za-z][\w-]*([._:/][\w-]+)+|[a-z]+([A-Z][a-z]+)+", re.ASCII)


def recognise_memory(file: Corpus, wanted: Sequence[str]) -> list[Corpus]:
    """A corpus for each language and region. One in the source has the text of others' keys."""
    found: dict[tuple[str, str], None] = {}
    first, keys, reworded, number = "", 0, 0, 0
    for number, (_, texts, _) in enumerate(_units(file, file.urls[0]), 1):
        filled = [(_language(code), code) for code, text in texts if text.strip()]
        first = first or ", ".join(sorted(code[:_LONGEST_CODE] for code, _ in texts if code))
        if any(language == file.source for language, _ in filled):
            others = ((own, code) for own, code in filled if own not in (file.source, None))
            found |= {(own or "", region_in(code, own)): None for own, code in others}
        if len(filled) == 2 and file.format != "tmx":
            (_, source), (_, target) = texts
            keys += bool(_KEY.fullmatch(source)) and source != target
            reworded += source != target
        languages = {language for language, _ in found}
        is_enough = found and ("" in languages or languages.issuperset(wanted))
        if number >= (_SAMPLE_UNITS if is_enough else SEARCHED_ROWS):
            break
    if list(found) == [("", "")]:
        found = {_unstated_language(file, wanted): None}
    if not found and 2 * reworded > number:
        return [replace(file, language=file.source)]
    if not any(language for language, _ in found):
        seen = f" Its first is marked {first}." if first else ""
        raise InputError(
            f"{file.name} has no unit in {language_name(file.source)} and another language.{seen}"
            + " Name another source with --source." * ("," in first)
        )
    file = replace(file, has_keys=2 * keys > reworded)
    return [replace(file, language=own, region=region) for own, region in found if own]


def joined_by_key(corpora: Sequence[Corpus], skipped: list[str]) -> Iterator[Corpus]:
    """Some catalogues have keys as their sources, and the source text in a catalogue of its own."""
    keyed = {c.urls[0]: set(_by_key(c, c.urls[0])) for c in corpora if c.language == c.source}
    for corpus in (corpus for corpus in corpora if corpus.language != corpus.source):
        url, fitting = corpus.urls[-1], []
        if keyed and corpus.format in ("po", "xliff", "qt"):
            keys = {unit.texts[0][1] for unit in islice(_units(corpus, url), _SAMPLE_UNITS)}
            alike = (
                c.urls[0] for c in corpora if (c.language, c.format) == (c.source, corpus.format)
            )
            fitting = [other for other in alike if 2 * len(keys & keyed[other]) > len(keys)]
        if fitting:
            nearest = max(fitting, key=lambda other: len(commonprefix([other, url])))
            yield replace(corpus, urls=(nearest, url))
        elif corpus.has_keys:
            skipped.append(
                f"{redact(url)} has keys in place of English; name its English file too."
            )
        else:
            yield corpus


def read_memory(corpus: Corpus, dropped: Counter[str]) -> Iterator[Pair]:
    by_key = _by_key(corpus, corpus.urls[0]) if corpus.urls[1:] else None
    is_stated = False  # once a file names a translation's language, an unnamed one is not taken
    for line, texts, fault in _units(corpus, corpus.urls[-1]):
        filled = [(_language(code), code, text) for code, text in reversed(texts) if text.strip()]
        unit = {own: text for own, code, text in filled if _is_meant(corpus, own, code)}
        is_stated = is_stated or not unit.keys() <= {corpus.source, ""}
        source, target = unit.get(corpus.source, ""), unit.get(corpus.language, "")
        target = target or ("" if is_stated else unit.get("", ""))
        if fault or (source and not target and {own for own, *_ in filled} - {corpus.source, ""}):
            dropped[fault or "other language"] += 1
        else:
            yield Pair(line, source if by_key is None else by_key.get(source, ""), target)


def _is_meant(corpus: Corpus, language: str | None, code: str) -> bool:
    is_picky = corpus.region and language == corpus.language
    return not is_picky or region_in(code, language) == corpus.region


def _units(corpus: Corpus, url: str) -> Iterator[Unit]:
    return READERS[corpus.format](url, corpus.encoding)


def _by_key(corpus: Corpus, url: str) -> dict[str, str]:
    return {unit.texts[0][1]: unit.texts[-1][1] for unit in _units(corpus, url) if unit.texts}


@lru_cache(1024)
def _language(code: str) -> str | None:
    """Empty where the file gives no code, and None where its code is no language."""
    code = code.strip()[:_LONGEST_CODE]
    return code and (language_of(code) or named_language(code))


def _unstated_language(file: Corpus, wanted: Sequence[str]) -> tuple[str, str]:
    """From gettext's `de/LC_MESSAGES/app.po`, or `app.de.po` or `pt_BR.po`, or else --lang."""
    # Three letters are too often a word: app.po is not in Apma.
    path = without_compression(redact(file.urls[0]).split("::")[0])
    before = "[/._]" if file.format == "qt" else "[/.]"
    named = re.search(rf"([^/]+)/LC_MESSAGES/|{before}([a-z]{{2}}(?:[-_@]\w+)?)\.\w+$", path)
    if named and (language := language_of(code := locale_code(named[1] or named[2]))):
        return language, region_in(code, language)
    if len(wanted) != 1:
        raise InputError(f"{file.name} does not say its language; give one --lang.")
    return wanted[0], ""
