"""A pair of subtitle files, matched by time."""

from collections import Counter
from collections.abc import Iterator

from exonym.corpus.sources import Corpus, Pair

SUBTITLE_ENDINGS = ("srt", "vtt", "ass", "ssa")


def read_subtitles(corpus: Corpus, dropped: Counter[str]) -> Iterator[Pair]:
    raise NotImplementedError
