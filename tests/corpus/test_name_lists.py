import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spreadsheets import TABLES, delimited, saved, workbook
from support import pairs_in

from exonym import InputError, evaluate
from exonym.corpus.cleaning import normalise
from exonym.corpus.formats.name_lists import read_own_names
from exonym.names.inputs import as_names, as_pairs

PAIRS = [("Milan", "Mailand"), ("Prague", "Prag"), ("Cologne", "Köln")]
TURNED = [pair[::-1] for pair in PAIRS]
LISTS = {
    "unicode.txt": TABLES["unicode.txt"](PAIRS),
    "worded.csv": delimited([("English name", "German name"), *PAIRS]),
    "codes.tsv": delimited([("eng", "deu"), *PAIRS], "\t"),
    "german-first.csv": delimited([("de", "en"), *TURNED]),
    "target-first.csv": delimited([("Target", "Source"), *TURNED]),
    "hint.csv": TABLES["hint.csv"](PAIRS),
    "fenced.csv": f"```csv\n{delimited([('en', 'de'), *PAIRS])}```\n",
    "fenced.txt": "\n```\n" + delimited(PAIRS, "\t") + "```",
    "tabs.csv": delimited(PAIRS, "\t"),
    "index.csv": delimited([("", "en", "de"), *((n, *pair) for n, pair in enumerate(PAIRS))]),
    "numbered.csv": delimited((n, *pair) for n, pair in enumerate(PAIRS)),
    "typed.csv": delimited([("type", "source", "target"), *(("LOC", *pair) for pair in PAIRS)]),
    "title.csv": delimited([("Cities", "May"), (), ("English", "Deutsch"), *PAIRS], ";"),
    "a.xlsx": workbook(Notes=[["Read me"]], List=[("", *row) for row in [("en", "de"), *PAIRS]]),
}


@pytest.fixture
def lexicon(tmp_path):
    return saved(tmp_path, "lexicon.tsv", delimited([("source", "target"), *PAIRS], "\t"))


@pytest.mark.parametrize("name", LISTS)
def test_every_layout_gives_the_same_names(name, lexicon, tmp_path):
    path = saved(tmp_path, name, LISTS[name])
    scores = evaluate(lexicon, path)
    assert (scores["names"], scores["exact"]) == (3, 1)
    assert as_pairs(path) == PAIRS


@pytest.mark.parametrize("first", [("Target", "Target"), ("Source", "Quelle"), ("Name", "Nom")])
def test_a_first_pair_is_no_header(first, tmp_path):
    assert as_pairs(saved(tmp_path, "a.tsv", delimited([first, *PAIRS], "\t"))) == [first, *PAIRS]


@pytest.mark.parametrize(
    ("name", "text", "names"),
    [
        ("a.txt", "Target\nOslo\n", ["Target", "Oslo"]),
        ("a.txt", "source\nOslo\n", ["Oslo"]),
        ("a.txt", "```text\nOslo\nBern\n```\n", ["Oslo", "Bern"]),
        ("a.txt", "Our brands\n\nName\nOslo\n", ["Oslo"]),
        ("a.txt", '"Weird Al\nOslo\nBig 5"\n', ['"Weird Al', "Oslo", 'Big 5"']),
        ("a.csv", 'English name\n"Paris, Texas"\nOslo\n', ["Paris, Texas", "Oslo"]),
        ("a.csv", ",name\n0,Oslo\n1,Bern\n", ["Oslo", "Bern"]),
        ("a.csv", "de,en\nMailand,Milan\n", ["Milan"]),
    ],
)
def test_single_names_are_read_alike_everywhere(name, text, names, tmp_path):
    path = saved(tmp_path, name, text)
    assert as_names(path) == list(read_own_names(path)) == names


@pytest.mark.parametrize(
    "text",
    [
        "Target,org\nOslo\n",
        "Brand,Type\nTarget,ORG\nOslo,\n",
        "type,name\nORG,Target\n,Oslo\n",
        "name,entity\nTarget,ORG\nOslo\n",
    ],
)
def test_own_names_with_types(text, tmp_path):
    assert read_own_names(saved(tmp_path, "a.csv", text)) == {"Target": "ORG", "Oslo": ""}


@pytest.mark.parametrize("text", ["name,type\n,ORG\n", "type\nORG\n"])
def test_types_are_never_taken_for_names(text, tmp_path):
    with pytest.raises(InputError, match=r"needs a letter|no column of names"):
        read_own_names(saved(tmp_path, "a.csv", text))


@pytest.mark.parametrize(
    ("text", "line"), [("Here they are:\n```\nOslo\n```\n", 1), ("```\nOslo\n```\n\nBern\n", 5)]
)
def test_text_outside_a_fence_is_refused(text, line, tmp_path):
    with pytest.raises(InputError, match=f"line {line}: text stands outside the Markdown fence"):
        read_own_names(saved(tmp_path, "a.txt", text))


def test_a_language_is_chosen_among_several(tmp_path):
    path = saved(tmp_path, "a.csv", "fr,en,de\nVienne,Vienna,Wien\n")
    assert pairs_in(path, "de") == [("Vienna", "Wien")]
    with pytest.raises(InputError, match="no names in ru, only in fr, de"):
        pairs_in(path, "ru")


@pytest.mark.parametrize("rows", [TURNED, [("Осло", "Oslo")]])
def test_english_second_with_no_header_is_refused(rows, lexicon, tmp_path):
    with pytest.raises(InputError, match="English second"):
        evaluate(lexicon, saved(tmp_path, "a.csv", delimited(rows)))


@pytest.mark.parametrize("name", ["a.csv", "a.tsv"])
def test_a_huge_cell_gets_a_message(name, lexicon, tmp_path):
    path = saved(tmp_path, name, TABLES[name]([("source", "target"), ("x, " * 66_667, "y")]))
    for read in (as_pairs, lambda p: evaluate(lexicon, p), lambda p: evaluate(p, lexicon)):
        with pytest.raises(InputError, match="line 2: a cell is longer than 100,000"):
            read(path)


def test_a_lexicon_resaved_by_a_spreadsheet(lexicon, tmp_path):
    rows = [["Mined"], ("source", "target", "count"), *((*pair, "1,200") for pair in PAIRS)]
    scores = evaluate(saved(tmp_path, "a.xlsx", workbook(One=rows)), lexicon)
    assert scores["by_frequency"]["11+"]["names"] == 3


NAMES = st.from_regex(r'"?[A-Z][a-zé]{3,6}((, |[ "\n])[A-Z][a-zé]{1,6}){0,3}"?', fullmatch=True)


@pytest.mark.parametrize("name", TABLES)
def test_random_names_are_read_back(name, tmp_path):
    @settings(max_examples=8)
    @given(st.lists(st.tuples(NAMES, NAMES), min_size=1, max_size=5))
    def check(pairs):
        path = saved(tmp_path, name, TABLES[name]([("en", "de"), *pairs]))
        assert pairs_in(path) == [tuple(map(normalise, pair)) for pair in pairs]

    check()
