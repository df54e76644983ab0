"""The cases of tests/cases/spellings, and a list of titles, in one run."""

import csv
import shutil
from pathlib import Path

import pytest
from support import mine_on_threads

CASES = Path(__file__).parents[1] / "cases/spellings"
TARGETS = {
    "am": "አዲስ አበባ, ድሬ ዳዋ, ናይሮቢ, ፓሪስ",
    "bo": "རྒྱ་གར, ལྷ་ས, པེ་ཅིན, གཞིས་ཀ་རྩེ",
    "de": "München, Zürich, Köln, Wien, Mailand",
    "fa": "ایتالیا, کویت, ترکیه, پاکستان",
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
def records(tmp_path_factory):
    corpora, out = tmp_path_factory.mktemp("corpora"), tmp_path_factory.mktemp("out")
    for path in CASES.glob("*/web.*.tsv"):
        shutil.copy(path, corpora)
    titles = "".join(f"{source}\t{target}\n" for source, target in TITLES.items())
    (corpora / "titles.en-nl.tsv").write_text(titles, "utf-8")
    return mine_on_threads(corpora, out, "fast")


def rows_of(record):
    with (Path(record["path"]) / "lexicon.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize("code", TARGETS)
def test_each_name_has_one_row_with_all_of_its_mentions(records, code):
    found = sorted((row["target"], row["count"]) for row in rows_of(records[code]))
    assert found == sorted((target, "6") for target in TARGETS[code].split(", "))


def test_repairs_and_drops_are_counted(records):
    assert records["my"]["repaired"]["font encoding"] == 12
    assert "Pairs repaired: 12 second script." in records["sr"]["notes"]
    assert records["uk"]["pairs"]["dropped"] == {"wrong language": 12}


def test_a_list_of_titles_gives_its_names(records):
    assert {row["source"]: row["target"] for row in rows_of(records["nl"])} == TITLES
