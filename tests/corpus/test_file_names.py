import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exonym.corpus.file_names import labels, languages_in_name, usual_label
from exonym.languages.codes import language_of, named_language

PAIRS = {
    "en zh-Hant": "news.en-zh-TW en-zh_tw en_XX-zh_TW en-zh-Hant-TW English-Chinese_(Traditional)",
    "zh-Hant en": "zh-TW-en zh-tw-en a.zho_Hant-eng_Latn",
    "en de": "new-en-de NEWS.EN-DE a_en_de en2de en-to-de en-US-de-DE en_US_de_DE en-de-new "
    "old_en-de en-de-v2 eng-deu English_to_German en-de/train my_en-de",
    "de en": "de-en-dev WikiMatrix.de-en de_DE-en_XX my-de-en German-English de-en-new",
    "ceb en": "cx_PH-en_XX",
    "ckb en": "cb_IQ-en_XX",
    "en nso": "en_XX-ns_ZA",
    "en pt": "en-pt-BR en-pt_br",
    "en es": "en-es-419",
    "en uk": "en-uk EN-UK",
    "en ca": "en-ca",
    "en fr": "en-CA-fr-CA",
    "en to": "en-to",
    "en new": "en-new",
    "": "it-en-de news de-fr new_en kitchen-de en-US English-Label",
}


@pytest.mark.parametrize(("name", "pair"), [(n, p) for p in PAIRS for n in PAIRS[p].split()])
def test_the_pair_in_a_name(name, pair):
    assert languages_in_name(f"/data/{name}.tsv") == (tuple(pair.split()) or None)


def test_the_pair_in_a_title_or_an_archives_name():
    assert languages_in_name("/Sentence pairs in English-German - 2024.tsv") == ("en", "de")
    assert languages_in_name("zip://train.tsv::/data/de-en.zip") == ("de", "en")


PARTS = "en EN de zh TW Hant x u i XX 419 English German sgn root und ( ) . - _ 2 / :: ? é K ſ"


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*PARTS.split(), " "]) | st.text(max_size=3)).map("".join))
def test_any_name_gives_a_language_or_none(name):
    found = [language_of(name), named_language(name), *(languages_in_name(name) or ())]
    found += [label.language for label in (usual_label(name), *labels(name)) if label]
    assert all(language_of(language) == language for language in found if language)


def test_an_endless_name_is_no_pair():
    assert languages_in_name("de-en-fr-" * 100_000) is None
