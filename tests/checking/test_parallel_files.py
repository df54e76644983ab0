import pytest
from support import sample

from exonym import InputError
from exonym.checking.parallel_files import (
    TextFile,
    blank_line_warnings,
    misaligned,
    refuse_swapped,
    script_warnings,
    step_warnings,
    tagging_warnings,
)
from exonym.languages.language import load_language

SOURCE = TextFile("test.en", sample("en"))


@pytest.mark.parametrize("code", ["ru", "zh", "ar"])
def test_a_translation_passes_even_with_blank_lines(code):
    reference = TextFile("reference", sample(code))
    refuse_swapped(SOURCE, reference, "en")
    gaps = [line * bool(number % 5) for number, line in enumerate(sample(code))]
    for file in (reference, TextFile("gaps", gaps), TextFile("blank", [""] * len(gaps))):
        assert not misaligned(file, SOURCE, False) and not misaligned(file, reference, True)
        assert not list(script_warnings(file, load_language(code)))


@pytest.mark.parametrize("code", ["ru", "zh"])
def test_a_system_that_lost_a_line_is_found_by_the_reference(code):
    lines = [line[: len(line) // 2] for line in sample(code)]
    ours = TextFile("ours", [*lines[:100], *lines[101:110], "", *lines[110:]])
    reference = TextFile("theirs", sample(code))
    (warning,) = step_warnings(ours, reference, misaligned(ours, reference, True))
    assert warning.startswith("Sentences 102-109 of ours look out of step with theirs")


def test_a_reference_that_lost_a_line_is_found_by_its_numbers():
    source = TextFile("a", [f"Room {number} is free." for number in range(11, 41)])
    ours = TextFile("b", [f"Номер {number} свободен." for number in range(12, 42)])
    assert [shift for _, _, shift in misaligned(ours, source, False)] == [-1]


def test_another_script():
    (warning,) = script_warnings(TextFile("ours", sample("ru")), load_language("zh"))
    assert "ours is not in the usual script of Chinese" in warning


def test_swapped_files_are_refused_but_accents_in_the_english_are_not():
    with pytest.raises(InputError, match=r"The English is in test\.en, not in test\.ru"):
        refuse_swapped(TextFile("test.ru", sample("ru")), SOURCE, "en")
    accented = TextFile("a", ["José visited Zürich"]), TextFile("b", ["Jose besuchte Zuerich"])
    refuse_swapped(*accented, "en")


def test_blank_lines_and_lower_case():
    source, ours = TextFile("a", ["", "oslo", "bern"]), TextFile("b", ["", "", "берн"])
    assert list(blank_line_warnings(ours, source)) == [
        "Blank lines in b where a has text: 1, first at line 2."
    ]
    assert list(tagging_warnings(source, "en")) and not list(tagging_warnings(SOURCE, "en"))
