"""Each language's rules against its table in `forms/`. The tables are model-written."""

from functools import cache
from pathlib import Path

import pytest

from exonym.languages.language import load_language
from exonym.text.case import fold_case

TABLES = sorted(Path(__file__).with_name("forms").glob("*.tsv"))


def rows_of(table):
    lines = table.read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def proposals(word, language):
    """The word in folded case, and what the rules make of it. "" means that it may go."""
    rules = language.inflection
    beside = [fold_case(own) for words in language.beside_names.values() for own in words]
    found = {fold_case(word), fold_case(word.removeprefix(rules.prefix_before_capital(word)))}
    found |= {base for own in found for base in rules.bases(own)}
    cuts = (str.removeprefix, str.removesuffix)
    return found | {cut(own, other) for own in found for other in beside for cut in cuts}


def is_proposed(form, wanted, language):
    words = language.spelling.of_name(language.spelling.standard(form)).split()
    goal = fold_case(wanted).split()
    phrases = [fold_case(own).split() for words in language.beside_names.values() for own in words]

    @cache
    def leads(place, reached):
        if place == len(words):
            return reached == len(goal)
        own, rest = proposals(words[place], language), list(map(fold_case, words[place:]))
        return (
            (reached < len(goal) and goal[reached] in own and leads(place + 1, reached + 1))
            or ("" in own and leads(place + 1, reached))
            or any(rest[: len(p)] == p and leads(place + len(p), reached) for p in phrases)
        )

    return form == wanted or leads(0, 0)


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.stem)
def test_the_rules_propose_each_dictionary_form(table):
    language, rows = load_language(table.stem), rows_of(table)
    assert rows
    assert [row for row in rows if len(row) != 2] == []
    assert [row for row in rows if not is_proposed(*row, language)] == []
    assert [name for _, name in rows if not language.inflection.may_end(fold_case(name))] == []


@pytest.mark.parametrize(
    ("code", "form", "wanted"),
    [
        ("ko", "서울에서", "부산"),
        ("ko", "뉴욕 타임스의", "뉴욕"),
        ("km", "ប្រទេស", "ចិន"),
        ("und", "서울에서", "서울"),
    ],
)
def test_a_wrong_row_would_fail(code, form, wanted):
    assert not is_proposed(form, wanted, load_language(code))
