import pytest

from exonym.corpus.bitext import Side
from exonym.languages.codes import language_of, named_language
from exonym.languages.language import load_language


@pytest.mark.parametrize(
    ("codes", "language"),
    [
        ("ru rus rus_Cyrl RU ru-RU", "ru"),
        ("ar arb arb_Arab ar_AR", "ar"),
        ("en en_XX eng-GB", "en"),
        ("zh zho-CN zho_Hans cmn", "zh"),
        ("zh-Hant zho-TW zh_TW", "zh-Hant"),
        ("srp-Latn", "sr-Latn"),
        ("ko kor_Hang ko_KR", "ko"),
        ("cx_PH ceb_Latn", "ceb"),
        ("cb_IQ ckb_Arab", "ckb"),
        ("ns_ZA nso", "nso"),
        ("de DE de-x-formal deu_Latn_stan1295", "de"),
        ("srt mul x-de txt ids xx klingon 2019", None),
    ],
)
def test_language_codes(codes, language):
    assert {language_of(code) for code in codes.split()} == {language}


def test_languages_by_name():
    names = ["GERMAN", "Chinese (Traditional)", "Brazilian Portuguese", "Farsi", "German news"]
    assert list(map(named_language, names)) == ["de", "zh-Hant", "pt", "fa", None]


@pytest.mark.parametrize(
    ("text", "language", "tokens"),
    [
        ("😀 Oslo's mayor", "en", ["😀", "Oslo", "'s", "mayor"]),
        ("Ankara'da kar", "tr", ["Ankara'da", "kar"]),
        ("我们在北京。", "zh", ["我们", "在", "北京", "。"]),
    ],
)
def test_tokens(text, language, tokens):
    assert Side.from_texts([text], load_language(language)).tokens() == tokens
