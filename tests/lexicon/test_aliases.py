"""Linking the names of one thing, and what they lend each other. The rows are model-written."""

import random

import pytest
from small_results import row

from exonym.lexicon.entries import NO_NAME, entries_table, entry_order
from exonym.store.artifacts import Store
from exonym.tasks.aliases import LINK_ALIASES

TRUMP = row("Donald Trump", "Дональд Трамп", "PER", 20)


@pytest.fixture
def linked(tmp_path):
    """The rows after linking, by source and best first. Each name has a partition of its own."""

    def link(*rows):
        store, names = Store(str(tmp_path)), sorted({own["source"] for own in rows})
        tables = (entries_table(own for own in rows if own["source"] == name) for name in names)
        made = LINK_ALIASES.function(store, list(map(store.put_table, tables)), ["PER"])
        found = [list(store.rows(part)) for part in made.parts]
        assert all(own == sorted(own, key=entry_order) for own in found)
        return dict(zip(names, found, strict=True))

    return link


def concepts(found):
    return {name: own[0]["concept"] for name, own in found.items() if own[0]["concept"]}


@pytest.mark.parametrize(
    ("concept", "rows"),
    [
        ("St Louis", [row("St Louis", "Сент-Луис", count=2), row("St. Louis", "Луис", count=1)]),
        (
            "United States",
            [row("US", "США", count=50), row("U.S.", "США"), row("United States", "США", count=1)],
        ),
        (
            "World Health Organization",
            [
                row("WHO", "ВОЗ"),
                row("World Health Organization", "Всемирная организация здоровья", "ORG"),
            ],
        ),
        (
            "Federal Bureau of Investigation",
            [row("FBI", "FBI", "ORG"), row("Federal Bureau of Investigation", "Бюро", "ORG", 1)],
        ),
        (
            "Britain",
            [row("Britain", "Великобритания", count=9), row("United Kingdom", "Великобритания")],
        ),
        ("Donald Trump", [TRUMP, row("Trump", "Трамп", "PER", 90)]),
        (
            "Donald Trump",
            [row("Donald Trump", "唐纳德·特朗普", "PER"), row("Trump", "特朗普", "PER")],
        ),
    ],
)
def test_names_of_one_thing_share_a_concept_and_a_type(linked, concept, rows):
    found = linked(*rows)
    assert concepts(found) == {own["source"]: concept for own in rows}
    assert len({own[0]["type"] for own in found.values()}) == 1


@pytest.mark.parametrize(
    "rows",
    [
        [row("Slovakia", "Словакия"), row("Slovenia", "Словакия", count=1)],
        [
            row("Slovakia", "Словакия"),
            row("Slovenia", "Словения", count=9),
            row("Slovenia", "Словакия", count=3, score=0.6),
        ],
        [row("Lee", "Ли", "PER"), row("Li", "Ли", "PER")],
        [row("AP", "AP", "ORG"), row("Adam Peaty", "Адам Пити", "PER")],
        [row("LA", "ЛЭ"), row("Los Angeles", "Лос-Анджелес"), row("Latin America", "Америка")],
        [row("ED", "ЭД", "ORG"), row("Eilidh Doyle", "Эйли Дойл", "PER")],
        [
            row("FBI", "ФБР", "ORG"),
            row("Federal Bankruptcy Institute", "Институт банкротств", "ORG"),
        ],
        [row("Tom Ford", "Том Форд", "PER"), row("Ford", "Форд", "ORG", 90)],
        [TRUMP, row("Trump", "козырь", "PER")],
        [TRUMP, row("Trump", "Трамп", "PER", score=0.2) | {"reason": NO_NAME}],
        [
            row("Denzel Washington", "Дензел Вашингтон", "PER", 2),
            row("Washington", "Вашингтон", count=1),
        ],
        [
            row("Andrey Poltava", "Андрей Полтава", "PER"),
            row("Poltava", "Полтава") | {"as_place": 0.4},
        ],
        [row("Tom Ford", "Том Форд", "PER"), row("Ford", "Форд", "ORG") | {"is_listed": True}],
        [
            row("Ron Paul", "Рон Пол", "PER"),
            row("Paul Ryan", "Пол Райан", "PER"),
            row("Paul", "Пол", "PER"),
        ],
    ],
)
def test_names_that_only_look_alike_stay_apart(linked, rows):
    found = linked(*rows)
    assert not concepts(found)
    assert all(found[own["source"]][0]["type"] == own["type"] for own in rows)


def test_initials_alone_link_a_rare_name_only_in_a_small_lexicon(linked):
    pair = [row("RV", "RV", "ORG"), row("Rapid Vienna", "Рапид", "ORG", 1)]
    assert concepts(linked(*pair))
    assert not concepts(linked(*pair, *(row(f"Club A{i}", f"А{i}", "ORG", 2) for i in range(50))))


def test_an_acronym_ties_no_two_names_together(linked):
    names = ("Australian Broadcasting Corporation", 2), ("American Broadcasting Company", 1)
    found = linked(row("ABC", "ABC", "ORG"), *(row(name, "ABC", "ORG", n) for name, n in names))
    assert concepts(found) == dict.fromkeys(["ABC", names[0][0]], names[0][0])


@pytest.mark.parametrize(("others", "is_linked"), [(2, True), (15, False)])
def test_a_shared_surname_is_a_persons_and_joins_only_the_usual_one(linked, others, is_linked):
    other = row("Melania Trump", "Мелания Трамп", "PER", others)
    found = linked(TRUMP, other, row("Trump", "Трамп", "ORG", 60, 0.4))
    assert concepts(found).keys() == ({"Trump", "Donald Trump"} if is_linked else set())
    assert found["Trump"][0]["type"] == "PER" and found["Trump"][0]["score"] > 0.5


def test_only_the_man_joins_his_full_name(linked):
    country, man = row("Jordan", "Иордания", count=9), row("Jordan", "Джордан", "PER")
    full = row("Michael Jordan", "Майкл Джордан", "PER")
    found = linked(country | {"sense": 1}, man | {"sense": 2}, full)["Jordan"]
    assert [(own["type"], own["concept"]) for own in found] == [
        ("LOC", ""),
        ("PER", "Michael Jordan"),
    ]


def test_a_sure_alias_raises_only_the_target_that_it_vouches_for(linked):
    doubtful = [row("Trump", target, "PER", 1, 0.4) for target in ("Дональд", "Трамп", "Трампа")]
    found = linked(TRUMP, *doubtful)
    scores = {own["target"]: own["score"] for own in found["Trump"]}
    assert 0.5 < scores.pop("Трамп") < 0.7 and set(scores.values()) == {0.4}
    assert found["Donald Trump"][0]["score"] == TRUMP["score"]


def test_a_surname_does_not_vouch_for_half_of_its_full_name(linked):
    found = linked(row("Donald Trump", "Трамп", "PER", 1, 0.4), row("Trump", "Трамп", "PER"))
    assert found["Donald Trump"][0]["score"] == 0.4


def test_lending_keeps_the_best_target_on_which_ten_mentions_agree(linked):
    rng = random.Random(0)
    for _ in range(20):
        best = rng.uniform(0.3, 0.9)
        usual = row("U.S.", "Штаты", count=rng.randint(10, 30), score=round(best, 4))
        other = row("U.S.", "США", count=rng.randint(1, 40), score=round(best - 0.05, 4))
        first, second = linked(usual, other, row("US", "США", score=0.99))["U.S."]
        assert first["target"] == "Штаты" and second["score"] > other["score"]


@pytest.mark.parametrize(
    ("name", "tagged", "count", "as_place", "as_subject", "expected"),
    [
        ("Velmora", "PER", 20, 0.4, 0.1, "LOC"),
        ("Velmora", "PER", 3, 0.4, 0.1, "PER"),
        ("Velmora", "LOC", 20, 0, 0.4, "PER"),
        ("Velmora", "LOC", 20, 0, 0, "LOC"),
        ("Japan", "LOC", 20, 0, 0.4, "LOC"),
    ],
)
def test_many_mentions_overrule_the_tagger_on_a_rare_word(
    linked, name, tagged, count, as_place, as_subject, expected
):
    own = row(name, "Велмора", tagged, count) | {"as_place": as_place, "as_subject": as_subject}
    assert linked(own)[name][0]["type"] == expected


@pytest.mark.parametrize("habit", ["quoted", "copied"])
@pytest.mark.parametrize(
    ("of_people", "of_firms", "expected"), [(1, 8, "ORG"), (8, 8, "PER"), (1, 0, "PER")]
)
def test_a_person_that_is_written_as_only_firms_are_is_one(
    linked, habit, of_people, of_firms, expected
):
    def named(name, kind, has_habit):
        target = name if has_habit and habit == "copied" else f"Имя{name}"
        return row(name, target, kind) | {"as_quoted": float(has_habit and habit == "quoted")}

    people = [named(f"Velm{n}", "PER", n < of_people) for n in range(20)]
    found = linked(*people, *(named(f"Dorv{n}", "ORG", n < of_firms) for n in range(20)))
    assert [found[name][0]["type"] for name in ("Velm0", "Velm19")] == [expected, "PER"]


@pytest.mark.parametrize(
    ("whole", "kind", "second", "is_kept"),
    [
        ("Velmora and Dorvat", "LOC", 30, False),
        ("Velmora, Dorvat", "LOC", 30, False),
        ("Velmora and Dorvat", "LOC", 6, True),
        ("Velmora and Dorvat", "PER", 30, True),
    ],
)
def test_two_far_commoner_names_side_by_side_are_no_name(linked, whole, kind, second, is_kept):
    parts = row("Velmora", "Велмора", kind, 30), row("Dorvat", "Дорват", kind, second)
    (found,) = linked(row(whole, "Велмора и Дорват", "ORG", 5), *parts)[whole]
    assert (found["score"] >= 0.5, found["reason"] != NO_NAME) == (is_kept, is_kept)
