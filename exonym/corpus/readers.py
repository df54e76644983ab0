"""Reading a corpus as a stream of raw sentence pairs."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from exonym.corpus.discovery import Corpus
from exonym.errors import InputError
from exonym.files import file_name, read_lines


class Pair(NamedTuple):
    line: int
    source: str
    target: str


def read_pairs(corpus: Corpus) -> Iterator[Pair]:
    streams = [read_lines(url) for url in corpus.urls]
    lines = zip_longest(*streams)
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
