"""Reading a corpus of any format as a stream of raw sentence pairs."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from exonym.corpus.formats.aligned import read_aligned
from exonym.corpus.formats.delimited import read_table
from exonym.corpus.formats.memories import read_memory
from exonym.corpus.formats.records import read_records, value_at
from exonym.corpus.formats.subtitles import read_subtitles
from exonym.corpus.formats.workbooks import read_sheets
from exonym.corpus.sources import Corpus, Pair, Table
from exonym.languages.codes import language_of
from exonym.languages.pair import ENGLISH
from exonym.store.files import ENCODING_ADVICE, read_lines


def read_pairs(corpus: Corpus, dropped: Counter[str]) -> Iterator[Pair]:
    """A row that cannot be split into its columns is counted in `dropped`."""
    if corpus.format == "lines":
        return read_aligned(corpus)
    if corpus.format == "subtitles":
        return read_subtitles(corpus, dropped)
    if corpus.format in ("tmx", "xliff", "po"):
        return read_memory(corpus, dropped)
    return _read_rows(corpus, dropped)


def _read_rows(corpus: Corpus, dropped: Counter[str]) -> Iterator[Pair]:
    sides = [ENGLISH, corpus.language]
    for number, values in _read_values(corpus):
        if values is None:
            dropped["malformed"] += 1
            continue
        source, target, *score = values[: len(corpus.fields)]
        given = [language_of(code.strip()) for code in values[len(corpus.fields) :]]
        if given == sides[::-1]:
            source, target = target, source
        elif any(given) and given != sides:
            dropped["other language"] += 1
            continue
        yield Pair(number, source, target, _number(score[0]) if score and any(values) else None)


def _read_values(corpus: Corpus) -> Iterator[tuple[int, Sequence[str] | None]]:
    (url,), fields = corpus.urls, corpus.fields + corpus.codes
    if not (table := corpus.table):
        for number, record in enumerate(
            read_records(url, corpus.format, corpus.encoding, fields), 1
        ):
            yield number, None if record is None else [value_at(record, field) for field in fields]
        return
    columns = [field for field in fields if isinstance(field, int)]
    for number, cells in _read_cells(corpus, table):
        # A short row is whole if it lacks only what follows the two texts.
        is_broken = len(cells) <= max(columns[:2]) or any(map(str.strip, cells[table.width :]))
        if is_broken and any(map(str.strip, cells)):
            yield number, None
        else:
            yield number, [cells[column] if column < len(cells) else "" for column in columns]


def _read_cells(corpus: Corpus, table: Table) -> Iterator[tuple[int, list[str]]]:
    (url,) = corpus.urls
    if corpus.sheet:
        return ((n, cells) for _, n, cells in read_sheets(url, corpus.sheet) if n > table.header)
    return read_table(read_lines(url, corpus.encoding, ENCODING_ADVICE), table, corpus.name)


def _number(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan
