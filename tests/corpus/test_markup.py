import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ingested

from exonym.corpus.cleaning import normalise
from exonym.corpus.detokenise import unescape


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("M&uuml;nchen, K&#246;ln, Z&#xFC;rich", "München, Köln, Zürich"),
        ("M&amp;uuml;nchen &amp; Co&shy;logne", "München & Cologne"),
        ("Z&uuml;rich, K&ouml;ln", "Zürich, Köln"),
        ("AT & amp ; T", "AT & T"),
        ("New&#9;York", "New York"),
        ("<i>New</i> <i>York</i> never sleeps.", "New York never sleeps."),
        ("&lt;i&gt;Lisbon&lt;/i&gt;", "Lisbon"),
        ("< i > Lisbon < / i >", "Lisbon"),
        ("<I>Lisbon is", "Lisbon is"),
        ("in Lisbon</i>.", "in Lisbon."),
        ("New<br>York, New<BR />York, New <br> York", "New York, New York, New York"),
        ("<li>Oslo</li><li>Bern</li>", "Oslo Bern"),
        ("<b>W</b>arsaw<wbr>'s", "Warsaw's"),
        ("<b>Warsaw</b>The end", "Warsaw The end"),
        ("<a href=\"/a?b=1&c=2\" title='a > b'>Oslo</a>", "Oslo"),
        ("<font color=#ff0000>Oslo</font><!-- a note -->", "Oslo"),
        ("Oslo<sup>2</sup> and Bern<sup>[3]</sup>", "Oslo 2 and Bern"),
        ("<ruby>東京<rt>とうきょう</rt></ruby>", "東京"),
        ("维也<br>纳", "维也纳"),
        (r"Forget {\i1}Vienna{\i0}.", "Forget Vienna."),
        (r"{\an8\fnComic Sans\pos(1, 2)}New\NYork\Nsleeps", "New York sleeps"),
        (r"New\NYork", "New York"),
    ],
)
def test_markup_goes(text, plain):
    assert normalise(unescape(text)) == plain


@pytest.mark.parametrize(
    "text",
    [
        "a < b",
        "a < b > c",
        "a<b and c>d",
        "<unk> met <UNK>",
        "Use the <b> tag, or <p>.",
        "<anna@example.org> <https://example.org> <<Oslo>>",
        "R&D; AT&T ?a=1&copy=2 &notit;",
        r"{name} {0} {\em Oslo} C:\NEWS \Network",
    ],
)
def test_text_stays(text):
    assert unescape(text) == text


def test_a_corpus_is_read_without_its_markup(tmp_path):
    path = tmp_path / "a.en-de.tsv"
    rows = "<i>We grew up in New<br>York.</i>\tWir sind aus M&uuml;nchen.\n<i></i>\t<br>\n"
    path.write_text(rows, "utf-8")
    assert ingested(path) == [("We grew up in New York.", "Wir sind aus München.")]


@given(st.lists(st.sampled_from([*"<>/&#;{}\\ =\"'bNx9ü", "<i>", "</i>", "&amp;", "&#x", "<br"])))
def test_any_text_only_gets_shorter(parts):
    assert len(unescape("".join(parts))) <= len("".join(parts))


@pytest.mark.parametrize(
    "part", ["<", "<a b=", " a=b", '<a b="', "{\\", "\\fn", "&amp", "<!--", " "]
)
def test_unfinished_markup_takes_no_long_search(part):
    start = time.process_time()
    unescape("{\\a<a" + part * (32_000 // len(part)))
    assert time.process_time() - start < 1
