"""Translation memories: files whose units name their own languages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from exonym.corpus.formats.tmx import read_tmx
from exonym.corpus.sources import Corpus, Pair, ReadOptions
from exonym.errors import InputError
from exonym.store.files import file_name
from exonym.text.languages import ENGLISH

MEMORY_ENDINGS = ("tmx",)
_SAMPLE_UNITS = 5000


def recognise_memory(
    url: str, ending: str, wanted: Sequence[str], settings: ReadOptions
) -> list[Corpus]:
    units = (unit for _, unit in islice(read_tmx(url), _SAMPLE_UNITS) if ENGLISH in unit)
    found = {language for unit in units for language in unit} - {ENGLISH}
    if not found:
        raise InputError(f"{file_name(url)} has no unit in English and another language.")
    return [Corpus(language, (url,), "tmx") for language in sorted(found)]


def read_memory(corpus: Corpus, dropped: Counter[str]) -> Iterator[Pair]:
    for line, unit in read_tmx(corpus.urls[0]):
        yield Pair(line, unit.get(ENGLISH, ""), unit.get(corpus.language, ""))
