"""Gettext's PO, as a stream of messages. polib holds all that it is given, so it gets one entry."""

import re
from collections import Counter
from collections.abc import Iterator

import polib

from exonym.corpus.formats.segments import Unit
from exonym.errors import InputError, redact
from exonym.languages.pair import ENGLISH
from exonym.store.files import ENCODING_ADVICE, read_lines

MAX_ENTRY_LINES = 10_000
MAX_ENTRY_CHARACTERS = 1_000_000
_SCRIPTS = {"latin": "-Latn", "cyrillic": "-Cyrl"}  # as in sr@latin

Entry = list[tuple[int, str]]  # its lines, with their numbers


def read_po(url: str, encoding: str, dropped: Counter[str]) -> Iterator[Unit]:
    source, target = ENGLISH, ""
    for entry in _entries(url, encoding):
        parsed = _parse(url, entry)
        source = locale_code(parsed.metadata.get("X-Source-Language") or source)
        target = locale_code(parsed.metadata.get("Language", target))
        for message in parsed:
            line = next(number for number, text in entry if text.startswith("msgid"))
            forms = [text for _, text in sorted(message.msgstr_plural.items())] or [message.msgstr]
            if message.fuzzy:  # gettext's guess, taken from another message
                dropped["fuzzy"] += 1
                continue
            for original, text in zip((message.msgid, message.msgid_plural), forms, strict=False):
                yield line, [(source, original), (target, text)]


def locale_code(locale: str) -> str:
    """`sr_RS.UTF-8@latin` gives `sr-Latn`."""
    code, _, variant = locale.partition("@")
    if script := _SCRIPTS.get(variant.lower()):
        return re.split("[-_.]", code)[0] + script
    return ENGLISH if code == "C" else code.partition(".")[0]


def _entries(url: str, encoding: str) -> Iterator[Entry]:
    entry: Entry = []
    size, is_whole = 0, False
    for number, raw in enumerate(read_lines(url, encoding, ENCODING_ADVICE), 1):
        line = " ".join(raw.splitlines()).strip().lstrip("\ufeff")  # polib ends lines at U+2028 too
        if line.startswith("#~") and not is_whole:
            entry = []  # the flags of an obsolete message
        if not line or (line.startswith("#") and not line.startswith("#,")):
            continue
        if is_whole and line.startswith(("#,", "msgctxt", "msgid")):
            yield entry
            entry, size, is_whole = [], 0, False
        entry.append((number, line))
        size += len(line)
        is_whole = is_whole or line.startswith("msgstr")
        if len(entry) > MAX_ENTRY_LINES or size > MAX_ENTRY_CHARACTERS:
            raise InputError(
                f"{redact(url)}, line {number:,}: an entry is longer than the limit of "
                f"{MAX_ENTRY_LINES:,} lines or {MAX_ENTRY_CHARACTERS:,} characters."
            )
        if not line.startswith("#") and not (line.endswith('"') and line.count('"') > 1):
            raise _invalid(url, number)  # polib would cut off its last letter
    if entry:
        yield entry


def _parse(url: str, entry: Entry) -> polib.POFile:
    try:
        # With no line feed, polib would first try the text as a path.
        return polib.pofile("".join(f"{line}\n" for _, line in entry), encoding="utf-8")
    except OSError as error:
        place = re.search(r"\(line (\d+)\)", str(error))
        raise _invalid(url, entry[int(place[1]) - 1 if place else 0][0]) from None


def _invalid(url: str, line: int) -> InputError:
    return InputError(
        f"{redact(url)}, line {line:,}: not valid PO; expected msgid, then msgstr, each with its "
        'text in double quotes, and \\" for a quote within it.'
    )
