"""Writing rows as spreadsheets and scripts do."""

import csv
import io
import json

import xlsxwriter


def delimited(rows, separator=",", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    buffer = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(buffer, options) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return buffer.getvalue()


def records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def saved(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return str(folder / name)


TABLES = {
    "a.tsv": lambda rows: delimited(rows, "\t"),
    "a.csv": delimited,
    "semicolons.csv": lambda rows: "\ufeff" + delimited(rows, ";"),
    "quoted.csv": lambda rows: delimited(rows, quoting=csv.QUOTE_ALL),
    "hint.csv": lambda rows: "sep=;\r\n" + delimited(rows, ";"),
    "unicode.txt": lambda rows: delimited(rows, "\t").encode("utf-16"),
    "a.xlsx": lambda rows: workbook(One=rows),
}
RECORDS = {
    "a.json": lambda rows: json.dumps(records(rows), indent=1),
    "held.json": lambda rows: json.dumps({"version": 1, "data": records(rows)}),
    "a.jsonl": lambda rows: "".join(json.dumps(record) + "\n" for record in records(rows)),
}
