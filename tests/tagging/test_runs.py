import random

import pyarrow as pa
import pytest
from support import sample

from exonym.tagging.candidate_spans import CandidateSpans
from exonym.tagging.english import LANGUAGE, count_english, english_warnings
from exonym.tagging.excerpts import CasingCounts, best_excerpts, excerpts_table, excerpts_to_read
from exonym.tagging.runs import CapitalisedSpans, english_side


def runs_of(*texts):
    return CapitalisedSpans(english_side(texts))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We saw the Museum of Modern Art and left.", ["Museum of Modern Art"]),
        ("In Oslo he drove a BMW X5 home.", ["Oslo", "BMW X5"]),
        ("They play Dungeon Hunter 5 all day.", ["Dungeon Hunter 5"]),
        ("It was Ban Ki-moon who met al-Assad.", ["Ban Ki-moon", "al-Assad"]),
        ("She read J. K. Rowling while at McDonald's.", ["J. K. Rowling", "McDonald's"]),
        ("It sells on eBay😀 and not in the U.S. yet", ["eBay", "U.S."]),
        ("He sang “Don't stop me now” twice.", ["Don't stop me now"]),
        ("We left England.Was it wise?", ["England"]),
        ("However, the rain fell and I went home.", []),
        ("Baker said no. Breakfast costs more.", ["Baker"]),
    ],
)
def test_runs(text, expected):
    runs = runs_of(text)
    assert [runs.side.cut(*span) for span in runs.spans] == expected


def test_no_stretch_ends_in_a_connector_or_holds_a_bracket():
    rng = random.Random(0)
    words = "Oslo Bank Of of and And the ( ) [ ] - , 5 's “ ” de van ran . & :".split()
    runs = runs_of(*(" ".join(rng.choices(words, k=rng.randint(1, 14))) for _ in range(600)))
    texts = CandidateSpans(runs, runs.spans, [], CasingCounts.of(runs)).texts
    assert len(texts) > 500
    for text in texts:
        assert text.split()[-1].lower() not in ("of", "and", "the")
        assert not set(text) & set("()[]")


def test_the_choice_of_excerpts_ignores_order_and_shards():
    lines = sample("en")
    whole = best_excerpts(excerpts_table(runs_of(*lines), 2), 2)
    random.Random(0).shuffle(lines)
    parts = [best_excerpts(excerpts_table(runs_of(*lines[i::5]), 2), 2) for i in range(5)]
    assert best_excerpts(pa.concat_tables(parts), 2).equals(whole)
    assert len(whole) < len(runs_of(*lines).spans)


def test_a_mention_in_mid_sentence_is_read_before_a_heading():
    lines = ["Cheap Hotels: Velmora, Book Today", "Velmora is far.", "We flew to Velmora at noon."]
    chosen = best_excerpts(excerpts_table(runs_of(*lines[1:]), 0), 1)
    assert chosen["source"].to_pylist() == lines[2:]


def test_the_tagger_reads_the_words_around_a_run():
    runs = runs_of("It was late when we flew to Velmora at noon with our bags.")
    (row,) = excerpts_table(runs, 2).to_pylist()
    assert row["source"] == "flew to Velmora at noon"
    assert row["before"] + row["source"] + row["after"] == runs.side.texts[0]


def test_only_text_that_is_not_english_gets_the_warning():
    french = ["Le conseil municipal a décidé hier soir de fermer plusieurs écoles du quartier."]
    assert "does not look like English" in english_warnings(count_english(LANGUAGE, french * 10))[0]
    assert english_warnings(count_english(LANGUAGE, sample("zh")))
    assert not english_warnings(count_english(LANGUAGE, sample("en")))
    assert not english_warnings(count_english(LANGUAGE, ["Velmora", "Ana Ruiz"] * 100))
    lower = count_english(LANGUAGE, map(str.lower, sample("en")))
    assert "has no capitals" in english_warnings(lower)[0]
    assert not english_warnings(lower, needs_capitals=False)


def test_the_tagger_reads_more_mentions_of_a_frequent_name():
    lines = [f"We saw Velmora on day {n}." for n in range(30)]
    lines += [f"We left Tarnby on day {n}." for n in range(9)]
    read = excerpts_to_read(excerpts_table(runs_of(*lines), 0), 2)["source"].to_pylist()
    assert [sum(name in text for text in read) for name in ("Velmora", "Tarnby")] == [6, 2]
