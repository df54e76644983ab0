"""More mentions must give better rows. The mentions are made by rule, from model-written forms."""

import random
from dataclasses import replace
from itertools import count

import pytest
from mentions import drafted, mention, scored
from support import invented_pairs

from exonym.names.training import train_hmm

FRAMES = {"subject": ("", " has won"), "oblique": ("in ", "."), "other": ("we saw ", ".")}
WORDS = "north south river road harbour market bridge garden winter summer forest valley".split()


def mentions(name, label, *counted):
    """From a target, its role and how often it is seen. Each has other words around it."""
    numbers, found = count(), []
    for target, role, times in counted:
        before, after = FRAMES[role]
        for _ in range(times):
            first, second = divmod(next(numbers), len(WORDS))
            opening = f"{WORDS[first % len(WORDS)]} {WORDS[second]} {before}"
            found.append(mention(name, target, opening, after, label))
    return found


def kept(entries):
    return [entry["target"] for entry in entries if entry["score"] >= 0.5]


@pytest.mark.parametrize(
    ("language", "name", "label", "counted", "expected"),
    [
        ("cs", "Trump", "PER", [("Trump", "subject", 60), ("Trumpovou", "oblique", 1)], "Trump"),
        (
            "cs",
            "Obama",
            "PER",
            [
                ("Obama", "subject", 30),
                ("Obamy", "oblique", 9),
                ("Obamovou", "oblique", 4),
                ("Obamova", "oblique", 8),
            ],
            "Obama",
        ),
        (
            "cs",
            "Merkel",
            "PER",
            [("Merkelová", "subject", 20), ("Merkelovou", "oblique", 9), ("Merkel", "other", 2)],
            "Merkelová",
        ),
        (
            "cs",
            "Italy",
            "LOC",
            [
                ("Itálii", "oblique", 20),
                ("Itálie", "subject", 12),
                ("Ital", "subject", 2),
                ("italský", "other", 6),
            ],
            "Itálie",
        ),
        (
            "cs",
            "Ostrava",
            "LOC",
            [
                ("Ostravě", "oblique", 20),
                ("Ostrava", "subject", 6),
                ("Ostravsko", "subject", 2),
                ("ostravské", "other", 30),
            ],
            "Ostrava",
        ),
        (
            "ru",
            "Ryder Cup",
            "MISC",
            [
                ("Кубка Райдера", "oblique", 11),
                ("Кубок Райдера", "subject", 5),
                ("Ryder Cup", "other", 1),
            ],
            "Кубок Райдера",
        ),
        (
            "ru",
            "Dubai",
            "LOC",
            [("Дубае", "oblique", 14), ("Дубая", "oblique", 4), ("Дубай", "other", 2)],
            "Дубай",
        ),
        (
            "ru",
            "Ivanovo",
            "LOC",
            [("Иваново", "other", 6), ("Иванове", "oblique", 9), ("Иванова", "oblique", 2)],
            "Иваново",
        ),
        (
            "ru",
            "United Kingdom",
            "LOC",
            [("Соединённым Королевством", "oblique", 3), ("Соединённое Королевство", "subject", 1)],
            "Соединённое Королевство",
        ),
        (
            "el",
            "United Kingdom",
            "LOC",
            [("Ηνωμένο Βασίλειο", "oblique", 5), ("Ηνωμένου Βασιλείου", "oblique", 2)],
            "Ηνωμένο Βασίλειο",
        ),
        (
            "el",
            "New York",
            "LOC",
            [("Νέα Υόρκη", "oblique", 4), ("Νέας Υόρκης", "oblique", 3)],
            "Νέα Υόρκη",
        ),
        (
            "ta",
            "India",
            "LOC",
            [("இந்திய", "other", 12), ("இந்தியாவில்", "oblique", 8), ("இந்தியா", "subject", 5)],
            "இந்தியா",
        ),
        (
            "ru",
            "Dublin",
            "LOC",
            [("Дублина", "subject", 1), ("Дублина", "other", 3), ("Дублине", "oblique", 4)],
            "Дублин",
        ),
        (
            "ru",
            "Roman Holt",
            "ORG",
            [("Роман Холт", "subject", 6), ("Романа Холта", "oblique", 3)],
            "Роман Холт",
        ),
        (
            "ru",
            "Norwegian Foreign Ministry",
            "ORG",
            [("МИД Норвегии", "oblique", 2)],
            "МИД Норвегии",
        ),
        ("km", "Japan", "LOC", [("ប្រទេសជប៉ុន", "oblique", 3)], "ជប៉ុន"),
    ],
)
def test_the_counts_choose_the_first_row(language, name, label, counted, expected):
    entries = scored([mentions(name, label, *counted)], None, language)
    assert kept(entries)[:1] == [expected]


def test_an_adjective_is_no_variant_of_its_noun():
    counted = ("Praha", "subject", 5), ("Praze", "oblique", 9), ("pražský", "other", 7)
    noun, *_ = entries = scored([mentions("Prague", "LOC", *counted)], None, "cs")
    assert {variant["text"] for variant in noun["variants"]} == {"Praha", "Praze"}
    assert kept(entries) == ["Praha"]


def test_an_adjective_of_another_stem_is_no_second_name():
    counted = ("ФРГ", "subject", 30), ("немецкие", "subject", 9), ("немецких", "oblique", 9)
    own = mentions("FRG", "LOC", *counted)
    assert [draft.is_derived for draft in drafted([own], None, "ru")[0]] == [False, True]
    assert kept(scored([own], None, "ru")) == ["ФРГ"]


def test_a_dateline_lends_its_capitals_to_no_row():
    own = mentions("The Lebanon", "LOC", ("Ливане", "oblique", 4), ("ЛИВАН", "other", 1))
    own[-1].source_text = own[-1].source_text.replace("The Lebanon", "THE LEBANON")
    assert kept(scored([own], None, "ru")) == ["Ливан"]


@pytest.mark.parametrize(
    ("name", "stray", "adjective"),
    [("French", "Френч", "французский"), ("Syrian", "Сирия", "сирийский")],
)
def test_a_nationality_is_no_name_whatever_a_stray_suggests(name, stray, adjective):
    own = mentions(name, "MISC", (adjective, "other", 40), (stray, "subject", 2))
    assert kept(scored([own], None, "ru")) == []


@pytest.mark.parametrize("language", ["und", "cs", "ru", "zh"])
def test_one_added_mention_never_changes_a_target_on_which_ten_agree(language):
    rng, pairs = random.Random(0), list(dict(invented_pairs(60, 5)).items())
    hmm = train_hmm(pairs, romanised=True).hmm
    if language == "zh":
        letters = "安巴克德尔夫格哈基拉马诺普斯特维"
        pairs = [(name, "".join(rng.sample(letters, 3))) for name, _ in pairs]
    endings = ("", "а", "е", "ом", "овой", "ская", "ová", "'s", "市", " " + pairs[0][1])
    agreed, with_stray = [], []
    for name, target in pairs:
        label, roles = rng.choice(("PER", "LOC", "ORG")), rng.choices(list(FRAMES), k=2)
        usual = target + rng.choice(endings[:4]) * (language != "zh")
        near = target + rng.choice(endings)
        stray = rng.choice((near, near, near.lower(), near[:-1], name, rng.choice(pairs)[1]))
        own = mentions(name, label, (usual, roles[0], 10), (stray, roles[1], 1))
        agreed.append([replace(one) for one in own[:10]])
        with_stray.append(own)

    def best(names):
        return {e["source"]: e["target"] for e in reversed(scored(names, hmm, language))}

    assert best(with_stray) == best(agreed)
