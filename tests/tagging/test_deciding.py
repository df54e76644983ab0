"""The sentences and their tags are model-written."""

from types import SimpleNamespace

import numpy as np
import pytest

from exonym.tagging import TYPES
from exonym.tagging.deciding import decide_names
from exonym.tagging.excerpts import CasingCounts, excerpts_table
from exonym.tagging.headlines import ends_as_sentence
from exonym.tagging.runs import CapitalisedSpans, english_side
from exonym.tagging.tags import Tag


def decided(tagged):
    """Each sentence has one tag, and the model takes every candidate for a name."""
    excerpts = excerpts_table(runs := CapitalisedSpans(english_side(list(tagged))), 0)

    def tags_of(texts):
        own = ((text, *tagged[text]) for text in texts)
        return [[Tag(t.index(n), t.index(n) + len(n), *rest)] for t, n, *rest in own]

    scorer = SimpleNamespace(chances=lambda features: np.full(len(features.values), 0.9))
    found = decide_names(excerpts.sort_by("key"), tags_of, CasingCounts.of(runs), scorer, TYPES)
    return {name.text: name.type for _, name in found}


@pytest.mark.parametrize(
    ("name", "tag", "label", "is_whole"),
    [
        ("The Velmora", "Velmora", "LOC", False),
        ("The ZQA", "ZQA", "ORG", False),
        ("The Velmora", "The Velmora", "LOC", True),
        ("The Velmora", "Velmora", "MISC", True),
    ],
)
def test_an_article_that_opens_a_sentence_joins_no_place_and_no_acronym(name, tag, label, is_whole):
    names = decided({f"{name} is far away.": (tag, label, 0.9)})
    assert tag in names and (name in names) == is_whole


def test_one_sure_tag_outweighs_several_guesses():
    guesses = {f"we saw Velmora {when}": ("Velmora", "PER", 0.5) for when in ("today", "twice")}
    assert decided(guesses | {"we live in Velmora": ("Velmora", "LOC", 0.95)}) == {"Velmora": "LOC"}


def test_a_footnote_or_a_credit_after_the_stop_leaves_a_line_prose():
    assert all(map(ends_as_sentence, ["It rained.", 'He said "no."', "It fell.[3][4]", "So. (AP)"]))
    assert not any(map(ends_as_sentence, ["Hotels (12)", "Car Hire", "St. Louis [edit]"]))
