import pytest

from exonym.corpus.bitext import Side
from exonym.neural.models import find_model
from exonym.settings import TaggerSettings
from exonym.tagging.backends import TaggerChoice
from exonym.tagging.tags import place_names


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
    settings = TaggerSettings()
    tagger = TaggerChoice(find_model(settings.model, None, None, "cpu")).load(512)
    side = Side.from_texts([sentence], "en")
    assert place_names(side, tagger.tag([sentence]), settings.types).texts == names
