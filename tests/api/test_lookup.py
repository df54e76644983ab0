"""Lookup by one word, and with today's corrections. The rows are model-written."""

import pytest
from small_results import publish, row, write_corrections

from exonym import lookup

ROWS = [
    row("Marie Curie", "Мария Кюри", "PER", 9),
    row("Pierre Curie", "Пьер Кюри", "PER", 2),
    row("Curie", "Кюри", "PER", 1),
    row("Mercurie", "Меркюри"),
    row("World Health Organization", "ВОЗ", "ORG"),
    row("Moscow", "Москве", count=8),
]


def found(name, out, **options):
    return [(entry["source"], entry["target"]) for entry in lookup(name, out=out, **options)]


@pytest.mark.parametrize(
    ("name", "sources"),
    [
        ("curie", ["Curie", "Marie Curie", "Pierre Curie"]),
        ("КЮРИ", ["Curie", "Marie Curie", "Pierre Curie"]),
        ("health-organization", ["World Health Organization"]),
        ("heal", []),
    ],
)
def test_longer_names_with_the_words_follow_the_name_itself(tmp_path, name, sources):
    assert [source for source, _ in found(name, publish(tmp_path, "ru", ROWS))] == sources


def test_a_variant_letter_of_the_language_finds_the_standard_one(tmp_path):
    publish(tmp_path, "ur", [row("Lahore Fort", "قلعہ لاہور")])
    assert found("لاهور", tmp_path) == [("Lahore Fort", "قلعہ لاہور")]


def test_a_correction_counts_at_once(tmp_path):
    publish(tmp_path, "ru", ROWS)
    edit = ["Moscow\tМоскве\tdrop", "Moscow\tМосква\tkeep"]
    write_corrections(
        tmp_path, "ru", *edit, "Curie\t*\tdrop", "Cair Paravel\tКэр-Паравел\tkeep\tLOC"
    )
    (entry,) = lookup("москва", out=tmp_path)
    assert (entry["target"], entry["count"], entry["corrected"]) == ("Москва", 8, True)
    assert entry["examples"][0]["source"] == "Moscow!"
    assert found("Moscow", tmp_path, doubtful=True) == [("Moscow", "Москва"), ("Moscow", "Москве")]
    assert found("Curie", tmp_path, top=1) == [("Marie Curie", "Мария Кюри")]
    assert found("paravel", tmp_path) == [("Cair Paravel", "Кэр-Паравел")]
    write_corrections(tmp_path, "ru")
    assert found("Moscow", tmp_path) == [("Moscow", "Москве")]
