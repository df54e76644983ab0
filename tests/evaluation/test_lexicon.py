import random
from itertools import combinations

import pytest

from exonym import InputError, evaluate
from exonym.evaluation.lexicon import fuzzy_scores, read_gold, score_lexicon


def subsequences(word):
    return {part for size in range(len(word) + 1) for part in combinations(word, size)}


def test_fuzzy_scores_against_all_subsequences():
    rng = random.Random(0)
    for _ in range(200):
        a, b = ("".join(rng.choices("abc", k=rng.randint(1, 6))) for _ in "ab")
        common = max(map(len, subsequences(a) & subsequences(b)))
        assert fuzzy_scores(a, b) == (2 * common / len(a + b), common / len(a), common / len(b))


def test_the_first_target_counts_and_a_missing_name_scores_nothing():
    rows = [("Rome", "ROM", 3), ("Rome", "Roma", 2), ("Oslo", "Os", 1), ("Bern", "Bern", 1)]
    scores = score_lexicon(rows, {"Rome": ["Rm", "Rom"], "Oslo": ["Oslo"], "Kyiv": ["Kiew"]})
    assert (scores["fuzzy"], scores["exact"], scores["found"]) == (0.5556, 0.3333, 0.6667)
    assert [band["fuzzy"] for band in scores["by_frequency"].values()] == [0.6667, 1, 0]


def test_gold_from_a_spreadsheet(tmp_path):
    (tmp_path / "lexicon.tsv").write_text('source\ttarget\nNA\tNan\nA "B"\tC\n')
    (tmp_path / "gold.tsv").write_text('\ufeffEnglish\tGerman\r\nNA\tNan \t\r\n\r\n"A ""B"""\tC')
    assert evaluate(tmp_path / "lexicon.tsv", tmp_path / "gold.tsv")["exact"] == 1
    (tmp_path / "gold.tsv").write_text("Rome\tRom\nOslo Oslo\n")
    with pytest.raises(InputError, match="line 2: expected 2 names"):
        evaluate(tmp_path / "lexicon.tsv", tmp_path / "gold.tsv")


def test_gold_saved_as_csv_with_semicolons(tmp_path):
    (tmp_path / "gold.csv").write_text("\nWashington, D.C.;Вашингтон\r\n;\r\n", "utf-8")
    assert read_gold(str(tmp_path / "gold.csv")) == {"Washington, D.C.": ["Вашингтон"]}
