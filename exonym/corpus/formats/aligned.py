"""Two files with one sentence a line."""

import math
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from exonym.corpus.sources import Corpus, Pair
from exonym.errors import InputError
from exonym.store.files import file_name
from exonym.store.text import corpus_lines


def read_aligned(corpus: Corpus) -> Iterator[Pair]:
    lines, last = zip_longest(*_sides(corpus)), ("", "")
    for number, (source, target) in enumerate(lines, 1):
        if source is not None and target is not None:
            last = source, target
            yield Pair(number, source, target)
            continue
        longer, extra, blank = source is None, 1, (source or target).isspace()
        for left, right in lines:
            extra, blank = extra + 1, blank and (left or right).isspace()
        # Where both files end with a blank line, a stray one pushes text against the other's.
        is_pushed = last[not longer].isspace() and not last[longer].isspace()
        stray = _stray_line(corpus, longer) if is_pushed or not blank else None
        if blank and not stray:  # an editor's empty lines at the end of one file
            yield from (Pair(number + i, "", "") for i in range(extra))
            return
        counts = [number - 1 + (0 if side is None else extra) for side in (source, target)]
        names = [file_name(url) for url in corpus.urls]
        hint = f" Line {stray:,} of {names[longer]} is blank, and may be stray." if stray else ""
        raise InputError(
            f"{names[0]} has {counts[0]:,} lines but {names[1]} has {counts[1]:,}; "
            f"the files must be line-aligned.{hint}"
        )


def _sides(corpus: Corpus) -> list[Iterator[str]]:
    return [corpus_lines(url, corpus.encoding) for url in corpus.urls]


def _stray_line(corpus: Corpus, longer: int) -> int | None:
    """The longer file's blank line without which the two files' line lengths agree best."""
    lengths = [_lengths(side) for side in _sides(corpus)]
    best, lead = None, 0.0  # how much better the lines so far agree as they are than one line on
    rows = zip(pairwise(lengths[longer]), lengths[not longer], strict=False)
    for number, ((own, following), facing) in enumerate(rows, 1):
        if own is None and facing is not None and (best is None or lead > best[0]):
            best = lead, number
        lead += (facing or 0) * ((own or 0) - (following or 0))
    return best[1] if best else None


def _lengths(lines: Iterator[str]) -> Iterator[float | None]:
    """Each line's log length less the mean so far, or None for a blank line."""
    total, count = 0.0, 0
    for line in lines:
        if line.isspace():
            yield None
        else:
            total, count = total + math.log(len(line)), count + 1
            yield math.log(len(line)) - total / count
