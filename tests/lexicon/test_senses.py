"""Telling a name's senses apart. The sentences are model-written, and the tagger is a stand-in."""

import re
from dataclasses import asdict, replace
from types import SimpleNamespace

import pyarrow as pa
import pytest
from mentions import mention

from exonym.languages.language import load_language
from exonym.lexicon.entries import entries_table, make_entry
from exonym.projection.mentions import _COLUMNS
from exonym.store.artifacts import Store
from exonym.tagging import TYPES
from exonym.tasks.senses import SPLIT_SENSES
from exonym.text.arrays import hash_texts

CAUCASUS = [
    " recalled its envoy from Moscow to Tbilisi.",
    " accuses Moscow of arming Abkhazia.",
    " holds a parade in Tbilisi.",
    " lost Abkhazia in a brief war.",
    " sells wine to Moscow again.",
]
SOUTH = [
    " elects a governor in Atlanta.",
    " and Alabama brace for a hurricane.",
    " has a Republican governor.",
    " moves its fair from Macon to Atlanta.",
    " beat Alabama in Atlanta.",
]
SPEECH = [" said so.", " said no.", " said it twice."]


def tag_speakers(sentences):
    first = (re.match(r"\w+", sentence).span() for sentence in sentences)
    kinds = ("PER" if " said " in sentence else "LOC" for sentence in sentences)
    return [[(*span, kind, 1.0)] for span, kind in zip(first, kinds, strict=True)]


@pytest.fixture
def split(tmp_path):
    """Each target's type, sense and context, given the ends of its sentences."""

    def run(name, targets, tag=tag_speakers, **facts):
        store, facts = Store(str(tmp_path)), facts | {"key": int(hash_texts([name.lower()])[0])}
        mentions = {
            target: [replace(mention(name, target, after=end), **facts) for end in ends]
            for target, ends in targets.items()
        }
        entries = entries_table(make_entry(name, *pair, 0.8) for pair in mentions.items())
        rows = [asdict(one) for own in mentions.values() for one in own]
        columns = {column: [own[column] for own in rows] for column in _COLUMNS}
        table = pa.table(columns | {"key": pa.array(columns["key"], pa.uint64())})
        tagger = tag and SimpleNamespace(load=lambda _: SimpleNamespace(tag=tag))
        blobs = map(store.put_table, (entries, table))
        made = SPLIT_SENSES.function(store, *blobs, load_language("en"), tagger, TYPES, 1)
        found = store.rows(made["entries"])
        return {own["target"]: (own["type"], own["sense"], own["context"]) for own in found}

    return run


def test_each_row_takes_the_type_of_its_own_mentions(split):
    found = split("Jordan", {"Иордания": CAUCASUS, "Джордан": SPEECH, "Джорданом": SPEECH[:1]})
    assert {target: own[:2] for target, own in found.items()} == {
        "Иордания": ("LOC", 1),
        "Джордан": ("PER", 2),
        "Джорданом": ("PER", 2),
    }


@pytest.mark.parametrize("tag", [tag_speakers, None])
def test_senses_of_one_type_differ_in_their_subjects(split, tag):
    found = split("Georgia", {"Грузия": CAUCASUS, "Джорджия": SOUTH}, tag)
    assert {own[:2] for own in found.values()} == {("LOC", 1), ("LOC", 2)}
    assert (found["Грузия"][2][0], found["Джорджия"][2][0]) == ("Moscow", "Atlanta")


def test_synonyms_are_one_sense(split):
    both = CAUCASUS + SOUTH
    found = split("America", {"США": both[::2], "Америка": both[1::2]})
    assert {own[:2] for own in found.values()} == {("LOC", 0)}


def test_a_name_kept_in_latin_letters_is_no_other_sense(split):
    found = split("Boeing", {"Boeing": CAUCASUS, "Боинг": SOUTH})
    assert {own[1] for own in found.values()} == {0}


def test_a_longer_name_around_a_mention_does_not_vote(split):
    def tag_whole(sentences):
        return [[(0, len(sentence), "ORG", 1.0)] for sentence in sentences]

    found = split("Georgia", {"Грузия": CAUCASUS, "Джорджия": SOUTH}, tag_whole)
    assert {own[0] for own in found.values()} == {"LOC"}


def test_a_split_vote_changes_no_type(split):
    found = split("Jordan", {"Иордания": CAUCASUS, "Джордан": SPEECH[:2] + CAUCASUS[:2]})
    assert {own[:2] for own in found.values()} == {("LOC", 0)}


@pytest.mark.parametrize(
    ("targets", "facts"),
    [
        ({"Иордания": CAUCASUS, "Джордан": SPEECH}, {"is_listed": True}),
        ({"Джордан": CAUCASUS, "Майкл Джордан": SPEECH, "Иордания": SOUTH[:1]}, {}),
    ],
)
def test_the_tagger_reads_no_listed_name_and_none_without_rivals(split, targets, facts):
    found = split("Jordan", targets, lambda _: pytest.fail("The tagger was asked."), **facts)
    assert {own[:2] for own in found.values()} == {("LOC", 0)}
