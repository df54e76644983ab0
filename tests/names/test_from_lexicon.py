"""The model that a run publishes, and lookup's guess. The rows are invented or model-written."""

import json

import pytest
from in_process import command
from small_results import row
from support import invented_pairs

from exonym import lookup, names
from exonym.config.settings import Settings
from exonym.lexicon.entries import entries_table
from exonym.names.from_lexicon import learn_from_lexicon
from exonym.outputs.results import publish_result
from exonym.store.artifacts import Store
from exonym.tasks.fit_names import FIT_NAMES
from exonym.tasks.publish import PUBLISH
from exonym.text.scripts import LATIN

PAIRS = invented_pairs(200, 0)
ROWS = [row(*pair) for pair in PAIRS]


def learned(rows):
    return learn_from_lexicon([own | {"kept": own["score"] >= 0.5} for own in rows])


def spelled(model, *given, **options):
    return [best.answer for best in model.transliterate(given, top=1, **options)]


def publish(out, language, rows):
    store = Store(str(out))
    files = PUBLISH.function(store, [store.put_table(entries_table(rows))], 0.5, []).files
    files = files | FIT_NAMES.function(store, files["lexicon.parquet"]).files
    record = {"language": language, "settings": Settings().model_dump(mode="json")}
    publish_result(store, files, record)
    return out


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return publish(tmp_path_factory.mktemp("out"), "ru", [*ROWS, row("Marinda", "Маринда")])


def test_only_kept_dictionary_forms_that_sound_alike_are_learned():
    others = [
        row("Marina Bond", "Марина Бонд"),
        row("Nokia", "Nokia"),
        row("Samara", "Самаре", score=0.2),
        row("Tambur", "Тамбуре", form="base form not seen"),
        row("Omsk Lake", "Омское Озеро"),
        row("Metro Artist", "Метро артист"),
        row("NATO", "НАТО"),
    ]
    examples = learned(ROWS + others)[1]["examples"]
    assert set(examples) - set(PAIRS) == {("Marina", "Марина"), ("Bond", "Бонд")}


def test_copies_are_learned_where_the_language_has_the_same_script():
    model = names.NameModel(*learned([row(name, name) for name, _ in PAIRS]))
    assert spelled(model, "Marunda Zoë") == ["Marunda Zoë"]


def test_no_latin_letter_is_left_though_the_examples_hold_copies_or_lack_it():
    model = names.train(PAIRS + [(name, name) for name, _ in invented_pairs(60, 1)])
    answers = [own.answer for own in model.transliterate(["Quincy Wójcik", "Shuxa", "Zß 7"])]
    assert len(answers) > 3 and not any(map(LATIN.search, answers))


def test_words_are_spelled_one_by_one_and_joined_as_the_language_does():
    rows = [row(f"{a} {b}", f"{x}·{y}") for (a, x), (b, y) in zip(PAIRS, PAIRS[::-1], strict=True)]
    model = names.NameModel(*learned(rows))
    assert spelled(model, "Shuxa Bola-Miro") == ["Шукса·Бола-Миро"]
    assert spelled(model, "Шукса·Бола", reverse=True) == ["Shuxa Bola"]


def test_the_letters_after_a_unit_choose_its_spelling():
    starts = [("e", "Се"), ("a", "Ка")]
    pairs = [(f"C{v}{a.lower()}", f"{w}{b.lower()}") for a, b in PAIRS[:40] for v, w in starts]
    assert spelled(names.train(PAIRS + pairs), "Cemo", "Camo") == ["Семо", "Камо"]


@pytest.mark.parametrize("rows", [[], [row("UN", "ООН")], [row("Oslo", "Осло", score=0.1)]])
def test_a_lexicon_with_nothing_to_teach_gives_no_model_and_no_guess(tmp_path, rows):
    publish(tmp_path, "ru", rows)
    assert not (tmp_path / "en-ru/names.model").exists()
    assert lookup("Shuxa", out=tmp_path, guess=True) == []


def test_one_row_gives_a_model(tmp_path):
    model = names.load(publish(tmp_path, "ru", [row("Oslo", "Осло")]) / "en-ru/names.model")
    assert spelled(model, "Solo") == ["Соло"]


def test_a_program_gets_a_guess_only_if_it_asks(out):
    assert lookup("Shuxalomir", out=out) == []
    assert json.loads(command("lookup", "Shuxalomir", "--out", out, "--json").out) == []
    (guess,) = json.loads(command("lookup", "Shuxalomir", "--out", out, "--json", "--guess").out)
    assert (guess["target"], guess["form"], guess["kept"]) == ("Шуксаломир", "guessed", False)
    assert guess.keys() == lookup("Marinda", out=out)[0].keys()


@pytest.mark.parametrize(
    ("name", "forms"),
    [("Marinda", ["seen"]), ("Marindo", ["seen", "guessed"]), ("Шуксаломир", []), ("a" * 300, [])],
)
def test_a_guess_follows_near_misses_and_never_an_entry(out, name, forms):
    assert [entry["form"] for entry in lookup(name, out=out, guess=True)] == forms


def test_the_command_marks_its_guess(out):
    shown = command("lookup", "Shuxalomir", "--out", out)
    assert shown.out == "en-ru  Shuxalomir → Шуксаломир  (a guess, not an entry)\n"
    assert "No entry is like" in shown.err
    assert command("lookup", "Shuxalomir", "--out", out, "--no-guess").out == ""
