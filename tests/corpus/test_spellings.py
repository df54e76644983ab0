"""Repairs, lines in another language, and titles. All sentences are model-written."""

import itertools

import pytest
from support import CASES

import exonym
from exonym.corpus.cleaning import Cleaner
from exonym.corpus.sources import Pair
from exonym.evaluation.lexicon import read_gold
from exonym.languages.language import load_language
from exonym.languages.tokens import atom_bounds, tokenise_crawled

ENGLISH = "The train to the city was late again this morning."
LINES = {
    "ast": "El tren pa la ciudá llegó tarde otra vuelta esta mañana y naide sabía por qué.",
    "de": "Der Zug in die Stadt hatte heute Morgen schon wieder Verspätung.",
    "en": "We are sorry, but this page has not been translated into your language yet.",
    "fr": "Le train pour la ville était encore en retard ce matin.",
    "hr": "Vlak za grad jutros je opet kasnio, a nitko nije znao zašto se to dogodilo.",
    "id": "Kereta ke kota terlambat lagi pagi ini dan tidak ada yang tahu sebabnya.",
    "kk": "Қалаға баратын пойыз бүгін таңертең тағы да кешігіп келді.",
    "kk-Latn": "Qalağa baratyn poiyz bügın tañerteñ tağy da keşıgıp keldı.",
    "ru": "Сегодня утром поезд в город снова опоздал, и никто не знал почему.",
    "uz": "Shaharga boradigan poyezd bugun ertalab yana kechikib keldi.",
    "zh": "今天早上开往城里的火车又晚点了，没有人知道是什么原因。",
    "zh-Hant": "今天早上開往城裡的火車又誤點了，沒有人知道是什麼原因，這讓乘客們很生氣。",
}


def cleaned(code, pairs, **options):
    cleaner = Cleaner(load_language("en"), load_language(code), 4000, **options)
    kept = cleaner.clean(Pair(line, *pair) for line, pair in enumerate(pairs, 1))
    return [pair[1:3] for pair in kept], cleaner


@pytest.mark.parametrize(
    ("code", "typed", "mended", "fault"),
    [
        ("de", "MÃ¼nchen", "München", "mojibake"),
        ("es", "ParÃ\xads", "París", "mojibake"),
        ("ru", "Это Москва".encode().decode("cp1251"), "Это Москва", "mojibake"),
        ("ru", "Ð\x9cÐ¾Ñ\x81ÐºÐ²Ð°", "Москва", "mojibake"),
        ("zh", "北京".encode().decode("cp1252"), "北京", "mojibake"),
        ("pl", "Łódź".encode().decode("latin-1"), "Łódź", "mojibake"),
        ("ru", "Мocква и Miсrosoft", "Москва и Microsoft", "look-alike letters"),
        ("uk", "Львiв", "Львів", "look-alike letters"),
        ("el", "Aθήνα", "Αθήνα", "look-alike letters"),
        ("de", "Kоblenz", "Koblenz", "look-alike letters"),
        ("uz", "Qozog`iston", "Qozogʻiston", "variant letters"),
        ("he", 'ארה"ב וג‘ון', "ארה״ב וג׳ון", "variant letters"),
        ("ar", "ﻣﺼﺮ ولبـــنان", "مصر ولبنان", "variant letters"),
        ("ja", "ｸﾞｰｸﾞﾙ", "グーグル", "variant letters"),
        ("am", "ድሬ፡ዳዋ፡ናት፡፡", "ድሬ ዳዋ ናት።", "variant letters"),
        ("ml", "ലണ്ടന്\u200d", "ലണ്ടൻ", "variant letters"),
        ("si", "ශ්රී ලංකා", "ශ්\u200dරී ලංකා", "variant letters"),
        ("bn", "অামেরিকা", "আমেরিকা", "variant letters"),
        ("th", "เเคนาดา", "แคนาดา", "variant letters"),
        ("km", "ស\u17d2រ\u17d2ត\u17b8", "ស\u17d2ត\u17d2រ\u17b8", "variant letters"),
        ("km", "ក\u17c1\u17b6\u17c7", "ក\u17c4\u17c7", "variant letters"),
        ("my", "က\u102f\u102d\u102dရီးယား", "ကိုရီးယား", "variant letters"),
        ("my", "၀ါရှင်တန်", "ဝါရှင်တန်", "variant letters"),
        ("my", "ျမန္မာ မႏၲေလး", "မြန်မာ မန္တလေး", "font encoding"),
        ("my", "အဂၤလန္", "အင်္ဂလန်", "font encoding"),
        ("sr", "Ljubljana i NJUJORK", "Љубљана и ЊУЈОРК", "second script"),
        ("sr", "Djoković, Tanjug", "Ђоковић, Танјуг", "second script"),
        ("sr-Latn", "Љубљана и ЊУЈОРК", "Ljubljana i NJUJORK", "second script"),
        ("uz", "Ўзбекистон, Европа, Франция", "Oʻzbekiston, Yevropa, Fransiya", "second script"),
        ("az", "Бакы вә Иран", "Bakı və İran", "second script"),
    ],
)
def test_a_fault_is_mended_and_counted(code, typed, mended, fault):
    kept, cleaner = cleaned(code, [("A name", typed)])
    assert (kept, cleaner.repaired) == ([("A name", mended)], {fault: 1})
    assert not cleaned(code, kept)[1].repaired


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("pt", "SÃO PAULO É ÓTIMA"),
        ("ru", "«СССР» и «ГДР»"),
        ("kk", "BBCде және Googleда"),
        ("fa", "می\u200cرود"),
        ("te", "న్యూయార్క్\u200cలో"),
        ("he", 'ב"ניו יורק"'),
        ("am", "በ10፡30"),
        ("my", "၂၀၁၀ ခုနှစ် ကျွန်ုပ် ယောက်ျား"),
        ("shn", "မိူင်းတႆး ၵႂၢမ်းတႆး"),
        ("sr", "Гледа Game of Thrones."),
    ],
)
def test_sound_text_is_left_alone(code, text):
    assert cleaned(code, [("A name", text)])[0] == [("A name", text)]


def test_the_english_is_mended_too():
    kept, _ = cleaned("de", [("SÃ£o Paulo and Оslo", "Zwei Städte")])
    assert kept == [("São Paulo and Oslo", "Zwei Städte")]


def test_a_line_that_could_be_zawgyi_is_read_like_the_line_before_it():
    lines = ["ဂ်ပန္", "ကေနဒါ", "ဂျပန်", "ကနေဒါ"]
    kept, _ = cleaned("my", [("A name", line) for line in lines])
    assert [target for _, target in kept] == ["ဂျပန်", "ကနေဒါ"] * 2


def test_foreign_names_and_addresses_keep_their_letters():
    english = "The New York Times met Microsoft in Berlin: see rts.rs"
    serbian = "New York Times u Berlinu o Microsoftu i iPadu: vidi rts.rs ili https://b92.net/a"
    wanted = "New York Times у Берлину о Microsoftu и iPadu: види rts.rs или https://b92.net/a"
    assert cleaned("sr", [(english, serbian)])[0] == [(english, wanted)]


@pytest.mark.parametrize(
    ("code", "usual", "stray", "reason"),
    [
        ("de", "de", "fr", "wrong language"),
        ("de", "de", "en", "wrong language"),
        ("kk", "kk", "ru", "wrong language"),
        ("ast", "ast", "en", "wrong language"),
        ("kk", "kk", "kk-Latn", "other script"),
        ("ru", "ru", "zh", "other script"),
        ("zh", "zh", "zh-Hant", "wrong language"),
        ("zh-Hant", "zh-Hant", "zh", "wrong language"),
        ("uz", "uz", "ru", "wrong language"),
    ],
)
def test_a_stray_line_is_dropped_and_counted(code, usual, stray, reason):
    kept, cleaner = cleaned(code, [(ENGLISH, LINES[own]) for own in (usual, stray, usual)] * 3)
    assert (kept, cleaner.dropped) == ([(ENGLISH, LINES[usual])] * 6, {reason: 3})


def test_a_language_that_is_rare_in_the_corpus_needs_a_long_line():
    lines = [LINES["de"]] * 30 + ["Le train est encore en retard ce matin.", LINES["id"]]
    kept, _ = cleaned("de", [(ENGLISH, line) for line in lines])
    assert [target for _, target in kept] == lines[:-1]


def test_a_line_whose_english_is_not_english_is_dropped():
    pairs = [(ENGLISH, LINES["de"])] * 3 + [(LINES["id"], LINES["de"])]
    assert cleaned("de", pairs)[1].dropped == {"wrong language": 1}


@pytest.mark.parametrize(
    ("code", "written"),
    [
        ("bs", "hr"),
        ("ms", "id"),
        ("ast", "ast"),
        ("wuu", "zh"),
        ("lmo", "fr"),
        ("kk", "kk-Latn"),
        ("pcm", "en"),
        ("uk", "ru"),
        ("zh", "zh-Hant"),
    ],
)
def test_no_corpus_is_emptied(code, written):
    assert len(cleaned(code, [(ENGLISH, LINES[written])] * 5)[0]) == 5


def test_short_lines_and_lists_of_names_stay():
    short = [
        ("Thank you", "Merci beaucoup"),
        ("Jean Dupont, Marie Leclerc, Pierre Moreau", "Jean Dupont et Mme Leclerc avec M. Moreau"),
        (ENGLISH, "Les Misérables, Le Rouge Et Le Noir, La Chartreuse De Parme"),
    ]
    assert not cleaned("de", [(ENGLISH, LINES["de"])] * 5 + short)[1].dropped


@pytest.mark.parametrize(
    ("source", "target", "is_kept"),
    [
        ("Vladimir Putin", "Wladimir Putin", True),
        ("Angela Merkel", "Angela Merkel", True),
        ("Ludwig van Beethoven", "Ludwig van Beethoven", True),
        ("Martin Luther King Jr.", "Martin Luther King Jr.", True),
        ("Phoenix (band)", "Phoenix (Band)", True),
        ("NATO", "NATO", True),
        ("He is in Paris", "He is in Paris", False),
        ("Welcome to Paris!", "Welcome to Paris!", False),
        ("RAIN FALLS IN OSLO", "RAIN FALLS IN OSLO", False),
        ("www.Example.com", "www.Example.com", False),
        ("1984", "1984", False),
    ],
)
def test_a_copy_is_kept_only_if_it_may_be_a_name(source, target, is_kept):
    assert cleaned("de", [(source, target)])[1].dropped == ({} if is_kept else {"untranslated": 1})


def test_reading_stops_when_there_are_enough_pairs():
    endless = ((f"Train {number}", f"Zug {number}") for number in itertools.count())
    kept, cleaner = cleaned("de", endless, max_pairs=700)
    assert (len(kept), cleaner.has_stopped, cleaner.dropped) == (700, True, {})
    assert not cleaned("de", kept, max_pairs=700)[1].has_stopped


@pytest.mark.parametrize(
    ("text", "atoms"),
    [
        ("မြန်မာ", "မြန် မာ"),
        ("မန္တလေး", "မ န္တ လေး"),
        ("កម្ពុជា", "ក ម្ពុ ជា"),
        ("แคนาดา", "แค นา ดา"),
        ("北京", "北 京"),
    ],
)
def test_a_name_cannot_end_inside_a_syllable(text, atoms):
    assert [text[start:end] for start, end in atom_bounds(text, 0, len(text))] == atoms.split()


def test_the_tsheg_is_no_punctuation():
    text = "རྒྱ་གར་ནི།"
    bounds = tokenise_crawled(text, load_language("bo"))
    tokens = [text[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True)]
    assert tokens == ["རྒྱ་", "གར་", "ནི", "།"]
    assert load_language("bo").spelling.of_name("རྒྱ་གར་") == "རྒྱ་གར"


def test_check_reads_serbian_in_either_script():
    case = CASES / "spellings/serbian-two-scripts"
    result = exonym.check(case / "en-sr.tsv", case / "latin.en-sr.tsv")
    assert (result["checked"], result["findings"]) == (10, [])


@pytest.mark.parametrize(
    ("code", "name", "text", "kinds"),
    [
        ("sr", "Beč", "Он живи у Бечу.", []),
        ("sr", "Беч", "On živi u gradu Vienna.", ["untranslated"]),
        ("sr", "Беч", "On živi u Rimu.", ["missing"]),
        ("my", "ဗီယင်နာ", "သူ ဗီယင္နာမွာ ေနသည္။", []),
        ("bo", "ཝི་ཡེ་ན", "ཁོ་ཝི་ཡེ་ནར་སྡོད།", []),
    ],
)
def test_check_reads_what_mining_repairs(tmp_path, code, name, text, kinds):
    glossary, corpus = tmp_path / f"en-{code}.tsv", tmp_path / f"text.en-{code}.tsv"
    glossary.write_text(f"Vienna\t{name}\n", "utf-8")
    corpus.write_text(f"He lives in Vienna.\t{text}\n", "utf-8")
    assert [finding["kind"] for finding in exonym.check(glossary, corpus)["findings"]] == kinds


def test_gold_is_right_in_the_standard_spelling_too(tmp_path):
    (path := tmp_path / "en-ro.tsv").write_text("Chisinau\tChişinău\nVienna\tViena\n", "utf-8")
    assert read_gold(str(path), "ro") == {"Chisinau": ["Chişinău", "Chișinău"], "Vienna": ["Viena"]}
