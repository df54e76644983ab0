"""The sentences and rows are model-written."""

import pytest
from support import bitext_of

from exonym.lexicon.entries import NO_NAME, RARE
from exonym.lexicon.tagged_names import DOUBTFUL, UNMATCHED, UNPLACED, NameTagger

SOURCE, TARGET = "Russian envoys left New York for the US", "Послы России уехали из Нью-Йорка в США"


def entry(source, form, kind="LOC", score=0.9, reason=RARE, **more):
    own = {"source": source, "target": form, "type": kind, "count": 5, "score": score}
    state = {"kept": score >= 0.5, "corrected": False, "reason": reason, "sense": 0, "mined": None}
    return own | state | {"variants": [{"text": form, "count": 5}]} | more


def mention(source, target, kind="LOC", chance=0.9, confidence=0.9):
    first, start = SOURCE.index(source), TARGET.index(target)
    edges = {"source_start": first, "source_end": first + len(source), "start": start}
    own = {"pair": 0, "source": source, "target": target, "type": kind, "end": start + len(target)}
    return own | edges | {"chance": chance, "confidence": confidence}


def tagged(entries, mentions, types=("LOC", "ORG", "PER", "MISC"), is_by_sentence=False):
    tagger = NameTagger(entries, lambda _: True, types, is_by_sentence)
    ((names, fault),) = tagger.tag(bitext_of([SOURCE], [TARGET], "ru"), mentions)
    return [(TARGET[n.target_start : n.target_end], n.type) for n in names], fault


def test_a_name_whose_row_is_withheld_is_tagged_where_its_span_is_sure():
    rows = [entry("US", "США", score=0.3)]
    assert tagged(rows, [mention("US", "США")]) == ([("США", "LOC")], "")
    assert tagged(rows, [mention("US", "США", chance=0.45)]) == ([], UNPLACED)


def test_a_name_with_no_span_makes_the_pair_unsafe_unless_its_type_is_not_asked_for():
    assert tagged([entry("US", "США")], [mention("US", "")]) == ([], UNPLACED)
    assert tagged([], [mention("US", "")]) == ([], UNPLACED)
    assert tagged([entry("US", "США")], [mention("US", "")], types=["PER"]) == ([], "")


def test_a_rejected_candidate_is_no_name_and_its_translation_may_be_one():
    rows = [entry("Russian", "России", "MISC", 0, NO_NAME)]
    mentions = [mention("Russian", "России", "MISC")]
    assert tagged(rows, mentions) == ([], "")
    assert tagged([entry("Russia", "России"), *rows], mentions) == ([], UNMATCHED)


@pytest.mark.parametrize(("score", "fault"), [(0.01, ""), (0.3, DOUBTFUL)])
def test_a_longer_candidate_is_a_doubt_only_if_it_may_be_a_name(score, fault):
    rows = [entry("New York", "Йорка", "MISC", score, NO_NAME), entry("York", "Йорка")]
    mentions = [mention("New York", "Йорка", "MISC"), mention("York", "Йорка")]
    assert tagged(rows, mentions) == ([("Йорка", "LOC")], fault)


def test_the_longer_of_two_names_wins():
    rows = [entry("New York", "Нью-Йорка"), entry("York", "Йорка", "PER")]
    mentions = [mention("York", "Йорка"), mention("New York", "Нью-Йорка")]
    assert tagged(rows, mentions) == ([("Нью-Йорка", "LOC")], "")


def test_each_mention_has_the_type_of_its_own_sense_or_of_its_own_tag():
    rows = [entry("US", "США", "LOC", sense=1), entry("US", "Послы", "ORG", sense=2)]
    assert tagged(rows, [mention("US", "США", "PER")])[0] == [("США", "LOC")]
    assert tagged(rows, [mention("US", "Послы", "PER")])[0] == [("Послы", "ORG")]
    assert tagged(rows, [mention("US", "США", "PER")], is_by_sentence=True)[0] == [("США", "PER")]


def test_a_lower_case_word_is_not_taken_for_a_name_with_a_capital():
    rows = [entry("US", "Штаты"), entry("US", "уехали", score=0.2)]
    assert tagged(rows, [mention("US", "уехали")]) == ([], UNPLACED)


def test_a_form_that_is_mostly_untagged_is_an_ordinary_word():
    tagger = NameTagger([entry("Die Welt", "Welt", "ORG")], lambda _: True, ["ORG"], False)
    bitext = bitext_of(["The world is large."] * 3, ["Die Welt ist groß."] * 3)
    assert list(tagger.tag(bitext, [])) == [([], "")] * 3
