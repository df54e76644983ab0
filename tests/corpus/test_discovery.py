from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import corpora_at, ingested, sample, write_corpus

from exonym import InputError
from exonym.config.plan import make_plan
from exonym.config.settings import CorpusSettings
from exonym.corpus import folders
from exonym.corpus.discovery import find_corpora
from exonym.corpus.readers import read_pairs

EN, RU = (sample(language)[:6] for language in ("en", "ru"))
TR = ["Ankara bugün soğuk."] * 6
PAIRS = list(zip(EN, RU, strict=True))
TABLE = [f"{en}\t{ru}" for en, ru in PAIRS]


def write(folder, files):
    for name, lines in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return [folder / name for name in files]


def search(place, *languages):
    found, skipped = find_corpora([str(place)], languages, CorpusSettings(), f"{place}/downloads")
    return [corpus.language for corpus in found], skipped


@pytest.mark.parametrize(
    "names",
    [
        "2024/news.en 2024/news.ru",
        "english.txt russian.txt",
        "NEWS.EN.TXT NEWS.RU.TXT",
        "news_en.txt news_ru.txt",
        "News-English.txt news-Russian.txt",
        "news.en.tok news.ru.tok",
        "en.news.txt ru.news.txt",
        "en/news.txt ru/news.txt",
        "en/news.en ru/news.ru",
    ],
)
def test_sides_are_paired_however_they_are_named(names, tmp_path):
    paths = write(tmp_path, dict(zip(names.split(), (EN, RU), strict=True)))
    assert search(tmp_path) == (["ru"], [])
    assert ingested(tmp_path) == ingested(*paths) == ingested(*paths[::-1]) == PAIRS
    if paths[0].parent == paths[1].parent:
        assert ingested(paths[0]) == ingested(paths[1]) == PAIRS


@pytest.mark.parametrize(
    ("name", "lines", "reason"),
    [
        ("news.bak", RU, "--lang ba"),
        ("news.sh", ["#!/bin/sh", "wc -l news.*"], "not taken for Serbian"),
        ("news.pl", ["#!/usr/bin/perl", *TR], "a script"),
        ("news.ts", ["export const a = 1"], "far fewer lines"),
        ("news.so", ["\0"], "not text"),
        ("news.abc", [line.lower() for line in RU], "repeats news.ru"),
        ("news.giz", ["0-0 1-1"] * 6, "no words"),
        ("news-v2.fr", TR, "no English file"),
        ("other.en", EN, "no file of another language"),
        ("news.eng-GB", EN, "second English file"),
        ("news.ru~", RU, "backup"),
        ("notes.txt", EN, "neither two columns nor a language"),
        ("inner/a.tsv", EN, "no columns"),
        ("README", EN, "not a corpus"),
        (".news.tr", TR, "hidden"),
        ("film.srt", EN, "no language in its name"),
    ],
)
def test_a_file_that_is_no_corpus_is_reported(name, lines, reason, tmp_path):
    write(tmp_path, {"news.en": EN, "news.ru": RU, name: lines})
    languages, (skipped,) = search(tmp_path)
    assert languages == ["ru"]
    assert skipped.startswith(str(tmp_path / name))
    assert reason in skipped


@pytest.mark.parametrize(
    ("names", "asked", "language"),
    [
        ("news.en news.bak", ["ba"], "ba"),
        ("a-src.eng.txt a-ref.bak.txt", [], "ba"),
        ("a.en-sh.en a.en-sh.sh", [], "sr-Latn"),
        ("news.en news.pl", [], "pl"),
        ("news.en news.cni", [], "cni"),
        ("eng_Latn.dev kor_Hang.dev", ["ko"], "ko"),
    ],
)
def test_real_languages_with_doubtful_codes_are_read(names, asked, language, tmp_path):
    write(tmp_path, dict(zip(names.split(), (EN, RU), strict=True)))
    assert search(tmp_path, *asked) == ([language], [])


def test_subfolders_are_searched_once_and_results_are_not(tmp_path):
    write_corpus(tmp_path, en=EN, ru=RU)
    write_corpus(tmp_path / "turkish", en=EN, tr=TR)
    write_corpus(tmp_path / ".git", en=EN, fr=TR)
    write(tmp_path, {"old/en-ru/lexicon.tsv": TABLE, "old/en-ru/run.json": ["{}"]})
    (tmp_path / "turkish/loop").symlink_to(tmp_path)
    languages, skipped = search(tmp_path)
    assert (languages, len(skipped)) == (["ru", "tr"], 3)
    assert "news.tr: in no language of --lang." in search(tmp_path, "ru")[1]


def test_a_folder_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "MAX_FILES", 2)
    with pytest.raises(InputError, match="limit of 2 files"):
        search(write_corpus(tmp_path, en=EN, ru=RU, tr=TR))


def test_a_run_reports_what_it_passes_over_and_never_mines_its_gold(tmp_path, caplog):
    write(tmp_path, {"news.en": EN, "news.ru": RU, "b.fr": TR, "gold/en-ru.tsv": ["Oslo\tОсло"]})
    plan = make_plan([str(tmp_path)], [], f"{tmp_path}/out", "default", {}, f"{tmp_path}/gold")
    assert [corpus.name for corpus in plan.corpora["ru"]] == ["news.ru"]
    assert f"Passed over: {tmp_path}/b.fr is named as French" in caplog.text
    assert f"Passed over: {tmp_path}/gold is this run's" in caplog.text


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("news.en-zh-TW.tsv", "zh-Hant"),
        ("new-en-de.tsv", "de"),
        ("cx_PH-en_XX.tsv", "ceb"),
        ("NEWS.EN-DE.tsv", "de"),
        ("Sentence pairs in English-German.tsv", "de"),
    ],
)
def test_a_tables_name_gives_its_language(name, language, tmp_path):
    (path,) = write(tmp_path, {name: [f"{n}\t{e}\t{n + 9}\t{r}" for n, (e, r) in enumerate(PAIRS)]})
    assert search(path) == search(path, language) == ([language], [])
    assert ingested(path) == PAIRS


def test_a_table_named_after_its_language(tmp_path):
    paths = write(tmp_path, {"rus.txt": TABLE, "bel.txt": TABLE})
    assert search(tmp_path) == (["be", "ru"], [])
    assert ingested(paths[0]) == PAIRS


@pytest.mark.parametrize(
    "names", ["f.en.srt f.ru.srt", "f.eng.vtt f.rus.ass", "f_English.SRT f_Russian.srt"]
)
def test_subtitles_are_paired_with_subtitles(names, tmp_path):
    paths = write(tmp_path, dict.fromkeys(names.split(), EN))
    write(tmp_path, {"f.tr": TR})
    for places in ([tmp_path], [tmp_path / "f"], paths[:1], paths[1:], paths[::-1]):
        (corpus,) = corpora_at(*places)
        assert (corpus.format, corpus.language) == ("subtitles", "ru")
        assert corpus.urls == tuple(map(str, paths))


@pytest.mark.parametrize("end", [[], [""]])
@pytest.mark.parametrize("side", ["en", "zh"])
def test_a_stray_blank_line_is_pointed_to(side, end, tmp_path):
    sides = {  # lines of one to three sentences, since the sample's are all about as long
        code: [line * (1 + n % 3) for n, line in enumerate(sample(code)[:40])] + end
        for code in ("en", "zh")
    }
    sides[side][3] = sides[side][30] = ""  # sentences that were left untranslated
    sides[side].insert(17, " ")
    with pytest.raises(InputError, match=f"Line 18 of news.{side} is blank"):
        ingested(write_corpus(tmp_path, **sides))


LINE = st.text(st.characters(codec="utf-8", exclude_characters="\n\r\0\ufeff"), max_size=30)


@settings(max_examples=50)
@given(st.lists(st.tuples(LINE, LINE)), st.sampled_from(["\n", "\r\n"]), st.booleans())
def test_line_aligned_pairs_come_back(tmp_path_factory, pairs, end, has_bom):
    folder = tmp_path_factory.mktemp("lines")
    for side, code in enumerate(("en", "ru")):
        text = "\ufeff" * has_bom + "".join(pair[side] + end for pair in pairs)
        (folder / f"news.{code}").write_bytes(text.encode())
    read = read_pairs(*corpora_at(folder), Counter())
    assert [(p.source.removesuffix(end), p.target.removesuffix(end)) for p in read] == pairs
