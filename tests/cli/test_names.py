import json
import random
import zipfile

import pytest
from in_process import command
from support import invented_pairs

from exonym import InputError, names
from exonym.cli.names import train as train_command


def write(path, rows):
    path.write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
    return path


def table(process):
    return [line.split("\t") for line in process.out.splitlines()]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("names")
    command("names", "train", write(folder / "a.tsv", invented_pairs(400, 0)), "-o", folder / "m")
    return folder / "m"


def test_match_and_score_agree(model, tmp_path):
    pairs = invented_pairs(30, 1)
    queries, candidates = (write(tmp_path / f"{i}", [[p[i]] for p in pairs]) for i in (0, 1))
    matched = table(command("names", "match", model, queries, candidates, "--top", 2))
    assert [row[2] for row in matched] == ["1", "2"] * 30
    scored = table(command("names", "score", model, write(tmp_path / "pairs", pairs)))
    assert [[left, right, score] for left, right, _, score in matched[::2]] == scored


def test_align_shows_letters_and_gaps(model, tmp_path):
    (row,) = table(command("names", "align", model, write(tmp_path / "p", [("Shaxo", "Шаксо")])))
    columns = row[2].split(" ")
    assert columns[:2] == ["Sh:Ш", "a:а"]
    left, right = ("".join(column.split(":")[side] for column in columns) for side in (0, 1))
    assert "∅" in left
    assert (left.replace("∅", ""), right.replace("∅", "")) == ("Shaxo", "Шаксо")


def test_transliterate_both_ways_with_longer_units(model, tmp_path):
    forward = table(command("names", "transliterate", model, write(tmp_path / "a", [["Shuxa"]])))
    assert forward[0][:3] == ["Shuxa", "Шукса", "1"]
    assert next(names.load(model).transliterate(["Шукса"], reverse=True)).answer == "Shuxa"


def test_evaluate(model, tmp_path):
    held_out = write(tmp_path / "test", invented_pairs(50, 2))
    scores = json.loads(command("names", "evaluate", model, held_out, "--json").out)
    assert min(scores["arr"], scores["to_left"]["accuracy"], scores["to_right"]["accuracy"]) > 0.9


def test_unsupervised_training_finds_the_true_pairs():
    true, rng = invented_pairs(150, 3), random.Random(0)
    pairs = true + [(rng.choice(true)[0], rng.choice(true)[1]) for _ in range(1350)]
    chances = names.train(pairs, unsupervised=True).score(pairs)
    found = {pair for pair, chance in zip(pairs, chances, strict=True) if chance > 0.5}
    assert 2 * len(found & set(true)) / (len(found) + len(true)) > 0.85


def test_one_pair_is_enough_to_start_from_romanisation():
    model = names.train([("Oslo", "Осло")], unsupervised=True)
    assert next(model.match(["Berlin"], ["Париж", "Берлин", "Мадрид"])).answer == "Берлин"


def test_a_common_word_does_not_outweigh_the_name():
    pairs = [(f"{a} Province", f"Провинция {b}") for a, b in invented_pairs(40, 4)]
    model = names.train(invented_pairs(150, 5) + pairs)
    assert next(model.match(["Bo Province"], ["Провинция Лу", "Бо"])).answer == "Бо"


@pytest.mark.parametrize("right", ["Море Бод", "Мар-Бод", "Бод Мар", "Бод-на-Луке"])
def test_a_common_word_may_be_translated_spelled_out_moved_or_missing(right):
    pairs = [(f"Mar {a}", f"Море {b}") for a, b in invented_pairs(40, 4)]
    model = names.train(invented_pairs(150, 5) + pairs)
    same, other = model.score([("Mar Bod", right), ("Sutiki", right)])
    assert same > 0 > other


def test_a_run_saves_a_model_that_the_tool_opens(mined):
    model = names.load(mined.folder / "en-ar/names.model")
    assert next(model.match(["Barbados"], ["باريس", "بربادوس", "مدريد"])).answer == "بربادوس"


@pytest.mark.parametrize(
    ("line", "message"),
    [("\tб", "is empty"), ("a", "found 1"), ("a\tb\tc", "found 3"), ("a" * 201 + "\tб", "longer")],
)
def test_bad_lines_are_named(line, message, tmp_path):
    (tmp_path / "pairs").write_text(f"Oslo\tОсло\n\n{line}\n")
    with pytest.raises(InputError, match=f"line 3: .*{message}"):
        names.train(tmp_path / "pairs")


def test_damaged_models_are_refused(model, tmp_path):
    content = model.read_bytes()
    flipped = content[:900] + bytes([content[900] ^ 1]) + content[901:]
    for damaged in (b"", b"text", content[:-50], flipped):
        (tmp_path / "m").write_bytes(damaged)
        with pytest.raises(InputError, match="damaged"):
            names.load(tmp_path / "m")
    with zipfile.ZipFile(model) as good, zipfile.ZipFile(tmp_path / "m", "w") as swapped:
        for name in good.namelist():
            swapped.writestr(name, good.read("delete.npy" if name == "match.npy" else name))
    assert (
        "does not fit"
        in command("names", "score", tmp_path / "m", model.parent / "a.tsv", status=2).err
    )


def test_training_does_not_replace_its_pairs(tmp_path):
    pairs = write(tmp_path / "pairs.tsv", [("Lisbon", "Лиссабон")])
    with pytest.raises(InputError, match="would replace the input"):
        train_command(str(pairs), str(pairs))
    assert pairs.read_text("utf-8") == "Lisbon\tЛиссабон\n"


def test_a_model_that_is_trained_again_keeps_its_mode(tmp_path):
    (path := tmp_path / "ru.model").touch(0o600)
    train_command(str(write(tmp_path / "pairs.tsv", invented_pairs(20, 0))), str(path))
    assert names.load(path).summary["pairs"] == 20 and path.stat().st_mode & 0o777 == 0o600
