"""The encoding of a file that can name its own."""

import codecs
import re

from exonym.store.files import open_bytes

_HEAD_BYTES = 1 << 20
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    b"<\0": "utf-16-le",
    b"\0<": "utf-16-be",
}
_DECLARED = re.compile(
    rb"""\A\s*<\?xml[^>]{1,99}encoding\s*=\s*["']([\w.-]+)|^"Content-Type:.{1,40}charset=([\w.-]+)""",
    re.MULTILINE,
)
# Windows writes the larger set under the smaller one's name.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}


def encoding_of(url: str, given: str) -> str:
    """What the file says, unless its bytes say otherwise: one `--encoding` serves many files."""
    with open_bytes(url) as file:
        head = file.read(_HEAD_BYTES)
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    if b"\0" in head:
        return given
    # An editor that saves as UTF-8 leaves the old declaration in place.
    own = "utf-8" if not head.isascii() and _is_utf8(head) else _declared(head) or "utf-8"
    return own if given in ("utf-8", own) or _decodes(url, own) else given


def _declared(head: bytes) -> str | None:
    if not (match := _DECLARED.search(head)):
        return None
    name = (match[1] or match[2]).decode()
    try:
        is_possible = match[0].decode(name) == match[0].decode("latin-1")
    except (LookupError, UnicodeError):
        return None
    name = codecs.lookup(name).name
    return _SUPERSETS.get(name, name) if is_possible else None


def _is_utf8(head: bytes) -> bool:
    try:
        codecs.utf_8_decode(head, "strict", False)
    except UnicodeError:
        return False
    return True


def _decodes(url: str, encoding: str) -> bool:
    with open_bytes(url) as file:
        try:
            for _ in codecs.iterdecode(iter(lambda: file.read(_HEAD_BYTES), b""), encoding):
                pass
        except UnicodeError:
            return False
    return True
