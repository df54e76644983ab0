import os
import shutil

import pytest
from small_results import publish, row, write_corrections
from support import ROOT, lexicon, lines_of

from exonym import InputError, export, read_lexicon

ROWS = [
    row("#MeToo", "МиТу", "MISC"),
    row("BBC", "BBC", "ORG", count=1, score=0.3, form="inferred"),
    row("Lisbon", "Лиссабона", count=9),
    row("Source", "Источник", "MISC"),
]


@pytest.fixture
def out(tmp_path):
    return publish(tmp_path / "out", "ru", ROWS)


def pairs(out):
    frame = read_lexicon(out, "ru")
    return set(zip(frame["source"], frame["target"], strict=True))


@pytest.mark.parametrize("is_mined_again", [False, True])
def test_a_corrected_row_keeps_its_evidence_and_passes_the_filters(out, is_mined_again):
    edit = "Lisbon\tЛиссабона\tdrop", "Lisbon\tЛиссабон\tkeep"
    write_corrections(out, "ru", *edit, "BBC\tBBC\tkeep")
    if is_mined_again:
        publish(out, "ru", ROWS)
        assert [own["count"] for own in lexicon(out, "ru") if own["source"] == "Lisbon"] == ["9"]
    filters = {"min_count": 20, "min_score": 1, "no_copies": True, "seen_only": True}
    export(out, out / "names", format="xlent", **filters)
    assert lines_of(out / "names") == ["ORGANIZATION\tBBC\tBBC\t1", "LOCATION\tLisbon\tЛиссабон\t9"]
    (example,) = read_lexicon(out, "ru").set_index("source").loc["Lisbon", "examples"]
    assert example["source"] == "Lisbon!"


def test_deleting_a_correction_takes_it_back_with_no_run(out):
    before = read_lexicon(out, "ru", doubtful=True)
    lines = "Lisbon\t*\tdrop", "Lisbon\tЛиссабон\tkeep", "BBC\tBBC\tkeep\tPER", "Aa\tАа\tkeep\tPER"
    write_corrections(out, "ru", *lines)
    publish(out, "ru", ROWS)
    assert ("Aa", "Аа") in pairs(out)
    write_corrections(out, "ru")
    assert read_lexicon(out, "ru", doubtful=True).to_json() == before.to_json()


@pytest.mark.parametrize(
    ("line", "added", "removed"),
    [
        ("#MeToo\t*\tdrop", None, ("#MeToo", "МиТу")),
        ("#MeToo\tЯ тоже\tkeep", ("#MeToo", "Я тоже"), None),
        ("#Oscars\t#Оскар\tkeep\tevent", ("#Oscars", "#Оскар"), None),
        ("\\#1 Crush\tХит\tkeep\tWORK", ("#1 Crush", "Хит"), None),
        ("Source\t*\tdrop", None, ("Source", "Источник")),
        ("Source\tTarget\tAction", None, None),
        ("#Lisbon\t*\tdrop", None, None),
        ("# Lisbon\tЛиссабон\tkeep", None, None),
        ("#checked in May", None, None),
    ],
)
def test_names_are_told_from_comments_and_headers(out, caplog, line, added, removed):
    expected = (pairs(out) | {added}) - {removed, None}
    write_corrections(out, "ru", line)
    assert (pairs(out), caplog.text) == (expected, "")


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("Lisbonn\t*\tdrop", "dropping 'Lisbonn' matches nothing"),
        ("Lisbon\tЛисабон\tdrop", "'Lisbon' has no such target"),
        ("Lisbonn\tЛиссабон\tkeep", "'Lisbonn' matches no mined name"),
        ("Lisbon\tЛиссабон\tkeep\tLOCC", "unknown type 'LOCC'; did you mean 'LOC'?"),
        ("#Oscars\tОскар\tkeep", "read as a comment"),
    ],
)
def test_a_doubtful_correction_is_reported(out, caplog, line, warning):
    write_corrections(out, "ru", line)
    export(out, out / "names.csv")
    (message,) = caplog.messages
    assert message.startswith("en-ru/corrections.tsv: ") and warning in message


def test_a_broken_line_is_named(out):
    write_corrections(out, "ru", "BBC\tBBC\tkeep", "Lisbon\t*\tkeep")
    with pytest.raises(InputError, match=r"corrections\.tsv, line 2"):
        read_lexicon(out, "ru")


TITLE = "# Exonym corrections, format {}, for {}\n"


def write(out, name, text, seconds=None):
    (file := out / "en-ru" / name).write_text(text, "utf-8")
    if seconds:
        os.utime(file, (seconds, seconds))


def decision(action, day, before=""):
    return f"BBC\tBBC\t{action}\t\t\t2020-01-{day:02}T00:00:00.000Z\t{before}\n"


@pytest.mark.parametrize(("seconds", "is_kept"), [(1000, True), (3000, False)])
def test_every_file_counts_and_the_newest_is_last(out, caplog, seconds, is_kept):
    write(out, "corrections.tsv", "BBC\tBBC\tkeep\nSource\t*\tdrop", 2000)
    write(out, "corrections (1).tsv", "BBC\tBBC\tdrop\nLisbon\t*\tdrop", seconds)
    assert {name for name, _ in pairs(out)} == {"#MeToo", *["BBC"] * is_kept}
    assert not caplog.text


@pytest.mark.parametrize(
    ("typed", "decided", "is_kept"),
    [
        ([], [decision("keep", 2), decision("undo", 1)], True),
        (["keep"], [decision("drop", 1)], True),
        (["keep"], [decision("drop", 1, "keep")], False),
        (["drop", "keep"], [decision("undo", 1, "keep")], False),
        (["keep", "keep"], [decision("drop", 1, "keep")], True),
        (["keep"], [decision("keep", 1), decision("drop", 2, "keep")], True),
    ],
)
def test_a_typed_line_counts_unless_a_reviewer_saw_and_overruled_it(out, typed, decided, is_kept):
    for number, line in enumerate(decided):
        write(out, f"corrections-{number}.tsv", line)
    write_corrections(out, "ru", *(f"BBC\tBBC\t{action}" for action in typed))
    assert (("BBC", "BBC") in pairs(out)) == is_kept


def test_a_time_may_have_any_offset(out):
    write(out, "corrections-a.tsv", decision("keep", 1))
    write(
        out, "corrections-b.tsv", decision("drop", 1).replace("00:00:00.000Z", "01:00:00.000+05:30")
    )
    assert ("BBC", "BBC") in pairs(out)


def test_notes_in_further_columns_are_passed_over(out):
    write_corrections(out, "ru", "BBC\tBBC\tkeep\t\tasked\t2020-01-01\tsure")
    assert ("BBC", "BBC") in pairs(out)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Lisbon\t????????\tkeep\r\n", "line 1.*question marks.*save it as UTF-8"),
        ("BBC\tBBC\tkeep\nWalesa\tWa??sa\tdrop", "line 2.*question marks"),
        ("\ufeffLisbon\t????????\tkeep", "question marks"),
        (TITLE.format(2, "en-de") + "BBC\tBBC\tkeep", "for en-de; move it"),
        (TITLE.format(3, "en-ru") + "BBC\tBBC\tkeep", "later release"),
        ("BBC\tBBC\tedit", "new target"),
    ],
)
def test_a_file_that_would_do_harm_is_refused(out, text, cause):
    write(out, "corrections.tsv", text)
    with pytest.raises(InputError, match=cause):
        pairs(out)


def test_a_name_may_ask_a_question(out):
    write_corrections(out, "ru", "Who? Me?\tQui ? Moi ?\tkeep\tWORK")
    assert ("Who? Me?", "Qui ? Moi ?") in pairs(out)


@pytest.mark.parametrize("name", ["corrections.txt", "corrections.tsv.txt", "../corrections.tsv"])
def test_a_file_that_is_not_read_is_reported(out, caplog, name):
    write(out, name, "BBC\tBBC\tkeep")
    assert ("BBC", "BBC") not in pairs(out)
    assert f"en-ru/{name}: this file is not read" in caplog.text


def test_a_released_lexicon_takes_corrections_and_says_which_it_cannot_take_back(tmp_path, caplog):
    out = shutil.copytree(ROOT / "tests/released/0.1.0/result", tmp_path / "out")
    assert ("Narnia", "Нарния") in pairs(out) and not caplog.text
    write_corrections(out, "ru", "Chekhov\tЧехов А. П.\tkeep")
    assert {("Narnia", "Нарния"), ("Chekhov", "Чехов А. П.")} & pairs(out) == {
        ("Chekhov", "Чехов А. П.")
    }
    assert "mine again to take back the correction of 'Lisbon'" in caplog.text
