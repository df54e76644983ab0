import random

import pytest
from mentions import base_forms, mention
from support import invented_pairs, record

from exonym.languages.language import load_language
from exonym.lexicon.variants import are_variants
from exonym.names.training import train_hmm


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("москве", "московский", True),
        ("белый дом", "белого дома", True),
        ("لباريس", "باريس", True),
        ("北京", "北京市", True),
        ("сша", "соединённые штаты", False),
        ("иран", "тегеран", False),
    ],
)
def test_variants(one, other, expected):
    assert are_variants(one, other) == expected


def test_one_spelling_for_chinese_names():
    spelling = load_language("zh").spelling.of_name
    assert spelling("托尔 维娜 • 梅尔") == spelling("托尔维娜·梅尔") == "托尔维娜·梅尔"


def test_the_endings_of_an_invented_language_are_learned_and_cut():
    rng, pairs = random.Random(0), dict(invented_pairs(300, 0))
    frames = [
        ("", "", " has won"),
        ("вюз", "in ", "."),
        ("гя", "from ", "."),
        ("пыч", "", "'s sea"),
    ]
    names = [
        [
            mention(name, base + ending, *frame)
            for ending, *frame in rng.sample(frames, rng.randint(1, 3))
        ]
        for name, base in pairs.items()
    ]
    hmm = train_hmm([(m.source, m.target) for group in names for m in group], romanised=True).hmm
    drafts = base_forms(names, hmm)
    assert sum(draft.target == pairs[draft.source] for draft in drafts) > 0.9 * len(pairs)
    for draft in drafts:
        assert (draft.form == "inferred") == (
            draft.target not in [m.target for m in draft.mentions]
        )


def test_a_common_name_takes_its_subject_form_though_another_sounds_nearer():
    pairs = invented_pairs(60, 1)
    names = [
        [mention(name, f"{stem}ну")] * 15
        + [mention(name, f"{stem}ны", "in ", ".")] * 40
        + [mention(name, f"{stem}не", "from ", ".")] * 70
        for name, stem in ((f"{left}ne", right) for left, right in dict(pairs).items())
    ]
    hmm = train_hmm([(m.source, m.target) for g in names for m in g[::20]], romanised=True).hmm
    drafts = base_forms(names, hmm)
    assert all(draft.target.endswith("ну") for draft in drafts)


def test_a_hyphen_between_two_words_of_a_name_is_no_ending():
    pairs = invented_pairs(80, 2)
    names = [
        [mention(f"{first[0]} {second[0]}", f"{first[1]}-{second[1]}", "in ", ".")]
        for first, second in zip(pairs[::2], pairs[1::2], strict=True)
    ]
    hmm = train_hmm(pairs, romanised=True).hmm
    drafts = base_forms(names, hmm)
    assert [draft.target for draft in drafts] == [group[0].target for group in names]


def test_where_apostrophes_mark_the_endings_a_phrase_is_cut_only_there():
    places = list(dict(invented_pairs(60, 3)))
    names = [[mention(name, f"{name}'da", "in ", ".")] for name in places[:45]] + [
        [mention(f"{name} University", f"{name} Üniversitesi'nde", "at ", ".")]
        for name in places[45:]
    ]
    hmm = train_hmm([(name, name) for name in places], romanised=True).hmm
    drafts = base_forms(names, hmm)
    assert [d.target for d in drafts] == [group[0].target.split("'")[0] for group in names]


def test_nothing_is_cut_where_names_do_not_inflect():
    pairs = dict(invented_pairs(120, 4))
    # Every third name has letters that the English lacks.
    targets = [target + "вюз" * (i % 3 == 0) for i, target in enumerate(pairs.values())]
    names = [
        [mention(name, target, before, ".") for before in ("in ", "from ")]
        for name, target in zip(pairs, targets, strict=True)
    ]
    hmm = train_hmm(list(pairs.items()), romanised=True).hmm
    drafts = base_forms(names, hmm)
    assert [draft.target for draft in drafts] == targets


def test_an_acronym_in_a_script_without_case_is_no_headline():
    found = mention("NASA JPL", "NASA JPL")
    found.target_text = "NASA JPL மற்றும் ESA புதிய செயற்கைக்கோளை ஏவின"
    assert base_forms([[found]], None)[0].target == "NASA JPL"


def test_the_sample_is_listed_under_base_forms(mined):
    for language in ("ru", "ar", "zh"):
        assert record(mined.folder, language)["evaluation"]["exact"] > 0.75
