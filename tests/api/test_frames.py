"""DataFrames, in and out."""

import pandas as pd
import pytest
from in_process import without_servers
from small_results import publish, row
from support import best, computed, ingested, sample

from exonym import InputError, mine, preview, read_lexicon
from exonym.api.arguments import as_corpora

PAIRS = list(zip(sample("en"), sample("ru"), strict=True))[:20]


def test_read_lexicon_keeps_names_that_look_like_nulls_or_numbers(tmp_path):
    publish(tmp_path, "ru", [row("007", "007"), row("NA", "NA"), row("Nan", "Нань", score=0.1)])
    frame = read_lexicon(tmp_path, "rus")
    assert frame.iloc[:, :5].to_numpy().tolist() == [[n, n, "LOC", 5, 0.9] for n in ("007", "NA")]
    assert read_lexicon(tmp_path, "ru", doubtful=True)["kept"].tolist() == [True, True, False]


def test_an_empty_lexicon_still_has_its_columns(tmp_path):
    frame = read_lexicon(publish(tmp_path, "ru", []), "ru")
    assert frame.empty and list(frame)[:5] == ["source", "target", "type", "count", "score"]


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame(PAIRS),
        pd.DataFrame(PAIRS, columns=["en", "ru"], dtype="category").iloc[:, ::-1],
        pd.DataFrame([*PAIRS, ("No translation.", None)], range(50, 71), ["English", "Russian"]),
        pd.DataFrame({"id": range(20), "translation": [{"en": e, "ru": r} for e, r in PAIRS]}),
    ],
)
def test_a_frame_gives_the_pairs_that_it_holds(tmp_path, frame):
    assert ingested(*as_corpora(frame, tmp_path), languages=["ru"]) == PAIRS


@pytest.mark.parametrize(
    ("corpus", "message"),
    [
        (pd.DataFrame(columns=["en", "ru"]), "is empty"),
        (pd.DataFrame(PAIRS, columns=["en", "en"]), "two columns of one name"),
        (pd.DataFrame({"translation": [{"en": "One"}, "Two"]}), "cannot be read as text"),
        (PAIRS, "not a tuple"),
    ],
)
def test_what_is_no_corpus_is_refused(tmp_path, corpus, message):
    with pytest.raises(InputError, match=message):
        mine(corpus, out=tmp_path)


def test_a_preview_takes_what_mine_takes(tmp_path):
    frame = pd.DataFrame([(russian, english, i) for i, (english, russian) in enumerate(PAIRS)])
    seen = preview(frame, languages="ru", out=tmp_path, columns=[1, 0, 2], min_score=15)
    assert seen["corpora"][0]["examples"] == PAIRS[15:18]


def test_mine_reads_a_file_in_the_encoding_that_it_is_given(tmp_path):
    (path := tmp_path / "news.tsv").write_bytes("Moscow is big.\tМосква велика.".encode("cp1251"))
    with pytest.raises(InputError, match="no column 'third'"), without_servers():
        mine(path, languages="ru", out=tmp_path / "out", encoding="cp1251", columns="1,third")


def test_mine_takes_a_frame_with_its_columns_and_lowest_score(out):
    rows = [
        (1.1, other, english) for english, other in zip(sample("en"), sample("ru"), strict=True)
    ]
    frame = pd.DataFrame([*rows, (0.9, "Это не перевод.", "Oslo is cold.")])
    before = best(out, "ru")
    with without_servers():
        results = mine(frame, languages="ru", out=out, workers=1, columns=[2, 1, 0], min_score=1.04)
    assert results["ru"].record["pairs"]["kept"] == len(rows)
    assert best(out, "ru") == before and "first-pass" not in computed(results["ru"].record)
