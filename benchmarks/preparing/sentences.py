"""Sentence pairs from WMT's test sets, ParaCrawl's human evaluations and OPUS."""

import html
import io
import zipfile
from pathlib import Path

from common import read_lines

from preparing.files import DownloadError, download, rows


def web_pairs(folders, code):
    """Every pair, whatever its verdict. The columns are two addresses, then the two sentences."""
    for folder in folders:
        yield from ((row[2], row[3]) for row in rows(f"{folder}/sorted.en-{code}") if len(row) > 3)


def opus_pairs(address, corpus, code):
    """OPUS's "moses" format is a zip file with one line-aligned member for each language."""
    try:
        with zipfile.ZipFile(io.BytesIO(download(address))) as archive:
            sides = [archive.read(f"{corpus}.en-{code}.{side}").decode() for side in ("en", code)]
        pairs = list(zip(*(map(str.strip, side.split("\n")) for side in sides), strict=True))
    except (zipfile.BadZipFile, KeyError, ValueError) as error:
        raise DownloadError(f"The format of {address} has changed: {error}") from error
    return [pair for pair in pairs if all(pair)]


def wmt_test_sets():
    from sacrebleu.dataset import DATASETS

    return [DATASETS[f"wmt{year:02}"] for year in range(8, 25)]


def news_pairs(test_sets, code):
    """Both directions of each year, in order. The early years hold the same pairs in both."""
    seen = set()
    for test_set in test_sets():
        for direction, step in ((f"en-{code}", 1), (f"{code}-en", -1)):
            if direction in test_set.langpairs:
                for pair in zip(*_sides(test_set, direction)[::step], strict=True):
                    if all(pair) and pair not in seen:
                        seen.add(pair)
                        yield pair


def _sides(test_set, direction):
    try:
        paths = test_set.get_source_file(direction), test_set.get_reference_files(direction)[0]
    except OSError as error:
        raise DownloadError(f"Cannot download {', '.join(test_set.data)}: {error}") from error
    return [[html.unescape(line) for line in read_lines(Path(path))] for path in paths]
