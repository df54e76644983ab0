import random

import pytest

from exonym.tagging.name_index import Name, find_mentions, index_table, longest_first
from exonym.tagging.runs import CapitalisedSpans, english_side


def placed(texts, names, may_open=True):
    runs = CapitalisedSpans(english_side(texts))
    index = index_table(
        [Name(text, "X", chance, "X", may_open, chance == 1) for text, chance in names.items()]
    )
    found = longest_first(find_mentions(runs, [index]), runs.side)
    return [(runs.side.cut(start, end), name.text) for start, end, name in found]


def test_every_mention_is_found_as_by_brute_force():
    rng, words = random.Random(0), ["Zorv", "Quam", "Yelk", "Brux"]
    for _ in range(30):
        lines = [rng.choices(words, k=rng.randint(1, 9)) for _ in range(6)]
        names = {tuple(rng.choices(words, k=rng.randint(1, 4))) for _ in range(12)}
        runs = CapitalisedSpans(english_side([" ".join(line) for line in lines]))
        index = index_table([Name(" ".join(name), "X", 1, "X", True) for name in names])
        expected = [
            (first + i, first + j)
            for first, line in zip(runs.side.offsets, lines, strict=False)
            for i in range(len(line))
            for j in range(i + 1, len(line) + 1)
            if tuple(line[i:j]) in names
        ]
        assert [found[:2] for found in find_mentions(runs, [index])] == expected


@pytest.mark.parametrize(
    ("text", "name", "is_found"),
    [
        ("we flew to velmora", "Velmora", True),
        ("FLOODS IN VELMORA", "Velmora", True),
        ("Ask at McDonald’s", "McDonald's", True),
        ("we ate turkey", "Turkey", False),
        ("Tell us more", "US", False),
        ("Who is he?", "WHO", False),
        ("the white house on the hill", "White House", False),
    ],
)
def test_a_name_in_other_capitals(text, name, is_found):
    assert bool(placed([text], {name: 0.9})) == is_found


def test_a_listed_name_is_found_with_a_small_article_unless_its_words_are_ordinary():
    names = {"The Velmora": 1, "The Queen": 1}
    assert placed(["in the Velmora", "to the Queen"], names) == [("the Velmora", "The Velmora")]


def test_an_ordinary_word_opens_a_sentence_as_a_name_only_if_the_corpus_writes_it_so():
    assert placed(["Windows crashed."], {"Windows": 0.9}) == [("Windows", "Windows")]
    assert placed(["Windows broke."], {"Windows": 0.9}, may_open=False) == []


def test_the_longest_name_hides_the_others_unless_it_is_in_doubt():
    lines = ["at the Zorv Quam Inn", "in Zorv"]
    assert placed(lines, {"Zorv Quam Inn": 0.9, "Zorv": 0.9}) == [
        ("Zorv Quam Inn",) * 2,
        ("Zorv",) * 2,
    ]
    assert len(placed(lines, {"Zorv Quam Inn": 0.3, "Zorv": 0.9})) == 3
    # A name that stands nowhere else is still mined.
    assert len(placed(lines[:1], {"Zorv Quam Inn": 0.9, "Zorv": 0.9})) == 2


def test_a_names_type_is_voted_by_all_of_its_spans_and_not_set_by_the_surest():
    odd = Name("Zorv", "ORG", 0.999, "ORG", True, votes=1)
    usual = Name("Zorv", "PER", 0.99, "PER", True, votes=6)
    (found,) = find_mentions(
        CapitalisedSpans(english_side(["by Zorv"])), [index_table([odd, usual])]
    )
    assert (found.name.type, found.name.label) == ("PER", "PER") and found.name.chance > 0.995
