"""Print a workbook's rows as JSON. `workbooks` runs this file as a process of its own.

The arguments are a path, a limit on memory, the rows to read of each sheet (0 for all), and perhaps
the one sheet to read.
"""

import json
import resource
import sys
from contextlib import suppress

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def print_rows(path: str, memory: str, rows: str, only: str | None = None) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # macOS has no such limit, and a lower one may be set already
        resource.setrlimit(resource.RLIMIT_AS, (int(memory), int(memory)))
    book = CalamineWorkbook.from_path(path)
    for sheet in book.sheets_metadata:
        is_shown = (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        if is_shown and only in (None, sheet.name):
            cells = book.get_sheet_by_name(sheet.name)
            for number, row in enumerate(cells.to_python(False, int(rows) or None), 1):
                print(json.dumps([sheet.name, number, list(map(_text, row))]))


def _text(cell: object) -> str:
    """A workbook keeps 7 as 7.0."""
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


if __name__ == "__main__":
    try:
        print_rows(*sys.argv[1:])
    except CalamineError as error:
        sys.exit(str(error))
