"""Reading a corpus of any format as a stream of raw sentence pairs."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from exonym.corpus.columns import common_english, source_first
from exonym.corpus.formats.aligned import read_aligned
from exonym.corpus.formats.delimited import SAMPLE_ROWS, read_table
from exonym.corpus.formats.memories import READERS, read_memory
from exonym.corpus.formats.records import leaves, read_records, value_at
from exonym.corpus.formats.subtitles import read_subtitles
from exonym.corpus.formats.workbooks import read_sheets
from exonym.corpus.headings import heading_language
from exonym.corpus.markup import without_accelerator
from exonym.corpus.sources import Corpus, Pair, Table
from exonym.errors import InputError
from exonym.languages.codes import language_name, language_of, region_in
from exonym.languages.pair import ENGLISH
from exonym.store.text import UNDECODED, corpus_lines

UNREADABLE = ("malformed", "invalid bytes")
_ENGLISH_HEADING = re.compile(r"en(g|glish)?([-_ ].{0,20})?", re.I)
_PLAINLY_ENGLISH = 0.15  # its share of function words; English prose has a quarter


def read_pairs(corpus: Corpus, dropped: Counter[str]) -> Iterator[Pair]:
    """What is left out is counted in `dropped`."""
    pairs = _read_format(corpus, dropped)
    first = list(islice(pairs, SAMPLE_ROWS))
    if _is_swapped(corpus.source, [p.source for p in first], [p.target for p in first]):
        raise InputError(
            f"{corpus.name} has its sides swapped: the {corpus.language} side is the "
            f"{language_name(corpus.source)}. Correct its header or its name, or give "
            "--columns SOURCE,OTHER."
        )
    for pair in chain(first, pairs):
        if UNDECODED.search(pair.source + pair.target):
            dropped["invalid bytes"] += 1
        else:
            yield pair


def _is_swapped(source: str, own: Sequence[str], other: Sequence[str]) -> bool:
    if source != ENGLISH:
        return source_first(source, own, other) is False
    return common_english(other) > max(_PLAINLY_ENGLISH, 3 * common_english(own))


def _read_format(corpus: Corpus, dropped: Counter[str]) -> Iterator[Pair]:
    if corpus.format in READERS:
        units = read_memory(corpus, dropped)
        return (Pair(n, without_accelerator(a), without_accelerator(b)) for n, a, b, _ in units)
    if corpus.format == "subtitles":
        return read_subtitles(corpus, dropped)
    return read_aligned(corpus) if corpus.format == "lines" else _read_rows(corpus, dropped)


def _read_rows(corpus: Corpus, dropped: Counter[str]) -> Iterator[Pair]:
    sides = [corpus.source, corpus.language]
    has_header = corpus.table and corpus.table.header
    for number, values in _read_values(corpus):
        if isinstance(values, str):
            dropped[values] += 1
            continue
        (source, target, *score), codes = values[: len(corpus.fields)], values[len(corpus.fields) :]
        given = [language_of(code.strip()) for code in codes]
        regions = {region_in(code, corpus.language) for code in codes} - {"", corpus.region}
        if any(given) and (set(given) != set(sides) or (corpus.region and regions)):
            dropped["other language"] += 1
        elif has_header and (headed := _languages_of(corpus, source, target)):
            if headed != sides:
                raise InputError(
                    f"{corpus.name}, {corpus.unit} {number:,}: a second header names other "
                    f"columns ({source.strip()}, {target.strip()}); split the file there."
                )
            dropped["repeated header"] += 1
        else:
            source, target = (target, source) if given == sides[::-1] else (source, target)
            yield Pair(number, source, target, _number(score[0]) if score and any(values) else None)


def _languages_of(corpus: Corpus, *cells: str) -> list[str | None]:
    """Those that a row names, if it is a header."""
    cells = tuple(cell.strip("\ufeff ") for cell in cells)
    is_likely = corpus.source in cells or any(map(_ENGLISH_HEADING.fullmatch, cells))
    found = list(map(heading_language, cells)) if is_likely else []
    return found if all(found) and len(set(found)) == 2 else []


def _read_values(corpus: Corpus) -> Iterator[tuple[int, Sequence[str] | str]]:
    """Each row's chosen values, or why it has none."""
    (url,), fields, name = corpus.urls, corpus.fields + corpus.codes, corpus.name
    if not (table := corpus.table):
        for number, own in enumerate(read_records(url, corpus.format, corpus.encoding, fields), 1):
            values = [value_at(own, field, name) for field in fields]
            others = (heading_language(f[-1]) for f in leaves(own or {}) if value_at(own, f))
            is_other = not values[1] and set(others) - {None, corpus.source}
            yield number, "malformed" if own is None else "other language" if is_other else values
        return
    columns = [field for field in fields if isinstance(field, int)]
    for number, cells in _read_cells(corpus, table):
        # A short row is whole if it lacks only what follows the two texts.
        is_broken = len(cells) <= max(columns[:2]) or any(map(str.strip, cells[table.width :]))
        if is_broken and any(map(str.strip, cells)):
            yield number, "malformed"
        else:
            yield number, [cells[column] if column < len(cells) else "" for column in columns]


def _read_cells(corpus: Corpus, table: Table) -> Iterator[tuple[int, list[str]]]:
    (url,) = corpus.urls
    if corpus.sheet:
        return ((n, cells) for _, n, cells in read_sheets(url, corpus.sheet) if n > table.header)
    return read_table(corpus_lines(url, corpus.encoding), table, corpus.name)


def _number(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan
