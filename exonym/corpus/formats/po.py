"""Gettext's PO. polib reads the charset that it declares."""

import re
import tempfile
from bisect import bisect_left
from collections.abc import Iterator

import polib

from exonym.corpus.formats.lines import line_error
from exonym.corpus.formats.segments import Unit
from exonym.errors import InputError, redact
from exonym.languages.pair import ENGLISH
from exonym.store.text import ENCODING_ADVICE, not_text, open_text, split_lines

MAX_CHARACTERS = 100_000_000  # polib holds the whole file
_INVALID = (
    "not valid PO; expected msgid, then msgstr, each with its text in double quotes, "
    'and \\" for a quote within it'
)
_SCRIPTS = {"latin": "-Latn", "cyrillic": "-Cyrl"}  # as in sr@latin
_KEYWORD_ALONE = re.compile(r"msg\w+(\[\d+\])?")
_BYTE = re.compile(r"\\(?:\\|([23][0-7]{2})|x([89a-fA-F][\da-fA-F]))")


def read_po(url: str, encoding: str) -> Iterator[Unit]:
    with open_text(url, encoding, ENCODING_ADVICE) as (pieces, is_marked):
        lines = list(_for_polib(url, split_lines(url, pieces)))
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", errors="surrogateescape") as copy:
        print(*lines, sep="\n", file=copy, flush=True)
        try:
            is_decoded = is_marked or encoding != "utf-8"
            parsed = polib.pofile(copy.name, **({"encoding": "utf-8"} if is_decoded else {}))
        except OSError as error:
            named = re.findall(r"line (\d+)", str(error))
            raise line_error(url, int(named[-1]) if named else 1, _INVALID) from None
        except (UnicodeError, LookupError):
            problem = f"is not in the charset that it declares; save it so{ENCODING_ADVICE}"
            raise InputError(f"{redact(url)} {problem}.") from None
    source = locale_code(parsed.metadata.get("X-Source-Language") or ENGLISH)
    target = locale_code(parsed.metadata.get("Language", ""))
    starts = [number for number, line in enumerate(lines, 1) if line.startswith("msgid ")] or [1]
    for message in (message for message in parsed if not message.obsolete):
        line = starts[bisect_left(starts, message.linenum or 0, hi=len(starts) - 1)]
        forms = [text for _, text in sorted(message.msgstr_plural.items())] or [message.msgstr]
        for original, text in zip((message.msgid, message.msgid_plural), forms, strict=False):
            yield Unit(line, [(source, original), (target, text)], "fuzzy" * message.fuzzy)


def locale_code(locale: str) -> str:
    """`sr_RS.UTF-8@latin` gives `sr-Latn`."""
    code, _, variant = locale.partition("@")
    if script := _SCRIPTS.get(variant.lower()):
        return re.split("[-_.]", code)[0] + script
    return ENGLISH if code == "C" else code.partition(".")[0]


def _for_polib(url: str, lines: Iterator[str], size: int = 0) -> Iterator[str]:
    """Unlike msgfmt, it takes no escaped byte or keyword alone, and cuts an open string short."""
    for number, line in enumerate((own.strip().lstrip("\ufeff") for own in lines), 1):
        if (size := size + len(line) + 1) > MAX_CHARACTERS:
            raise InputError(f"{redact(url)} is past the limit of {MAX_CHARACTERS:,} characters.")
        if "\0" in line:
            raise not_text(url, number, "UTF-8", ENCODING_ADVICE)
        line += ' ""' * bool(_KEYWORD_ALONE.fullmatch(line))
        if line.startswith("#"):
            line *= line.startswith(("#,", "#~ "))
        elif line and not (line.endswith('"') and line.count('"') > 1):
            raise line_error(url, number, _INVALID)
        yield _BYTE.sub(_byte, line.replace("\r", " "))


def _byte(escape: re.Match[str]) -> str:
    value = int(escape[1], 8) if escape[1] else int(escape[2] or "0", 16)
    return chr(0xDC00 + value) if value else escape[0]
