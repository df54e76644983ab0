import gzip
import json
import random

import pytest
from in_process import command
from support import NEWS, sample, write_corpus, write_names

import exonym
from exonym.checking.systems import ReferenceNames, bootstrap_interval
from exonym.languages.language import load_language

TEST_SET = NEWS / "sample.en", NEWS / "sample.ru"


def test_a_wrong_name_costs_and_another_case_does_not(out, tmp_path):
    reference, before = sample("ru"), (out / "en-ru/run.json").read_bytes()
    write_corpus(
        tmp_path,
        "system",
        recased=[line.replace("Лиссабоне", "Лиссабону") for line in reference],
        wrong=[line.replace("Лиссабон", "Мадрид") for line in reference],
        empty=[""] * len(reference),
    )
    systems = [tmp_path / f"system.{name}" for name in ("recased", "wrong", "empty")]
    request = "score", *TEST_SET, *systems, "--lang", "ru", "--cache", out
    result = json.loads(command(*request, "--json").out)
    recased, wrong, empty = result["systems"]
    assert [own["file"] for own in result["systems"]] == list(map(str, systems))
    assert (recased["accuracy"], recased["interval"], empty["accuracy"]) == (1, [1, 1], 0)
    (missed,) = wrong["missed"]
    assert (missed["source"], missed["expected"]) == ("Lisbon", "Лиссабон")
    assert missed["missed"] == missed["names"] > 10
    assert wrong["accuracy"] == round(1 - missed["missed"] / result["names"], 4)
    assert wrong["interval"][0] < wrong["accuracy"] < wrong["interval"][1] < 1
    assert wrong["by_type"]["PER"]["accuracy"] == 1 > wrong["by_type"]["LOC"]["accuracy"]
    assert wrong["by_frequency"]["1-3"]["accuracy"] == 1 > wrong["by_frequency"]["11+"]["accuracy"]
    shown = command(*request)
    assert result["signature"] in shown.out and "Lisbon → Лиссабон" in shown.out
    assert f"Blank lines in {systems[2]} where" in shown.err and "out of step" not in shown.err
    assert (out / "en-ru/run.json").read_bytes() == before


@pytest.mark.parametrize("change", [lambda lines: lines[:-1], lambda lines: ["", *lines]])
def test_a_system_with_other_lines_is_refused(tmp_path, change):
    write_corpus(tmp_path, ru=change(sample("ru")))
    with pytest.raises(exonym.InputError, match=r"news\.ru has .* line-aligned"):
        exonym.score(*TEST_SET, tmp_path / "news.ru", language="ru")


def test_swapped_files_are_named_as_the_user_named_them():
    with pytest.raises(exonym.InputError, match=r"English is in .*sample\.en, not in .*sample\.ru"):
        exonym.score(*reversed(TEST_SET), TEST_SET[1], language="ru")


def test_a_language_whose_code_is_a_suffix_and_a_system_saved_on_windows(tmp_path):
    write_corpus(tmp_path, en=sample("en")[:30], ru=sample("ru")[:30])
    saved = "\r\n".join([*sample("ru")[:30], "", "\x1a"]).encode("utf-8-sig")
    (tmp_path / "ours.gz").write_bytes(gzip.compress(saved))
    result = exonym.score(
        *(tmp_path / name for name in ("news.en", "news.ru", "ours.gz")),
        language="tab",
        names=write_names(tmp_path),
        profile="fast",
        overrides={"tagger.backend": "list"},
    )
    assert result["systems"][0]["accuracy"] == 1


def test_the_signature_tells_which_other_targets_pass():
    def names(*targets):
        row = {"source": "Ukraine", "type": "LOC", "kept": True, "concept": "", "sense": ""}
        rows = [row | {"target": target, "count": 2, "variants": []} for target in targets]
        languages = load_language("en"), load_language("ru")
        return ReferenceNames(rows, ["We saw Ukraine."], ["Мы видели Украину."], languages)

    one, two = names("Украина"), names("Украина", "УССР")
    assert one.wanted == two.wanted and one.key() != two.key()
    assert [own.judge(["Мы видели УССР."]) for own in (one, two)] == [[False], [True]]


def test_the_interval_is_the_normal_one_and_a_lines_names_are_drawn_together():
    rng = random.Random(0)
    right = [rng.random() < 0.8 for _ in range(2000)]
    mean = sum(right) / len(right)
    margin = 1.96 * (mean * (1 - mean) / len(right)) ** 0.5
    interval = bootstrap_interval(range(2000), right)
    assert interval == pytest.approx([mean - margin, mean + margin], abs=0.003)
    assert bootstrap_interval([*range(2000)] * 3, right * 3) == interval
