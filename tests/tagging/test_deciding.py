"""The sentences and their tags are model-written."""

from types import SimpleNamespace

import numpy as np
import pytest

from exonym.scoring.features import measure_all
from exonym.tagging import TYPES
from exonym.tagging.deciding import candidate_spans_of, decide_names
from exonym.tagging.excerpts import CasingCounts, excerpts_table, excerpts_to_read
from exonym.tagging.headlines import ends_as_sentence
from exonym.tagging.name_features import NAME_FEATURES
from exonym.tagging.runs import CapitalisedSpans, english_side
from exonym.tagging.tags import Tag


def decided(tagged):
    """Each sentence has one tag, and the model takes every candidate for a name."""
    runs = CapitalisedSpans(english_side(list(tagged)))
    excerpts = excerpts_to_read(excerpts_table(runs, 0), len(tagged))

    def tags_of(texts):
        own = ((text, *tagged[text]) for text in texts)
        return [[Tag(t.index(n), t.index(n) + len(n), *rest)] for t, n, *rest in own]

    scorer = SimpleNamespace(chances=lambda features: np.full(len(features.values), 0.9))
    found = decide_names(excerpts, tags_of, CasingCounts.of(runs), scorer, TYPES)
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


def test_a_name_stands_alone_as_often_whether_or_not_the_sample_of_casing_has_it():
    runs = CapitalisedSpans(english_side([f"We saw Velmora on day {n}." for n in range(8)]))
    excerpts = excerpts_to_read(excerpts_table(runs, 0), 2)
    feature = [feature for feature in NAME_FEATURES if feature.name == "stands alone"]
    for sample in (runs, CapitalisedSpans(english_side(["It rains."]))):
        spans = candidate_spans_of(excerpts, lambda t: [[]] * len(t), CasingCounts.of(sample))
        values = measure_all(feature, spans, len(spans.run)).values[:, 0]
        assert dict(zip(spans.texts, values, strict=True))["Velmora"] == pytest.approx(
            np.log(8) / 2
        )
