"""The cases of tests/cases/spellings, and a list of titles, in one run."""

import shutil

import pytest
from support import CASES, best, lexicon, mine_on_threads, record

TARGETS = {
    "am": "አዲስ አበባ, ድሬ ዳዋ, ናይሮቢ, ፓሪስ",
    "bo": "རྒྱ་གར, ལྷ་ས, པེ་ཅིན, གཞིས་ཀ་རྩེ",
    "de": "München, Zürich, Köln, Wien, Mailand",
    "fa": "ایتالیا, کویت, ترکیه, پاریس",
    "he": "ז׳נבה, צ׳ילה, בייג׳ינג, קיימברידג׳",
    "my": "မြန်မာ, ရန်ကုန်, မန္တလေး, ဂျပန်",
    "ro": "Chișinău, Timișoara, București, Constanța",
    "sr": "Београд, Беч, Париз, Рим",
    "uk": "Київ, Берлін, Рим",
    "uz": "Oʻzbekiston, Fargʻona, Qozogʻiston, Afgʻoniston",
}
TITLES = {
    "Vladimir Putin": "Vladimir Poetin",
    "Angela Merkel": "Angela Merkel",
    "Barack Obama": "Barack Obama",
    "Mikhail Gorbachev": "Michail Gorbatsjov",
    "Boris Yeltsin": "Boris Jeltsin",
    "Ludwig van Beethoven": "Ludwig van Beethoven",
    "Nelson Mandela": "Nelson Mandela",
    "Moscow": "Moskou",
    "Berlin": "Berlijn",
    "Lisbon": "Lissabon",
    "Madrid": "Madrid",
    "Buenos Aires": "Buenos Aires",
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    corpora, out = tmp_path_factory.mktemp("corpora"), tmp_path_factory.mktemp("out")
    for path in CASES.glob("spellings/*/web.*.tsv"):
        shutil.copy(path, corpora)
    titles = "".join(f"{source}\t{target}\n" for source, target in TITLES.items())
    (corpora / "titles.en-nl.tsv").write_text(titles, "utf-8")
    mine_on_threads(corpora, out, "fast")
    return out


@pytest.mark.parametrize("code", TARGETS)
def test_each_name_has_one_row_with_all_of_its_mentions(out, code):
    found = sorted((row["target"], int(row["count"])) for row in lexicon(out, code))
    assert found == sorted((target, 6) for target in TARGETS[code].split(", "))


def test_repairs_and_drops_are_counted(out):
    assert record(out, "my")["repaired"]["font encoding"] == 12
    assert "Pairs repaired: 12 second script." in record(out, "sr")["notes"]
    assert record(out, "uk")["pairs"]["dropped"] == {"wrong language": 12}


def test_a_list_of_titles_gives_its_names(out):
    assert best(out, "nl") == TITLES
