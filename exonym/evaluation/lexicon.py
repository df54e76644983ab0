"""A lexicon against gold names, by the paper's fuzzy measures."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from exonym.errors import InputError, redact
from exonym.languages.codes import language_of
from exonym.languages.language import load_language
from exonym.languages.pair import ENGLISH
from exonym.termbases.reading import read_termbase, translations
from exonym.text.similarity import fuzzy_scores

Gold = Mapping[str, Sequence[str]]
CountedPair = tuple[str, str, int]  # source, target, count
BANDS = {"1-3": 3, "4-10": 10, "11+": float("inf")}


def band_of(mentions: int) -> str:
    return next(band for band, top in BANDS.items() if mentions <= top)


def read_gold(url: str, language: str | None = None, source: str = ENGLISH) -> dict[str, list[str]]:
    """An answer is also right in the standard spelling, which mining gives it."""
    code = language and language_of(language)
    standard = load_language(code).spelling.standard if code else str
    if not (gold := translations(read_termbase(url, language, source))):
        raise InputError(f"{redact(url)} holds no name with a translation.")
    return {
        name: list(dict.fromkeys(form for own in answers for form in (own, standard(own))))
        for name, answers in gold.items()
    }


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
        bands[band_of(frequency[name])].append(score)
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
