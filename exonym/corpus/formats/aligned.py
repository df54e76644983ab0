"""Two files with one sentence a line."""

from collections.abc import Iterator
from itertools import zip_longest

from exonym.corpus.sources import Corpus, Pair
from exonym.errors import InputError
from exonym.store.files import ENCODING_ADVICE, file_name, read_lines


def read_aligned(corpus: Corpus) -> Iterator[Pair]:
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
