"""What a file's first bytes say about how a spreadsheet saved it."""

import codecs

from exonym.store.files import file_name, open_bytes, without_compression

WORKBOOK_ENDINGS = ("xlsx", "xlsm", "xlsb", "xls", "ods")
WORKBOOK = "workbook"
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip, and Excel before 2007


def saved_as(url: str, encoding: str = "utf-8") -> str:
    """`WORKBOOK`, `utf-16` for Excel's Unicode Text, or else `encoding`."""
    if without_compression(file_name(url)).lower().rpartition(".")[2] in WORKBOOK_ENDINGS:
        return WORKBOOK
    with open_bytes(url) as file:
        start = file.read(4)
    if start in _WORKBOOK_STARTS:
        return WORKBOOK
    is_marked = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return "utf-16" if is_marked and encoding == "utf-8" else encoding
