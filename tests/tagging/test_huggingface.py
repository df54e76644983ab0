import pytest

from exonym.config.settings import TaggerSettings
from exonym.corpus.bitext import Side
from exonym.languages.language import load_language
from exonym.neural.models import find_model
from exonym.tagging.backends import TaggerChoice
from exonym.tagging.tags import names_from_tags


def tagger():
    model = find_model(TaggerSettings().model, None, None, "cpu")
    return TaggerChoice(model).load(512)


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
def test_names_are_cut_from_the_text(sentence, names):
    side, tags = Side.from_texts([sentence], load_language("en")), tagger().tag([sentence])
    assert names_from_tags(side, tags, TaggerSettings().types).texts == names
