"""Targets that were cut short in every sentence. The phrases are model-written."""

from dataclasses import replace

import pytest
from mentions import base_forms, mention

WORDS = "river road harbour market bridge garden".split()
ENDINGS = "jana kesho sasa tena hapa kwanza".split()


def cut_short(name, target, rests, after="{}", phonetic=0, label="ORG"):
    """Each mention has other words around it, on both sides."""
    return [
        replace(
            mention(name, target, after=" " + after.format(word), label=label),
            target_text=f"{target} {rest} {ending}".replace("  ", " "),
            phonetic=phonetic,
        )
        for rest, word, ending in zip(rests, WORDS, ENDINGS, strict=False)
    ]


def targets(mentions):
    return {draft.target: len(draft.mentions) for draft in base_forms([mentions], None)}


def test_words_that_follow_in_most_sentences_join_the_target():
    rests = ["la Afya la Taifa"] * 5 + [""]
    assert targets(cut_short("NHB", "Baraza", rests)) == {"Baraza la Afya la Taifa": 5, "Baraza": 1}


@pytest.mark.parametrize(
    ("front", "expected"), [("Baraza la ", "Baraza la Afya"), ("katika ", "Afya")]
)
def test_a_word_in_front_joins_unless_it_is_in_lower_case(front, expected):
    mentions = [
        replace(
            own, target_text=front + own.target_text, start=len(front), end=len(front) + own.end
        )
        for own in cut_short("NHB", "Afya", [""] * 6)
    ]
    assert targets(mentions) == {expected: 6}


@pytest.mark.parametrize(
    "mentions",
    [
        pytest.param(cut_short("NHB", "Baraza", ["la Afya"] * 2), id="too few"),
        pytest.param(cut_short("NHB", "Baraza", ["la Afya", ""] * 3), id="only half"),
        pytest.param(cut_short("NHB", "Baraza", ["la"] * 6), id="a function word"),
        pytest.param(cut_short("NHB", "Baraza", ["ripoti"] * 6, "report {}"), id="the English's"),
        pytest.param(cut_short("NHB", "Baraza", ["ripoti"] * 6, "again"), id="one template"),
        pytest.param(cut_short("Barasa", "Baraza", ["mtoni"] * 6, phonetic=1), id="a classifier"),
        pytest.param(cut_short("Ben", "Baraza", ["Otieno"] * 6, label="PER"), id="a person"),
    ],
)
def test_other_neighbours_stay_outside(mentions):
    assert targets(mentions) == {"Baraza": len(mentions)}
