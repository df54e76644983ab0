"""Dictionary forms from one or two mentions, where only the language's resources can help."""

import pytest
from mentions import base_forms, mention

from exonym.languages.language import load_language
from exonym.morphology.agreement import base_phrase
from exonym.morphology.dictionaries import WordLists, dictionary_for
from exonym.tagging.source import English


@pytest.mark.parametrize(
    ("language", "name", "seen", "expected"),
    [
        ("pl", "Spain", ["Hiszpanii"], "Hiszpania"),
        ("pl", "Poland", ["Polska", "Polsce", "Polski"], "Polska"),
        ("pl", "India", ["India", "Indiach"], "Indie"),
        ("pl", "New Zealand", ["Nowej Zelandii"], "Nowa Zelandia"),
        ("de", "Munich", ["München"], "München"),
        ("de", "Egypt", ["Ägyptens"], "Ägypten"),
        ("ru", "Chile", ["Чили"], "Чили"),
        ("fi", "Helsinki", ["Helsingissä"], "Helsinki"),
        ("ko", "Temple of Heaven", ["하늘 사원은", "하늘 사원이"], "하늘 사원"),
        ("ar", "China", ["والصين", "بالصين"], "الصين"),
        ("zh", "Finland", ["芬兰的"], "芬兰"),
        ("sr", "Belgrade", ["Београду"], "Београд"),
        ("sr", "Seoul", ["Сеул"], "Сеул"),
        ("lv", "Northern Ireland", ["Ziemeļu Īrijā", "Ziemeļu Īrijas"], "Ziemeļu Īrija"),
        ("zu", "London", ["waseLondon"], "London"),
        ("de", "Berlin Metro", ["U-Bahn Berlin"], "U-Bahn Berlin"),
        ("arz", "China", ["والصين", "بالصين"], "الصين"),
        ("fr", "Italy", ["l'Italie"], "Italie"),
        ("tr", "Diyarbakir", ["DİYARBAKIR"], "Diyarbakır"),
        ("el", "Athens", ["ΑΘΗΝΑ", "Αθήνα"], "Αθήνα"),
        ("el", "Patras", ["ΠΑΤΡΑ"], "Πάτρα"),
    ],
)
def test_one_name(language, name, seen, expected):
    (draft,) = base_forms([[mention(name, form, "in ", ".") for form in seen]], None, language)
    assert draft.target == expected


@pytest.mark.parametrize(
    ("language", "name", "seen", "surname"),
    [
        ("ru", "Anna Ivanova", "Анной Ивановой", "Иванова"),
        ("pl", "Anna Kowalska", "Anny Kowalskiej", "Kowalska"),
        ("cs", "Anna Weber", "Anně Weberové", "Weberová"),
    ],
)
def test_a_womans_surname_stays_feminine(language, name, seen, surname):
    (draft,) = base_forms([[mention(name, seen, "for ", ".", "PER")]], None, language)
    assert draft.target.split()[-1] == surname


@pytest.mark.parametrize(
    ("language", "english", "seen", "expected"),
    [
        (
            "pl",
            "University of Economics in Wroclaw",
            "uniwersytetu ekonomicznego we wrocławiu",
            "uniwersytet ekonomiczny we wrocławiu",
        ),
        ("pl", "Canary Islands", "wyspach kanaryjskich", "wyspy kanaryjskie"),
        ("pl", "Ministry of Health", "ministerstwa zdrowia", "ministerstwo zdrowia"),
        ("pl", "European Union", "unia europejska", "unia europejska"),
        ("de", "Supreme Court", "obersten gerichtshofs", "oberster gerichtshof"),
        ("de", "United States", "vereinigten staaten", "vereinigte staaten"),
        ("ru", "Central Park", "центрального парка", "центральный парк"),
        ("ru", "Saudi Arabia", "саудовской аравии", "саудовская аравия"),
        ("ru", "United Kingdom", "соединенным королевством", "соединенное королевство"),
        ("ru", "Victory Day", "дня победы", "день победы"),
        ("sr", "South Korea", "јужном корејом", "јужна кореја"),
        ("el", "New York", "νέας υόρκης", "νέα υόρκη"),
        ("el", "New York", "νέα υόρκη", "νέα υόρκη"),
        ("el", "United Kingdom", "ηνωμένου βασιλείου", "ηνωμένο βασίλειο"),
        ("fi", "Technical University", "teknisen yliopiston", "tekninen yliopisto"),
        ("pl", "Zorv Quam", "zorvim quamie", None),
    ],
)
def test_a_phrase_agrees_as_a_whole(language, english, seen, expected):
    dictionary, is_plural = dictionary_for(load_language(language)), English().is_plural(english)
    base = base_phrase(seen.split(), english, dictionary, English(), is_plural)
    assert base == (expected and expected.split())


def test_the_russian_dictionary_knows_places_that_the_word_lists_lack():
    russian = load_language("ru")
    assert WordLists(russian).lemmas("ливерпуле").proper == ""
    assert dictionary_for(russian).lemmas("ливерпуле").proper == "ливерпуль"


def test_capitals_are_undone_by_the_languages_rules():
    assert load_language("tr").spelling.in_title_case("IŞIK İZMİR'DE") == "Işık İzmir'de"
    assert load_language("nl").spelling.in_title_case("IJSSEL ISLAND") == "IJssel Island"
    assert load_language("en").spelling.in_title_case("O'BRIEN") == "O'Brien"
