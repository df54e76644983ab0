from collections import Counter
from contextlib import suppress
from itertools import accumulate

import pysubs2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ingested

from exonym import InputError
from exonym.corpus.formats.subtitles import SUBTITLE_ENDINGS, read_subtitles
from exonym.corpus.sources import Corpus

ENGLISH = [(1, 4, "Vienna is calm."), (5, 8, r"I grew up in New\NYork."), (9, 12, "It was 1984")]
GERMAN = [(1, 4, "Wien ist ruhig."), (5, 8, "Ich komme aus New York."), (9, 12, r"Das war\N1984")]
PAIRS = [
    ("Vienna is calm.", "Wien ist ruhig."),
    ("I grew up in New York.", "Ich komme aus New York."),
    ("It was 1984", "Das war 1984"),
]


def written(cues, kind="srt"):
    file = pysubs2.SSAFile()
    file.events = [pysubs2.SSAEvent(int(a * 1000), int(b * 1000), text) for a, b, text in cues]
    return file.to_string(kind).encode()


def read(folder, english, other, dropped=None, encoding="utf-8"):
    paths = folder / "film.en.srt", folder / "film.de.srt"
    for path, content in zip(paths, (english, other), strict=True):
        path.write_bytes(content if isinstance(content, bytes) else written(content))
    corpus = Corpus("de", tuple(map(str, paths)), "subtitles", encoding=encoding)
    return list(read_subtitles(corpus, Counter() if dropped is None else dropped))


def texts(pairs):
    return [pair[1:3] for pair in pairs]


@pytest.mark.parametrize("kind", SUBTITLE_ENDINGS)
def test_a_folder_with_two_subtitle_files(kind, tmp_path):
    (tmp_path / f"film.en.{kind}").write_bytes(written(ENGLISH, kind))
    (tmp_path / f"film.de.{kind}").write_bytes(written(GERMAN, kind))
    assert ingested(tmp_path) == PAIRS


def test_cues_are_paired_by_time_and_not_by_number(tmp_path):
    german = [(0, 0.9, "Untertitel: Anna"), (1.2, 4.3, GERMAN[0][2]), (5, 6.4, "Ich komme")]
    german += [(6.5, 8.2, "aus New York."), (8.5, 8.8, ""), GERMAN[2], (0, 600, "Ein Logo")]
    dropped = Counter()
    pairs = read(tmp_path, [*ENGLISH, (700, 702, "The end")], german[1:-1], dropped)
    assert (texts(pairs), [pair.line for pair in pairs]) == (PAIRS, [2, 6, 11])
    assert dropped == {"unpaired cue": 1, "empty": 1}
    assert texts(read(tmp_path, ENGLISH, german)) == PAIRS


def test_webvtt_notes_names_and_voices_are_no_text(tmp_path):
    english = (
        b"WEBVTT\n\nintro\n00:01.000 --> 00:04.000 line:0\n<v Anna>Vienna <00:02.000>is calm.</v>\n"
        b"\nNOTE check this\n\nsecond\n00:05.000 --> 00:08.000\nI grew up in New\nYork.\n"
    )
    assert texts(read(tmp_path, english, GERMAN)) == PAIRS[:2]


def test_each_side_may_have_its_own_encoding(tmp_path):
    (tmp_path / "film.en.srt").write_bytes(written([(1, 2, "A café")]))
    for own, flag in (("utf-16", "utf-8"), ("cp1252", "cp1252")):
        (tmp_path / "film.de.srt").write_text(written([(1, 2, "Ein Café")]).decode(), own)
        assert ingested(tmp_path, encoding=flag) == [("A café", "Ein Café")]


def test_a_cut_in_one_release_is_refused_where_it_starts(tmp_path):
    starts = list(accumulate(2 + n * n % 11 / 3 for n in range(200)))
    english = [(start, start + 1.9, f"Line {start}") for start in starts]
    german = english[:120] + [(a + 7, b + 7, text) for a, b, text in english[120:]]
    assert len(read(tmp_path, english, english)) == 200
    with pytest.raises(InputError, match="line 482 it runs about 7 s later"):
        read(tmp_path, english, german)


def test_subtitles_of_another_release_are_refused_with_their_shift(tmp_path):
    starts = list(accumulate(2 + n * 7 % 5 + n % 3 / 2 for n in range(40)))
    english, german = ([(s + by, s + by + 1.9, f"Line {s}") for s in starts] for by in (0, 3))
    with pytest.raises(InputError, match="runs about 3 s later"):
        read(tmp_path, english, german)


REFUSED = {
    "few of their cues": written([(a + 3600, b + 3600, text) for a, b, text in GERMAN]),
    "holds no subtitles": b"Wien ist ruhig.\n",
    "line 6: the cue's times": written(GERMAN).replace(b"08,000", b"8"),
    "100,000 cues": b"0:0 -->\n" * 100_001,
    "past the limit": b"\n" * 500_001,
    "--encoding": written(GERMAN).replace(b"Wien", b"K\xf6ln"),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, ENGLISH, REFUSED[message])


words = st.text(st.characters(categories=("L", "N"), include_characters=",.'&"), min_size=1)
sentences = st.lists(words, min_size=1, max_size=3).map(" ".join)


@pytest.mark.parametrize("kind", SUBTITLE_ENDINGS)
@settings(max_examples=30)
@given(rows=st.lists(st.tuples(st.integers(2, 9), sentences, sentences), min_size=1, max_size=6))
def test_what_is_written_is_read_back(kind, rows, tmp_path_factory):
    ends = list(accumulate(row[0] for row in rows))
    sides = (
        written([(end - 1.5, end, row[side]) for end, row in zip(ends, rows, strict=True)], kind)
        for side in (1, 2)
    )
    assert texts(read(tmp_path_factory.getbasetemp(), *sides)) == [row[1:] for row in rows]


@pytest.mark.parametrize("kind", SUBTITLE_ENDINGS)
@settings(max_examples=30)
@given(place=st.integers(1, 200), cut=st.integers(0, 20), noise=st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused(kind, place, cut, noise, tmp_path_factory):
    whole = written(GERMAN, kind)
    damaged = whole[:-place] + noise + whole[-place:][cut:]
    with suppress(InputError):
        assert len(read(tmp_path_factory.getbasetemp(), ENGLISH, damaged)) <= len(PAIRS)
