import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exonym import InputError, evaluate
from exonym.corpus.formats import conll_rows
from exonym.corpus.formats.conll import Entity, Sentence, conll_text, read_conll

SENTENCES = [
    Sentence("The Port of Oslo greeted Riga .".split(), [Entity(1, 4, "ORG"), Entity(5, 6, "LOC")]),
    Sentence("Tartu waits .".split(), [Entity(0, 1, "LOC")]),
]
IOB2 = ("B-{}", "I-{}", "I-{}", "B-{}", "O")


def tags(sentence, scheme):
    first, middle, last, alone, outside = scheme
    found = [outside] * len(sentence.tokens)
    for start, end, kind in sentence.entities:
        shapes = [first, *[middle] * (end - start - 2), last] if end - start > 1 else [alone]
        found[start:end] = [shape.format(kind) for shape in shapes]
    return found


def layout(row, scheme=IOB2, top="", before="", case=str):
    def write(sentences):
        text = top
        for s, sentence in enumerate(sentences, 1):
            text += before
            for i, (w, t) in enumerate(zip(sentence.tokens, tags(sentence, scheme), strict=True)):
                inner = "B-LOC" if t == "I-ORG" else "O"
                text += row.format(s=s, i=i, n=i + 1, w=w, t=case(t), inner=inner) + "\n"
            text += "\n"
        return text

    return write


def table(repeat, **dialect):
    def write(sentences):
        writer = csv.writer(text := io.StringIO(), **dialect)
        writer.writerow(["Sentence #", "Word", "POS", "Tag"])
        for s, sentence in enumerate(sentences, 1):
            for i, (w, t) in enumerate(zip(sentence.tokens, tags(sentence, IOB2), strict=True)):
                writer.writerow([f"Sentence: {s}" if repeat or not i else "", w, "NN", t])
        return text.getvalue()

    return write


UD = "{n}\t{w}\t{w}\tX\t_\t_\t0\tdep\t_\t"
LAYOUTS = {
    "ours": lambda sentences: "".join(map(conll_text, sentences)),
    "conll-2002": layout("{w} N {t}", top="-DOCSTART- -DOCSTART- O\n"),
    "conll-2003": layout("{w} NN I-NP {t}", top="-DOCSTART- -X- -X- O\n\n"),
    "chunks last": layout("{w} {t} I-NC"),
    "germeval": layout("{n}\t{w}\t{t}\t{inner}", before="#\tsite.example\t[2009-10-17]\n"),
    "inner first": layout("{w}\t{inner}\t{t}"),
    "universal": layout("{n}\t{w}\t{t}\t-\t-", before="# sent_id = a\n# text = Plan O\n"),
    "conll-u": layout(UD + "SpaceAfter=No|name={t}", before="# source =\tnews\n1-2\tx\t_\n"),
    "names alone": layout(UD + "{t}", ("NE=B-{}", "NE=I-{}", "NE=I-{}", "NE=B-{}", "_")),
    "plus": layout("{w}\tX\t{t}", (*IOB2[:4], "*"), "# global.columns = FORM UPOS OUR:NE\n"),
    "wikiann": layout("zh-yue:{w}\t{t}"),
    "from zero": layout("{i}\t{w}\t{t}"),
    "document id": layout("story\t{n}\t{w}\t{t}"),
    "multiconer": layout("{w} _ _ {t}", before="# id a1\tdomain=en\n"),
    "ontonotes": layout(
        "nw/a/01  0  {i}  {w}  NN  (TOP(NP*))  -  -  -  -  {t}  (ARG0*)  -",
        ("({}*", "*", "*)", "({})", "*"),
        "#begin document (nw/a/01); part 000\n",
    ),
    "bmes": layout("{w} {t}", ("B-{}", "M-{}", "E-{}", "S-{}", "O")),
    "bilou": layout("{w} {t}", ("B-{}", "I-{}", "L-{}", "U-{}", "O")),
    "iob1": layout("{w} {t}", ("I-{}",) * 4 + ("O",)),
    "bare": layout("{w}\t{t}", ("{}",) * 4 + ("O",)),
    "suffixed": layout("{n}\t{w}\t{t}", ("{}_B", "{}_I", "{}_I", "{}_B", "-")),
    "lower case": layout("{w} {t}", case=str.lower),
    "tag first": layout("{t}\t{w}"),
    "header": layout("{w}\t{t}", top="token\ttag\n"),
    "foreign header": layout("{w}\t{t}", ("{}",) * 4 + ("O",), top="Wort\tLabel\n"),
    "header, comments": layout(
        "{w}\t{t}\t{inner}\n# page = 1", top="TOKEN\tNE\tNE-NESTED\n# a b\n"
    ),
    "unkeyed attribute": layout(UD + "SpaceAfter=No|{t}"),
    "title": layout("{w}\t{t}", top="Names, checked\n\nword\tlabel\n"),
    "kaggle": table(False),
    "semicolons": table(True, delimiter=";"),
    "quoted tabs": table(False, delimiter="\t", quoting=csv.QUOTE_ALL),
}


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "a.conll").write_bytes(text.encode())
        return read_conll(str(tmp_path / "a.conll"), **options)

    return read


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_gives_the_same_names_and_tokens(name, read, tmp_path):
    text = LAYOUTS[name](SENTENCES)
    assert [s.tokens for s in read(text, tagged=False)] == [s.tokens for s in SENTENCES]
    assert read(text) == SENTENCES
    (tmp_path / "plain").write_text(LAYOUTS["ours"](SENTENCES))
    assert evaluate(tmp_path / "plain", tmp_path / "a.conll")["f1"] == 100


@st.composite
def sentences(draw):
    odd = ["#", "#tag", '"', ",", ";", "=", "_", "1", "1-2", "O", "U-Bahn", "a:b", "tag", "*"]
    word = st.sampled_from(odd) | st.text("abÉß北京Яё.'", min_size=1, max_size=5)
    sentence = Sentence([], [])
    for kind in draw(st.lists(st.sampled_from(["", "", "PER", "LOC", "ORG"]), max_size=5)):
        start = len(sentence.tokens)
        sentence.tokens += draw(st.lists(word, min_size=1, max_size=3))
        if kind:
            sentence.entities.append(Entity(start, len(sentence.tokens), kind))
            sentence.tokens.append(draw(word))  # bare types cannot part two names that touch
    sentence.tokens.append(draw(word))
    return sentence


@settings(max_examples=25)
@given(st.lists(sentences(), max_size=4), st.sampled_from(["\n", "\r\n"]))
def test_random_sentences_come_back_from_each_layout(read, drawn, end):
    written = drawn + SENTENCES * 3  # columns are told apart by what most of their rows hold
    for name, write in LAYOUTS.items():
        assert read(write(written).replace("\r\n", "\n").replace("\n", end)) == written, name


PIECES = [*'\t\t\n\n\n ,;"#=|_-*()\r\0\ufeff1²O', "B-X", "(X*", "1-2", "NE=", "token", "tag", "a"]
PIECES += ["sentence", "-DOCSTART-", "# global.columns = ", "form", "en:", "I-NP", "PER"]


@settings(max_examples=300)
@given(
    st.sampled_from(["", *(write(SENTENCES) for write in LAYOUTS.values())]),
    st.lists(st.sampled_from(PIECES), max_size=20).map("".join),
    st.tuples(st.integers(0, 200), st.integers(0, 400)),
    st.booleans(),
    st.none() | st.integers(-1, 5),
)
def test_damage_gives_sentences_or_a_message(read, text, noise, cut, tagged, column):
    try:
        found = read(text[: cut[0]] + noise + text[sum(cut) :], tagged=tagged, tag_column=column)
    except InputError as error:
        assert "a.conll" in str(error)
    else:
        assert found and all(s.tokens and all(s.tokens) for s in found)
        assert all(0 <= e.start < e.end <= len(s.tokens) for s in found for e in s.entities)


@pytest.mark.parametrize(
    ("text", "message", "column", "names"),
    [
        ("a B-PER B-PER\nb O B-LOC\nc B-LOC O\n", "columns 2 and 3", 3, ["PER", "LOC"]),
        ("a B-PER B-PER\nb B-LOC O\n", "columns 2 and 3", 3, ["PER"]),
        ("a B PER\nb O O\nc B LOC\n", "columns 2 and 3", 3, ["PER", "LOC"]),
        ("a B-PER B-artist\nb O O\nc B-LOC B-LOC\n", "columns 2 and 3", 3, ["artist", "LOC"]),
        ("a DT B-NP\nb VB B-VP\n", "phrases such as NP", 3, ["NP", "VP"]),
        ("a gene\nb drug\nc O\n", "no column of tags", 2, ["gene", "drug"]),
    ],
)
def test_a_doubt_names_the_flag_that_settles_it(read, text, message, column, names):
    with pytest.raises(InputError, match=f"{message}.*--tag-column"):
        read(text)
    assert [entity.type for entity in read(text, tag_column=column)[0].entities] == names


def test_types_keep_their_spelling_and_are_scored_whatever_their_case(read, tmp_path):
    assert read("#go\tO\nUp\tB-creative-work\n\t\n")[0].entities == [(1, 2, "creative-work")]
    (tmp_path / "gold").write_text("#go O\nUp B-CREATIVE-WORK\n")
    assert evaluate(tmp_path / "a.conll", tmp_path / "gold")["f1"] == 100


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("a B-PER\nb O\nc BLOC\nd O\n", None, "line 3: expected"),
        ("mot étiquette\na B-PER\nb O\n", None, "line 1: .* a header"),
        ("Sentence #,Tag\n1,B-PER\n1,O\n", None, "no column of tokens"),
        ("Sentence #,Word,Tag\n#N/A,a,O\n1,b,O\n", None, "line 2: expected a number"),
        ("a 1\nb 0\n", 2, "numbers, spell them out"),
        ("a NN B-PER\nb VB O\n", 7, "no tags in column 7; try --tag-column 3"),
    ],
)
def test_what_is_no_tag_is_refused(read, text, column, message):
    with pytest.raises(InputError, match=message):
        read(text, tag_column=column)


@pytest.mark.parametrize("token", [",", ";", "#", '"', "tag", "1"])
def test_a_first_token_that_looks_like_syntax(read, token):
    assert read(f"{token} O\nOslo B-LOC\n") == [Sentence([token, "Oslo"], [Entity(1, 2, "LOC")])]


@pytest.mark.parametrize("name", ["", "1"])
def test_an_empty_row_in_a_table_of_named_sentences(name, read):
    text = f"sep=,\nSentence #,Word,Tag\n1,New,B-LOC\n,,\n{name},York,I-LOC\n2,Yes,O\n"
    assert [sentence.tokens for sentence in read(text)] == [["New", "York"], ["Yes"]]


def test_a_word_and_its_lemma_are_no_header(read):
    assert read("Text\tText\nfehlt\tfehlen\n", tagged=False)[0].tokens == ["Text", "fehlt"]


def test_evaluate_takes_the_column(tmp_path):
    ours, gold = tmp_path / "ours", tmp_path / "gold"
    ours.write_text("a B-PER\nb O\n")
    gold.write_text("a B-PER O\nb O B-LOC\n")
    assert [evaluate(ours, gold, tag_column=column)["f1"] for column in (2, 3)] == [100, 0]


def test_two_columns_leave_no_column_to_choose(read):
    assert read(LAYOUTS["ours"](SENTENCES), tag_column=3) == SENTENCES


def test_limits(read, monkeypatch):
    assert read("a" + " _" * 98 + " O")[0].tokens == ["a"]
    with pytest.raises(InputError, match="line 1: more than the limit of 100 columns"):
        read("a" + " _" * 99 + " O")
    monkeypatch.setattr(conll_rows, "MAX_LINES", 2)
    monkeypatch.setattr(conll_rows, "MAX_CHARACTERS", 20)
    for text in ("a O\n" * 3, "a" * 20 + " O"):
        with pytest.raises(InputError, match="limit of 2 lines and 20 characters"):
            read(text)
