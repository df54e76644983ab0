"""Reading a corpus of any format as a stream of raw sentence pairs."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from exonym.corpus.formats.aligned import read_aligned
from exonym.corpus.formats.delimited import read_table
from exonym.corpus.formats.memories import read_memory
from exonym.corpus.formats.records import read_json_lines, read_parquet, value_at
from exonym.corpus.formats.subtitles import read_subtitles
from exonym.corpus.sources import Corpus, Pair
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
    for number, values in _read_values(corpus):
        if values is None:
            dropped["malformed"] += 1
        else:
            source, target, *score = values or ("", "")
            yield Pair(number, source, target, _number(score[0]) if score else None)


def _read_values(corpus: Corpus) -> Iterator[tuple[int, Sequence[str] | None]]:
    (url,), fields = corpus.urls, corpus.fields
    if corpus.table:
        lines = read_lines(url, corpus.encoding, ENCODING_ADVICE)
        for line, cells in read_table(lines, corpus.table):
            yield line, cells and [cells[field] for field in fields if isinstance(field, int)]
    else:
        is_parquet = corpus.format == "parquet"
        records = read_parquet(url, fields) if is_parquet else read_json_lines(url, corpus.encoding)
        for number, record in enumerate(records, 1):
            yield number, None if record is None else [value_at(record, field) for field in fields]


def _number(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return math.nan
