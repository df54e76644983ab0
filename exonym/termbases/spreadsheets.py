"""Keeping a name text in a CSV file, which a spreadsheet may open."""

import re

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet would take for a formula, an error, a number, a date, a time or a truth value.
_NOT_TEXT = re.compile(
    rf"[=+\-@＝＋－＠].*|#.*[/!?].*|true|false|(?=.*\d)([\d\W]|e(?=[-+\d])|[ap]m\b|{_MONTH})+",
    re.IGNORECASE,
)


def as_text(name: str) -> str:
    return f"'{name}" if _NOT_TEXT.fullmatch(name) else name


def as_typed(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.fullmatch(cell[1:]) else cell
