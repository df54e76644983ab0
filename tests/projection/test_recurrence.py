import numpy as np
import pytest
from support import bitext_of

from exonym.alignment.grid import Grid
from exonym.corpus.bitext import Names, Side
from exonym.languages.language import load_language
from exonym.projection.quotes import quoted_runs
from exonym.projection.recurrence import recurrence


def names_at(bitext, *spans):
    start, end = np.array(spans).T
    texts = [bitext.source.cut(*span) for span in spans]
    return Names(start, end, texts, *([[0] * len(spans)] * 4))


@pytest.mark.parametrize(
    ("language", "translations", "title"),
    [
        ("de", ["wer las Kalte Asche", "wann las man Kalte Asche", "wer las das"], "KalteAsche"),
        ("zh", ["谁读过冷灰往事", "冷灰往事何时读过", "谁读过这个"], "冷灰往事"),
    ],
)
def test_a_free_title_is_what_its_sentences_alone_share(language, translations, title):
    bitext = bitext_of(["Zorv one", "Zorv two", "none"], translations, language)
    grid = Grid(bitext, names_at(bitext, (0, 1), (2, 3)))
    own = recurrence(grid, None, None)["particular"][: grid.row_cells[1]]
    assert "".join(np.array(grid.atoms.tokens()[: len(own)])[own > 0.9 * own.max()]) == title


def test_quotes_and_title_marks():
    texts = ["Он читал «Тихий дом» и ‘Сад’.", "他读了《冷灰》", "Ankara'da ve İzmir'de"]
    side = Side.from_texts(texts, load_language("ru"))
    assert [side.cut(*run) for run in quoted_runs(side).items()] == ["Тихий дом", "Сад", "冷灰"]
