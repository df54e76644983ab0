"""Several methods' lexicons against one gold, as in XLEnt's Table 1 and Figure 3."""

from collections import Counter
from collections.abc import Iterable, Mapping
from statistics import fmean
from typing import Any, NamedTuple

from exonym.evaluation.lexicon import BANDS, CountedPair, Gold, band_of, score_lexicon
from exonym.lexicon.entries import Entry

MEASURES = ("fuzzy", "exact", "found")


class GoldRows(NamedTuple):
    """What one method mined in one language for the gold's names."""

    kept: list[CountedPair]
    mentions: Counter[str]  # in all rows, kept or not


def gold_rows(entries: Iterable[Entry], gold: Gold) -> GoldRows:
    rows = GoldRows([], Counter())
    for entry in (entry for entry in entries if entry["source"] in gold):
        rows.mentions[entry["source"]] += entry["count"]
        if entry["kept"]:
            rows.kept.append((entry["source"], entry["target"], entry["count"]))
    return rows


def compare_methods(
    mined: Mapping[str, Mapping[str, GoldRows]], golds: Mapping[str, Gold]
) -> dict[str, dict[str, Any]]:
    """`mined` is by method and then by language.

    A name's band is by the most mentions that any method placed, so all are judged on the same
    names, and a method cannot gain in a band by missing its hard ones.
    """
    bands: dict[str, dict[str, dict[str, Any]]] = {band: {} for band in BANDS}
    for code, gold in golds.items():
        for name, answers in gold.items():
            most = max(rows[code].mentions[name] for rows in mined.values())
            bands[band_of(most)].setdefault(code, {})[name] = answers
    return {
        method: _pooled(rows, golds, by_names=False)
        | {
            "by_language": {code: _pooled(rows, {code: gold}) for code, gold in golds.items()},
            "by_frequency": {band: _pooled(rows, own) for band, own in bands.items() if own},
        }
        for method, rows in mined.items()
    }


def _pooled(
    rows: Mapping[str, GoldRows], golds: Mapping[str, Gold], by_names: bool = True
) -> dict[str, Any]:
    """The mean over names or, as in the paper's table, over languages."""
    scores = [score_lexicon(rows[code].kept, gold) for code, gold in golds.items()]
    sizes = [own["names"] for own in scores]
    weights = sizes if by_names else None
    means = {key: round(fmean([own[key] for own in scores], weights), 4) for key in MEASURES}
    return means | {"names": sum(sizes)}
