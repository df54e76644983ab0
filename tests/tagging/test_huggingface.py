import pytest
from support import sample

from exonym.config.settings import TaggerSettings
from exonym.corpus.bitext import Side
from exonym.languages.language import load_language
from exonym.neural.models import find_model
from exonym.tagging.backends import TaggerChoice
from exonym.tagging.capitals import name_like_starts, ordinary_word_test
from exonym.tagging.tags import ENTITY_PROBABILITY, names_from_tags


def tagger_for(reads):
    model = find_model(TaggerSettings().model, None, None, "cpu")
    return TaggerChoice(model, reads=reads).load(512)


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("😀😀 We met Angela Merkel's driver in Paris.", ["Angela Merkel", "Paris"]),
        ("She sells kites in the U.S. and abroad.", ["U.S."]),
        ("It rained on Monday.", []),
        ("We left Oslo " + "and we walked on and on " * 120 + "to Madrid.", ["Oslo", "Madrid"]),
    ],
    ids=["possessive", "abbreviation", "none", "windowed"],
)
@pytest.mark.parametrize("reads", ["everything", "phrases"])
def test_names_are_cut_from_the_text(sentence, names, reads):
    side, tags = Side.from_texts([sentence], load_language("en")), tagger_for(reads).tag([sentence])
    assert names_from_tags(side, tags, TaggerSettings().types).texts == names


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("The rain fell, and I went home.", []),
        ('He said: "They left." However, we stayed.', []),
        ("Turkey and eBay met Dr. Black.", ["Turkey", "eBay", "Dr.", "Black."]),
        ("Melkasz said no.", ["Melkasz"]),
    ],
)
def test_only_unexplained_capitals_are_name_like(sentence, words):
    is_ordinary = ordinary_word_test(tagger_for("sentences").network.tokenizer)
    assert [sentence[i:].split()[0] for i in name_like_starts(sentence, is_ordinary)] == words


def test_reading_less_finds_the_same_names(monkeypatch):
    sentences, network = sample("en")[:80], tagger_for("everything").network
    runtime, sizes, names, pieces = network.runtime, [], {}, {}
    monkeypatch.setattr(
        network, "runtime", lambda batch: sizes.append(batch.size) or runtime(batch)
    )
    for reads in ("everything", "sentences", "phrases"):
        sizes.clear()
        tags = tagger_for(reads).tag(sentences)
        names[reads] = {
            (i, *tag[:2])
            for i, own in enumerate(tags)
            for tag in own
            if tag.type != ENTITY_PROBABILITY
        }
        pieces[reads] = sum(sizes)
    assert names["sentences"] == names["everything"]
    assert len(names["phrases"] ^ names["everything"]) < 0.05 * len(names["everything"])
    assert pieces["phrases"] < 0.8 * pieces["sentences"] < 0.8 * pieces["everything"]
