import pytest

from exonym.corpus.cleaning import Cleaner
from exonym.corpus.sources import Pair
from exonym.languages.language import load_language


@pytest.mark.parametrize(
    ("source", "target", "score", "reason"),
    [
        ("Rain in Oslo", "Regen in Oslo", 0.5, None),
        ("Rain in Oslo", "Regen in Oslo", 0.49, "low score"),
        ("Rain falls in Oslo", "RAIN falls in Oslo.", 1, "untranslated"),
        ("Rain", "x" * 30, 1, None),
        ("Rain", "x" * 31, 1, "over-long"),
        ("x" * 31, "Regen", 1, "over-long"),
        ("Rain", " \u200b", 1, "empty"),
    ],
)
def test_where_each_reason_to_drop_a_pair_begins(source, target, score, reason):
    cleaner = Cleaner(load_language("en"), load_language("de"), max_characters=30, min_score=0.5)
    kept = list(cleaner.clean([Pair(1, source, target, score)]))
    assert (len(kept), cleaner.dropped) == ((0, {reason: 1}) if reason else (1, {}))
