"""The score, on model-written text with the web's faults."""

import pyarrow.parquet as pq
import pytest
from mentions import mention
from support import CASES, best, exonym, lexicon, mine_on_threads, write_corpus

from exonym import lookup
from exonym.lexicon.rows import distinct_contexts

PAIRS = {
    "We spent a week in Spain last summer.": "Zeszłego lata spędziliśmy tydzień w Hiszpanii.",
    "Tea from India is sold in every shop.": "Herbata z Indii jest sprzedawana w każdym sklepie.",
    "India has many languages.": "Indie mają wiele języków.",
    "Velmora Exports, Mumbai, India (Show map)": "Velmora Exports, Mumbai, India (Zobacz na mapie)",
    "Cheap hotels near the old town of Girona": "Tanie hotele blisko starego miasta Almería",
    "The train to Warsaw leaves at noon.": "Pociąg do Warszawy odjeżdża w południe.",
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    mine_on_threads(write_corpus(folder / "in", en=PAIRS, pl=PAIRS.values()), folder)
    return folder


def test_rows_are_in_dictionary_form_and_a_translation_beats_a_copy(out):
    assert best(out, "pl").items() >= {"Spain": "Hiszpania", "Warsaw": "Warszawa"}.items()
    assert [row["target"] for row in lexicon(out, "pl") if row["source"] == "India"] == ["Indie"]


def test_another_name_in_the_slot_is_left_out(out):
    assert "Girona" not in best(out, "pl")


def test_a_template_with_other_names_gives_only_the_exonyms(tmp_path):
    exonyms = {"Vienna": "Wien", "Geneva": "Genf"}
    swaps = {"Leeds": "Cardiff", "Tucson": "Baltimore", "Nairobi": "Kampala", "Perth": "Auckland"}
    pairs = {
        f"We found cheap rooms in {name}.": f"Wir haben günstige Zimmer in {other} gefunden."
        for name, other in (exonyms | swaps).items()
    }
    mine_on_threads(write_corpus(tmp_path / "in", en=pairs, de=pairs.values()), tmp_path)
    assert best(tmp_path, "de") == exonyms


def test_a_row_under_the_threshold_has_its_reason(out, tmp_path):
    mine_on_threads(out / "in", out := tmp_path, lexicon__threshold=0.95)
    entries = pq.read_table(out / "en-pl/lexicon.parquet").to_pylist()
    assert all(bool(entry["reason"]) != entry["kept"] for entry in entries)
    assert lookup("Girona", out=out) == []
    (entry,) = lookup("Girona", out=out, doubtful=True)
    assert "another name" in entry["reason"]
    assert f"left out: {entry['reason']}" in exonym("lookup", "Girona", "--out", out).out


def test_a_template_is_one_witness():
    template = [mention("Oslo", "Oslo", f"Top {n} hotels in ", " for you") for n in range(100)]
    varied = [mention("Oslo", "Oslo", f"we {verb} ") for verb in ("saw", "left", "love")]
    assert (distinct_contexts(template), distinct_contexts(varied)) == (1, 3)


@pytest.mark.parametrize(
    ("file", "allowed"),
    [
        ("towns.en-ru", {"Almaty": ["Алма-Ата"], "Chile": ["Чили"]}),
        ("gulf.en-ru", {"Dubai": ["Дубай"], "London": ["Лондон"]}),
        ("towns.en-fi", {"Berlin": ["Berliini"], "Dublin": ["Dublin"], "Madrid": ["Madrid"]}),
        ("towns.en-pl", {"Warsaw": ["Warszawa"]}),
        ("towns.en-de", {"McDonald's": ["McDonald's"], "McDonald": [None], "Egypt": ["Ägypten"]}),
    ],
)
def test_no_invented_word(file, allowed, tmp_path):
    # `fast` reads too little around McDonald's to be sure that it is a name.
    profile = "default" if file == "towns.en-de" else "fast"
    mine_on_threads(CASES / f"wrong-base-form/{file}.tsv", tmp_path, profile)
    found = best(tmp_path, file[-2:])
    assert all(found.get(name) in forms for name, forms in allowed.items()), found
