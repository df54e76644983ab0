"""A lexicon against gold names, by the paper's fuzzy measures."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from exonym.corpus.formats.name_lists import read_glossary, read_rows
from exonym.corpus.headings import TITLE_ROWS
from exonym.errors import InputError, redact
from exonym.languages.language import load_language
from exonym.text.similarity import fuzzy_scores

Gold = Mapping[str, Sequence[str]]
CountedPair = tuple[str, str, int]  # source, target, count
BANDS = {"1-3": 3, "4-10": 10, "11+": float("inf")}
_COUNT = re.compile(r"(\d{1,18}(?:[,. ]\d{3}){0,5})(?:[.,]00?)?")  # as a spreadsheet may show it


def read_gold(url: str, language: str | None = None) -> dict[str, list[str]]:
    """An answer is also right in the standard spelling, which mining gives it."""
    gold: dict[str, list[str]] = defaultdict(list)
    standard = load_language(language).spelling.standard if language else str
    for name, answer in read_glossary(url, language):
        gold[name] += dict.fromkeys([answer, standard(answer)])
    return dict(gold)


def is_lexicon(url: str) -> bool:
    return bool(_header(read_rows(url)))


def _header(rows: Iterator[tuple[int, list[str]]]) -> list[str]:
    """The rows are taken up to the header."""
    first = ([cell.lower() for cell in cells] for _, cells in islice(rows, TITLE_ROWS + 1))
    return next((cells for cells in first if {"source", "target"} <= set(cells)), [])


def read_lexicon(url: str) -> Iterator[CountedPair]:
    rows = read_rows(url)
    if not (header := _header(rows)):
        raise InputError(f"{redact(url)} is not a lexicon: its header must name source and target.")
    for number, cells in rows:
        row = dict(zip(header, cells, strict=False))
        count = _COUNT.fullmatch(row.get("count", "1"))
        if not (row.get("source") and row.get("target") and count):
            raise InputError(
                f"{redact(url)}, line {number:,}: expected a source, target and count."
            )
        yield row["source"], row["target"], int(re.sub(r"\D", "", count[1]))


def score_lexicon(rows: Iterable[CountedPair], gold: Gold) -> dict[str, Any]:
    """Score each gold name's first target. A name that was not mined scores 0."""
    best: dict[str, str] = {}
    frequency: Counter[str] = Counter()
    total = 0
    for source, target, count in rows:
        total += 1
        if source in gold:
            best.setdefault(source, target)
            frequency[source] += count
    scores = {name: max(fuzzy_scores(best[name], a) for a in gold[name]) for name in best}
    bands: dict[str, list[tuple[float, float, float]]] = {band: [] for band in BANDS}
    for name, score in scores.items():
        bands[next(band for band, top in BANDS.items() if frequency[name] <= top)].append(score)
    return {
        **_means(list(scores.values()), len(gold)),
        "fuzzy_found": _means(list(scores.values()), len(scores))["fuzzy"],
        "found": round(len(scores) / len(gold), 4),
        "rows": total,
        "by_frequency": {band: _means(part, len(part)) for band, part in bands.items()},
    }


def _means(scores: Sequence[tuple[float, float, float]], names: int) -> dict[str, float]:
    sums = {
        "fuzzy": sum(score[0] for score in scores),
        "precision": sum(score[1] for score in scores),
        "recall": sum(score[2] for score in scores),
        "exact": sum(score[0] == 1 for score in scores),
    }
    return {key: round(value / max(names, 1), 4) for key, value in sums.items()} | {"names": names}
