"""Other source languages than English. The text is model-written."""

import json

import pytest
from in_process import command, mine
from small_pages import reviewing
from spreadsheets import saved
from support import corpora_at, write_corpus

import exonym
from exonym.checking.source_names import SourceNames
from exonym.config.schedules import read_schedules
from exonym.corpus.bitext import Bitext, Side
from exonym.flows.deployments import deployments_of
from exonym.languages.language import load_language
from exonym.morphology.dictionaries import dictionary_for
from exonym.morphology.source_forms import SourceForms
from exonym.tagging.echoes import echoed_names
from exonym.tagging.name_index import Found, Name

TEXT = {
    "Im Süden Deutschlands hat man lange mit Frankreich verhandelt.": (
        "На юге Германии долго вели переговоры с Францией."
    ),
    "Deutschland ist ein großes Land.": "Германия — большая страна.",
    "Frankreich ist auch ein großes Land.": "Франция — тоже большая страна.",
    "Angela Merkel wohnt schon lange in Berlin.": "Ангела Меркель давно живёт в Берлине.",
    "Berlin ist eine große Stadt.": "Берлин — большой город.",
}
TMX = "<tmx><body>{}</body></tmx>".format(
    "".join(
        f'<tu><tuv xml:lang="ru"><seg>{b}</seg></tuv><tuv xml:lang="de"><seg>{a}</seg></tuv></tu>'
        for a, b in TEXT.items()
    )
)


@pytest.fixture(scope="module")
def out(tmp_path_factory, german_pipeline):
    folder = tmp_path_factory.mktemp("sources")
    tagger = "--set", "tagger.backend=spacy", "--set", f"tagger.model={german_pipeline}"
    options = "--source", "deu", "--profile", "fast", "--out", folder / "out"
    assert "de-ru" in mine(saved(folder, "memory.tmx", TMX), *options, *tagger).out
    return folder / "out"


def test_spacy_finds_german_names_and_both_sides_get_their_dictionary_forms(out):
    rows = exonym.read_lexicon(out, "ru")
    found = {(row.source, row.target): row.count for row in rows.itertuples()}
    assert found["Deutschland", "Германия"] == found["Berlin", "Берлин"] == 2
    assert "Deutschlands" not in set(rows.source) and (out / "de-ru/lexicon.tsv").exists()


def test_every_command_reads_such_a_result(out, tmp_path, page):
    assert "de-ru  Deutschland → Германия" in command("lookup", "Германии", "--out", out).out
    assert exonym.status(out)["de-ru"]["state"] == "ok"
    command(
        "export", out, "--source", "de", "--from", "ru", "--names-only", "-o", tmp_path / "a.csv"
    )
    assert (tmp_path / "a.csv").read_text("utf-8").startswith('"ru","de"')
    assert (
        "no result from en" in command("lookup", "x", "--out", out, "--source", "en", status=2).err
    )
    wrong = saved(
        tmp_path, "a.de-ru.tsv", "Das ist die Hauptstadt Deutschlands.\tЭто столица Франции."
    )
    (finding,) = json.loads(command("check", out, wrong, "--json", status=1).out)["findings"]
    assert (finding["source"], finding["found"]) == ("Deutschland", "Франции")
    exonym.clean(out)
    with reviewing(out) as address:
        page.goto(address)
        page.get_by_role("link", name="Russian").click()
        page.get_by_role("heading", name="German–Russian names").wait_for()


def test_with_no_source_of_names_it_says_what_to_install(tmp_path):
    memory = saved(tmp_path, "memory.tmx", TMX)
    assert "--source" in mine(memory, "--out", tmp_path, status=2).err
    shown = mine(memory, "--source", "de", "--out", tmp_path, status=2).err
    assert "spacy download de_core_news_sm" in shown and "--names" in shown


def test_listed_names_are_mined_in_their_inflected_forms(tmp_path):
    corpus = write_corpus(tmp_path / "text", de=TEXT, ru=TEXT.values())
    names = saved(tmp_path, "names.txt", "Германия\nФранция\n")
    mine(corpus, "--source", "ru", "--names", names, "--profile", "fast", "--out", tmp_path / "out")
    rows = exonym.read_lexicon(tmp_path / "out", "de").itertuples()
    assert [(row.source, row.target, row.count) for row in rows] == [
        ("Германия", "Deutschland", 2),
        ("Франция", "Frankreich", 2),
    ]


@pytest.mark.parametrize("layout", ["ru-de.tsv", "headed.csv", "train.de-ru", "news.de-ru.de"])
def test_the_source_side_is_found_in_each_layout(layout, tmp_path):
    if layout.endswith(".de"):
        write_corpus(tmp_path, "news.de-ru", de=TEXT, ru=TEXT.values())
    else:
        rows = [("de", "ru")] * ("headed" in layout) + list(TEXT.items())
        saved(tmp_path, layout, "".join(f"{b}\t{a}\n" for a, b in rows))
    (corpus,) = corpora_at(tmp_path / layout, source="de")
    assert corpus.language == "ru" and corpus.fields in ((), (1, 0))


@pytest.mark.parametrize(
    ("language", "name", "forms", "others"),
    [
        ("tr", "Çin", "Çin'de|Çin’in", "Çinli|çin"),
        ("de", "Köln", "Köln|Kölns|KOLN", "Koln"),
        ("de", "Koln", "Köln", "Kolner"),
        ("et", "London", "Londonis|Londonisse", "Londoner"),
        ("et", "Dublin", "Dublini|Dublinit", "Dublinlane"),
        ("ru", "Новая Зеландия", "в Новой Зеландии", "в Новой Гвинее"),
        ("ru", "Австрия", "из Австрии", "австрийский|Австралия"),
        ("de", "Martin", "Martins", "Martinez|Martini"),
    ],
)
def test_a_listed_name_is_found_by_its_cases_alone(language, name, forms, others):
    names = SourceNames([name], load_language(language))
    assert all(map(names.mentions, forms.split("|")))
    assert not any(map(names.mentions, others.split("|")))


@pytest.mark.parametrize(
    ("language", "written", "translation", "base"),
    [
        ("de", "Obamas", "речь Обамы", "Obama"),
        ("de", "Williams", "z Williamsem", "Williams"),
        ("de", "Vereinigten Staaten", "США", "Vereinigte Staaten"),
        ("de", "Europäischen Union", "ЕС", "Europäische Union"),
        ("ru", "Европейского союза", "der EU", "Европейский союз"),
        ("tr", "Velmora'dan", "из Велморы", "Velmora"),
        ("pl", "Warszawie", "in Warschau", "Warszawa"),
    ],
)
def test_a_tagged_name_gets_its_dictionary_form(language, written, translation, base):
    forms = SourceForms(dictionary_for(load_language(language)), [written])
    assert forms.base_form(written, False, translation) == base


def test_a_schedule_names_its_source_and_its_termbase(tmp_path):
    text = 'source = "deu"\nknown = "a.tbx"\n[languages.en]\ncorpora = ["a.tmx"]\n'
    (path := tmp_path / "schedules.toml").write_text(text)
    deployment, _ = deployments_of(read_schedules(path))
    assert (deployment.name, deployment.parameters["source"]) == ("de-en", "de")
    assert deployment.parameters["known"] == str(tmp_path / "a.tbx")


def test_a_name_that_the_tagger_missed_is_found_by_its_echo():
    sides = {
        "de": [
            "Das Kloster Velmora dankt der Firma, sagt Zorvik.",
            "Minister Ida Quam las Call of Duty.",
        ],
        "pl": [
            "Klasztor w Velmorach dziękuje firmie, mówi Zorvik.",
            "Minister Idzie Quam czyta Call of Duty.",
        ],
    }
    bitext = Bitext(*(Side.from_texts(own, load_language(code)) for code, own in sides.items()))
    tagged = [
        Found(1, 3, Name("Kloster Velmora", "LOC", 1, "LOC", True)),
        Found(11, 13, Name("Ida Quam", "PER", 1, "PER", True)),
    ]
    assert [own.name.text for own in echoed_names(bitext, tagged)] == ["Velmora", "Zorvik"]
