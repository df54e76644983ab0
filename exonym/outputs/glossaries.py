"""A lexicon in the formats of other tools."""

import csv
import heapq
import re
from collections import Counter
from collections.abc import Iterable
from importlib.metadata import version
from itertools import groupby
from typing import TextIO
from xml.sax.saxutils import escape

from exonym.lexicon.entries import Entry
from exonym.outputs.lexicon import COLUMNS

_XLENT_TYPES = {"PER": "PERSON", "LOC": "LOCATION", "ORG": "ORGANIZATION"}
_DEEPL_TERM_BYTES, _DEEPL_BYTES = 1024, 10 << 20
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet would take for a formula, a number, a date, a time or a truth value.
_NOT_TEXT = re.compile(
    rf"[=+\-@#＝＋－＠].*|true|false|(?=.*\d)([\d\W]|e(?=[-+\d])|[ap]m\b|{_MONTH})+", re.IGNORECASE
)


def write_xlent(
    file: TextIO, entries: Iterable[Entry], language: str, counts: Counter[str]
) -> None:
    for entry in entries:
        kind = _XLENT_TYPES.get(entry["type"], entry["type"])
        print(kind, entry["source"], entry["target"], entry["count"], sep="\t", file=file)
        counts["written"] += 1


def write_glossary(
    file: TextIO, entries: Iterable[Entry], language: str, counts: Counter[str]
) -> None:
    """DeepL takes each source once. Past its size limit, the rarest names go."""
    heap: list[tuple[int, float, bytes]] = []
    size = 0
    for _, group in groupby(entries, lambda entry: entry["source"]):
        best, *others = group
        counts["second translations"] += len(others)
        terms = best["source"], best["target"]
        if any(len(t.encode()) > _DEEPL_TERM_BYTES or _CONTROL.search(t) for t in terms):
            counts["terms that DeepL refuses"] += 1
            continue
        line = ("\t".join(terms) + "\n").encode()
        heapq.heappush(heap, (best["count"] + 10**9 * best["corrected"], best["score"], line))
        size += len(line)
        while size > _DEEPL_BYTES:
            size -= len(heapq.heappop(heap)[2])
            counts["past DeepL's 10 MiB"] += 1
    file.writelines(sorted(line.decode() for _, _, line in heap))
    counts["written"] = len(heap)


def write_csv(file: TextIO, entries: Iterable[Entry], language: str, counts: Counter[str]) -> None:
    file.write("\ufeff")  # without it, Excel reads the file in a legacy encoding
    rows = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(COLUMNS)
    for entry in entries:
        cells = (entry[column] for column in COLUMNS)
        rows.writerow(
            f"'{c}" if isinstance(c, str) and _NOT_TEXT.fullmatch(c) else c for c in cells
        )
        counts["written"] += 1


def write_tmx(file: TextIO, entries: Iterable[Entry], language: str, counts: Counter[str]) -> None:
    file.write(
        '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
        f'<header creationtool="Exonym" creationtoolversion="{version("exonym")}" segtype="phrase" '
        'o-tmf="Exonym" adminlang="en" srclang="en" datatype="plaintext"/>\n<body>\n'
    )
    for entry in entries:
        file.write("<tu>")
        for column in COLUMNS[2:]:
            file.write(f'<prop type="x-{column}">{escape(str(entry[column]))}</prop>')
        for code, side in (("en", "source"), (language, "target")):
            file.write(f'<tuv xml:lang="{code}"><seg>{escape(entry[side])}</seg></tuv>')
        file.write("</tu>\n")
        counts["written"] += 1
    file.write("</body>\n</tmx>\n")
