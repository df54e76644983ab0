"""What is, and what is not, a rendering of a name. The text is model-written."""

import pytest

from exonym.checking.glossary import Glossary
from exonym.checking.pairs import CheckedPair
from exonym.languages.language import load_language


def verdicts(language, rows, english, translation):
    glossary = Glossary(rows.items(), load_language(language), load_language("en"))
    (mentions,) = glossary.mentions([english])
    checked = CheckedPair(glossary, english, translation, mentions)
    return [(v.mention.name, v.kind, translation[v.start : v.end]) for v in checked.verdicts()]


# For each target: text that has a form of it, then text that has another name or word.
FORMS = {
    ("ru", "Москва"): ("в Москве|московский мэр|МОСКВА|под Москво́й", "в Минске|мост"),
    ("ru", "Австралия"): ("из Австралии|австралийский", "из Австрии|австрийский"),
    ("ru", "Австрия"): ("в Австрию", "в Австралию|австралийская"),
    ("ru", "Иран"): ("с Ираном|иранцы", "с Ираком|тиран"),
    ("ru", "Индия"): ("в Индии|индийский", "в Индонезии"),
    ("ru", "Нигер"): ("в Нигере", "в Нигерии"),
    ("ru", "Словения"): ("в Словении", "в Словакии|слово"),
    ("ru", "Египет"): ("из Египта", "из Европы"),
    ("ru", "Южная Корея"): ("в Южной Корее|южнокорейский", "в Северной Корее"),
    ("pl", "Praga"): ("w Pradze|praski", "w Paryżu|praca"),
    ("pl", "Nowy Jork"): ("w Nowym Jorku", "w Nowym Sączu"),
    ("fi", "Helsinki"): ("Helsingissä|helsinkiläinen", "Heinolassa"),
    ("fi", "Ruotsi"): ("Ruotsista", "Ranskasta"),
    ("et", "Läti"): ("Lätisse|lätlased", "Leedusse"),
    ("tr", "İran"): ("İran'da|İranlı|İRAN", "Irak'ta"),
    ("hu", "Viktor Orbán"): ("Orbán Viktorral", "Viktor Ponta"),
    ("de", "Berlin"): ("Berlins|Berliner|Berlinbesuch|Berlin-Mitte", "Bern|Merlin"),
    ("de", "Österreich"): ("österreichische", "Australien|Ostern"),
    ("ka", "ჩინეთი"): ("ჩინეთში|ჩინეთმა", "ჩეხეთში"),
    ("zu", "Kenya"): ("IKenya|eKenya", "eKhanada"),
    ("ar", "الصين"): ("للصين|وبالصين|الصينية", "الصومال"),
    ("ar", "روسيا"): ("وروسيا|الروسي|زارالرئيسروسياأمس", "سوريا|بيلاروسيا"),
    ("ar", "غلاسكو"): ("جلاسكو", "موسكو"),
    ("hi", "हिन्द महासागर"): ("हिंद महासागर में", "प्रशांत महासागर में"),
    ("ur", "لاہور"): ("لاهور میں", "لندن میں"),
    ("ur", "امریکہ"): ("امريكه میں", "افریقہ میں"),
    ("ur", "کینیڈا"): ("كينيڈا", "کینیا"),
    ("he", "צ׳כיה"): ("בצ׳כיה|בצ'כיה|צ׳כיה", "בצ׳ילה"),
    ("he", "ג׳ורג׳"): ("לג׳ורג׳|לג'ורג'", "לג׳ון"),
    ("uz", "Qozogʻiston"): ("Qozog'istonda|Qozog`iston|Qozog‘iston", "Qirg'iziston|Qozog"),
    ("uk", "В’єтнам"): ("у В'єтнамі|Вʼєтнам", "у Відні"),
    ("cy", "Caerdydd"): ("yng Nghaerdydd|i Gaerdydd", "i Gaernarfon"),
    ("am", "ኬንያ"): ("በኬንያ|የኬንያ", "በካናዳ"),
    ("ta", "ஈழம்"): ("ஈழத்தில்", "ஈரானில்"),
    ("ja", "グーグル"): ("私はｸﾞｰｸﾞﾙで働く", "私はｸｰﾙで働く"),
    ("hi", "ईरान"): ("ईरानी", "इराक"),
    ("ta", "சென்னை"): ("சென்னையில்", "சேலத்தில்"),
    ("ko", "서울"): ("서울에서는|서울의|도착하고서울을", "부산에서|서산에서"),
    ("ko", "인도"): ("인도는", "인도네시아는"),
    ("th", "ญี่ปุ่น"): ("เขาไปญี่ปุ่นเมื่อวาน", "เขาไปจีนเมื่อวาน"),
    ("ja", "インド"): ("インドへ行く", "インドネシアへ行く"),
    ("zh", "印度"): ("他去了印度。", "他去了印度尼西亚。"),
    ("zh", "俄罗斯"): ("俄方表示|中俄关系", "俄亥俄的天气"),
    ("zh", "科罗拉多州"): ("在科罗拉多滑雪", "在佛罗里达州"),
    ("zh", "唐纳德·特朗普"): ("唐纳德•特朗普说|唐纳德 特朗普", "唐纳德·图斯克"),
}


@pytest.mark.parametrize(("language", "target"), FORMS)
def test_a_form_of_the_name_passes_and_another_word_does_not(language, target):
    right, wrong = (texts.split("|") for texts in FORMS[language, target])
    rows, english = {"Xanadu": target}, "We saw Xanadu."
    passed = [t for t in right + wrong if not verdicts(language, rows, english, t)[0][1]]
    assert passed == right


RUSSIAN = {
    "Australia": "Австралия",
    "Austria": "Австрия",
    "Sudan": "Судан",
    "South Sudan": "Южный Судан",
    "Trump": "Трамп",
    "Donald Trump": "Дональд Трамп",
    "New York": "Нью-Йорк",
    "Africa": "Африка",
    "Turkey": "Турция",
    "US": "США",
}


@pytest.mark.parametrize(
    ("english", "translation", "expected"),
    [
        ("He left Australia.", "Он уехал.", [("Australia", "missing", "")]),
        ("He left Australia.", "", [("Australia", "missing", "")]),
        ("He left Australia.", "Он уехал из Австрии.", [("Australia", "other name", "Австрии")]),
        ("He left Sudan.", "Он покинул Южный Судан.", [("Sudan", "other name", "Южный Судан")]),
        ("I met Trump.", "Я видел Trump.", [("Trump", "untranslated", "Trump")]),
        ("I met Trump.", "Я видел Трумпа.", [("Trump", "different", "Трумпа")]),
        ("Trump's plan", "План Дональда Трампа", [("Trump", None, "Трампа")]),
        ("Donald Trump won.", "Дональд Трамп победил.", [("Donald Trump", None, "Дональд Трамп")]),
        ("Sudan is big. Sudan is hot.", "Судан велик. Там жарко.", [("Sudan", None, "Судан")]),
        ("Sudan, oh Sudan", "Судан, о Австрия", [("Sudan", "other name", "Австрия")]),
        ("Sudan, Sudan and American aid", "Судан и помощь США", [("Sudan", None, "Судан")]),
        ("I read the New York Times.", "Я читаю New York Times.", []),
        ("He left South Africa.", "Он уехал из ЮАР.", []),
        ("Give us the turkey.", "Дайте нам индейку.", []),
    ],
)
def test_what_became_of_each_name(english, translation, expected):
    assert verdicts("ru", RUSSIAN, english, translation) == expected


def test_a_compound_ends_in_the_name_only_where_the_english_qualifies_it():
    rows = {"Africa": "Afrika"}
    assert not verdicts("de", rows, "in eastern Africa", "in Ostafrika")[0][1]
    assert verdicts("de", rows, "in Africa", "in Südafrika")[0][1]


def test_words_that_only_stand_side_by_side_are_no_name():
    found = verdicts("de", {"Indus": "Indus"}, "by the Indus", "wohnen in Düsseldorf")
    assert found == [("Indus", "missing", "")]
