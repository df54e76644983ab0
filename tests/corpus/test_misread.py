"""The folders of tests/cases/misread, through the command line, as each EXPECT.txt says."""

import json

import pytest
from in_process import command, mine
from support import CASES, best, ingested

MISREAD = CASES / "misread"


@pytest.fixture
def run(tmp_path, monkeypatch):
    def in_case(case, line, status=0):
        monkeypatch.chdir(MISREAD / case)
        more = ["--dry-run", "--out", tmp_path] if line.startswith("mine") else []
        return command(*line.split(), *more, status=status)

    return in_case


FINDINGS = {
    "accelerators: en-de.tsv de.po": ["Hungary", "Belgium"],
    "placeholders-and-addresses: en-de.tsv de.po": ["Austria"],
    "po-with-keys: en-de.tsv locale": ["Vienna", "Bratislava"],
    "qt-linguist: en-de.tsv app_de.ts": ["Vienna", "Bratislava"],
    "regional-column: greg.tsv br.tsv --lang pt-BR": [],
    "regional-column: greg.tsv br.tsv": [],
    "regional-column: gboth.tsv reg2.tsv --lang pt-BR": ["Moscow"],
    "rolling-captions: en-de.tsv talk.en.vtt talk.de.vtt": ["Vienna", "Bratislava"],
}


@pytest.mark.parametrize("given", FINDINGS)
def test_check_finds_what_is_wrong(given, run):
    case, arguments = given.split(": ")
    shown = run(case, f"check {arguments} --json", status=int(bool(FINDINGS[given])))
    assert [found["source"] for found in json.loads(shown.out)["findings"]] == FINDINGS[given]


REFUSED = {
    "late-changes: mine li.jsonl": "has a list under 'de'",
    "late-changes: mine cat.tsv": "line 3: a second header",
    "po-with-keys: mine locale/de.po": "has keys in place of English",
    "regional-column: check g.tsv two.tsv": "'German (MT)' and 'German (final)'; say which",
    "regional-column: mine br.tsv --lang pt-PT": "No corpus is in pt-PT; found pt-BR",
    "sides-swapped: check g2.tsv t.tsv": "seems to have its English second",
    "sides-swapped: check g.tsv sw.tsv": "has its sides swapped",
    "sides-swapped: check g.tsv tc.jsonl": "the check is not complete",
    "subtitle-drift: mine film.en.srt film.ru.srt": "another frame rate",
}


@pytest.mark.parametrize("given", REFUSED)
def test_what_could_be_misread_is_refused(given, run):
    assert REFUSED[given] in run(*given.split(": "), status=2).err


SHOWN = {
    "cat-tools: tracked.mqxliff": ["heute nach München.", "in Köln.", "bei AT&T.", "1 rejected"],
    "cat-tools: fuzzy.xlf": ["0 pairs", "1 fuzzy", "1 not translated yet", "1 not to be"],
    "cat-tools: draft.sdlxliff": ["0 pairs", "1 fuzzy"],
    "cat-tools: initial.xlf": ["0 pairs", "1 not translated yet"],
    "cat-tools: codes.mxliff": ["Visit Vienna and New York today."],
    "cat-tools: old-code.xlf": ["en-zh-Hant"],
    "cat-tools: old-code.tmx": ["en-es"],
    "cat-tools: next-line.po": ["München ist groß"],
    "cat-tools: octal.po": ["München ist groß"],
    "cat-tools: talk.en.vtt talk.de.vtt": ["2 pairs", "we go to Munich"],
    "late-changes: late.jsonl": ["en-de", "en-fr", "300 pairs", "300 other language"],
    "late-changes: late.jsonl --lang fr": ["en-fr", "300 pairs"],
    "po-with-keys: locale": ["4 pairs", "We flew to Vienna on Monday."],
    "regional-column: reg.tsv --lang pt-BR": ["2 pairs", "Moscou"],
    "rolling-captions: talk.en.vtt talk.de.vtt": ["4 pairs"],
}


@pytest.mark.parametrize("given", SHOWN)
def test_a_dry_run_shows_the_right_pairs(given, run):
    case, arguments = given.split(": ")
    shown = run(case, f"mine {arguments}").out
    assert [part for part in SHOWN[given] if part not in shown] == []
    assert "Venedig" not in shown and "Moscovo" not in shown


def test_accelerators_reach_no_row(tmp_path):
    mine(MISREAD / "accelerators/fr.po", "--profile", "fast", "--out", tmp_path)
    names = {"London": "Londres", "Warsaw": "Varsovie", "Lisbon": "Lisbonne", "Moscow": "Moscou"}
    assert best(tmp_path, "fr") == names


def test_names_above_a_blank_line_are_no_title(tmp_path):
    names = ["--names", MISREAD / "names-taken-for-title/names.txt", "--set", "tagger.backend=list"]
    shown = mine(MISREAD / "sides-swapped/t.tsv", "--profile", "fast", *names, "--out", tmp_path)
    assert "Of 4 listed names" in shown.err


def test_parts_of_speech_are_no_tokens(tmp_path):
    plain = tmp_path / "plain.conll"
    plain.write_text("John B-PER\nlives O\nin O\nLisbon B-LOC\n. O\n")
    shown = command("evaluate", MISREAD / "conll-pos-first/pos.conll", plain, "--json")
    assert json.loads(shown.out)["f1"] == 100


def test_a_region_chooses_among_files_and_among_a_units_variants(tmp_path):
    texts = {"en": "We flew to Moscow.", "pt-PT": "Fomos a Moscovo.", "pt-BR": "Fomos a Moscou."}
    variants = "".join(f'<tuv xml:lang="{c}"><seg>{text}</seg></tuv>' for c, text in texts.items())
    (tmp_path / "a.tmx").write_text(f"<tmx><body><tu>{variants}</tu></body></tmx>")
    for code, text in texts.items():
        (tmp_path / f"news.{code}").write_text(text)
    for code in ("pt-PT", "pt-BR"):
        assert ingested(tmp_path, languages=[code]) == [(texts["en"], texts[code])] * 2
    assert len(ingested(tmp_path, languages=["pt"])) == 3
