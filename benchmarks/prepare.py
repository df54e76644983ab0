"""Download the public data that fit.py reads, and lay it out. Files that exist are kept."""

import sys
from dataclasses import dataclass
from pathlib import Path

from common import NTREX_LANGUAGES, parser_for, read_lines
from fitting.labels import FOLDER, cleaned, pair_hash
from preparing.files import DownloadError, copy, save_lines
from preparing.names import name_lists
from preparing.sentences import news_pairs, opus_pairs, web_pairs, wmt_test_sets

NEWS_LANGUAGES = ("ru", "zh", "tr", "de")
WEB_LANGUAGES = ("de", "pl", "fi", "bg")
NAME_LANGUAGES = ("ru", "zh", "tr", "ta")
NTREX_CODES = {
    "ru": "rus",
    "zh": "zho-CN",
    "tr": "tur",
    "ar": "arb",
    "hi": "hin",
    "ro": "ron",
    "et": "est",
    "hy": "hye",
    "ta": "tam",
}
GITHUB = "https://raw.githubusercontent.com"
PARACRAWL = f"{GITHUB}/paracrawl/human-evaluations"


@dataclass(frozen=True)
class Sources:
    ntrex: str = f"{GITHUB}/MicrosoftTranslator/NTREX/main/NTREX-128"
    refresd: str = (
        f"{GITHUB}/Elbria/xling-SemDiv/ae991aaea758770cb8049b668bf30f00fcf99551"
        "/REFreSD/REFreSD_sentence_labels"
    )
    tico: str = "https://tico-19.github.io/data/TM/all.en-ta.tmx.zip"
    # Pinned, since labels find these sentences by their text.
    paracrawl: tuple[str, ...] = (
        f"{PARACRAWL}/d20a80a253bfd995ebf5ede9d3f2c2dba48c357b/paracrawl-v6-2-validation",
        f"{PARACRAWL}/fe996a32f2259f9f73bcb08952c57752beb7620c/paracrawl-v7-validation",
    )
    paracrawl_3: str = (
        f"{PARACRAWL}/102992364900258c396b1e34336a2bee547b2566/paracrawl-v3-validation-data"
    )
    global_voices: str = "https://object.pouta.csc.fi/OPUS-GlobalVoices/v2018q4/moses/en-sw.txt.zip"
    wikidict: str = f"{GITHUB}/open-dict-data/wikidict-en/master/data"
    geonames: str = "https://download.geonames.org/export/dump"
    labels: Path = FOLDER


def prepare(data, sources, test_sets=wmt_test_sets):
    for name, address in _copies(sources):
        if not (data / name).exists():
            copy(address, data / name)
    for code in WEB_LANGUAGES:
        # The Bulgarian labels also cover release 3.
        folders = (*sources.paracrawl, sources.paracrawl_3) if code == "bg" else sources.paracrawl
        sides = [data / f"web/corpus/web.en-{code}.{side}" for side in ("en", code)]
        _save_missing(sides, web_pairs(folders, code))
    _save_swahili(data, sources)
    for code in NEWS_LANGUAGES:
        sides = [data / f"news/wmt.en-{code}.{side}.gz" for side in ("en", code)]
        _save_missing(sides, news_pairs(test_sets, code))
    lists = {code: data / f"name-lists/en-{code}.tsv.gz" for code in NAME_LANGUAGES}
    if missing := [code for code, path in lists.items() if not path.exists()]:
        for code, pairs in name_lists(sources.wikidict, sources.geonames, missing):
            save_lines(lists[code], map("\t".join, pairs))


def _copies(sources):
    yield "ntrex/ntrex.en", f"{sources.ntrex}/newstest2019-src.eng.txt"
    for code in NTREX_LANGUAGES:
        yield f"ntrex/ntrex.{code}", f"{sources.ntrex}/newstest2019-ref.{NTREX_CODES[code]}.txt"
    yield "wikimatrix-labelled/en-fr.tsv", sources.refresd
    yield "formats/tico19.en-ta.tmx.zip", sources.tico


def _save_swahili(data, sources):
    """The labelled pairs go into `web`, and the others into `more-text`."""
    labelled = [data / f"web/corpus/web.en-sw.{side}" for side in ("en", "sw")]
    others = [data / f"more-text/web.en-sw.{side}.gz" for side in ("en", "sw")]
    if all(path.exists() for path in labelled + others):
        return
    hashes = {line.split("\t")[0] for line in read_lines(sources.labels / "web.en-sw.tsv")}
    by_label = {True: [], False: []}
    for pair in opus_pairs(sources.global_voices, "GlobalVoices", "sw"):
        by_label[pair_hash(map(cleaned, pair)) in hashes].append(pair)
    _save_missing(labelled, by_label[True])
    _save_missing(others, by_label[False])


def _save_missing(sides, pairs):
    """`pairs` is lazy. One side alone is written again, since it might not match the other."""
    if not all(path.exists() for path in sides):
        pairs = list(pairs)
        for side, path in enumerate(sides):
            save_lines(path, (pair[side] for pair in pairs))


if __name__ == "__main__":
    try:
        prepare(parser_for(__doc__).parse_args().data, Sources())
    except DownloadError as error:
        sys.exit(str(error))
