"""Reading a corpus of any format as a stream of raw sentence pairs."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from exonym.corpus.formats.delimited import read_table
from exonym.corpus.formats.records import read_json_lines, read_parquet, value_at
from exonym.corpus.formats.tmx import read_tmx
from exonym.corpus.sources import Corpus, Pair
from exonym.errors import InputError
from exonym.store.files import ENCODING_ADVICE, file_name, read_lines
from exonym.text.languages import ENGLISH


def read_pairs(corpus: Corpus, dropped: Counter[str]) -> Iterator[Pair]:
    """A row that cannot be split into its columns is counted in `dropped`."""
    if corpus.format == "lines":
        yield from _read_aligned(corpus)
        return
    for number, values in _read_values(corpus):
        if values is None:
            dropped["malformed"] += 1
        else:
            source, target, *score = values or ("", "")
            yield Pair(number, source, target, _number(score[0]) if score else None)


def _read_values(corpus: Corpus) -> Iterator[tuple[int, Sequence[str] | None]]:
    (url,), fields = corpus.urls, corpus.fields
    if corpus.format == "tmx":
        for line, unit in read_tmx(url):
            yield line, (unit.get(ENGLISH, ""), unit.get(corpus.language, ""))
    elif corpus.table:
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


def _read_aligned(corpus: Corpus) -> Iterator[Pair]:
    lines = zip_longest(*(read_lines(url, corpus.encoding, ENCODING_ADVICE) for url in corpus.urls))
    for number, (source, target) in enumerate(lines, 1):
        if source is not None and target is not None:
            yield Pair(number, source, target)
            continue
        extra, blank = 1, not (source or target).strip()
        for left, right in lines:
            extra, blank = extra + 1, blank and not (left or right).strip()
        if blank:  # an editor's empty lines at the end of one file
            yield from (Pair(number + i, "", "") for i in range(extra))
            return
        counts = [number - 1 + (0 if side is None else extra) for side in (source, target)]
        names = [file_name(url) for url in corpus.urls]
        raise InputError(
            f"{names[0]} has {counts[0]:,} lines but {names[1]} has {counts[1]:,}; "
            "the files must be line-aligned."
        )
