"""Names of every kind, in model-written text with the web's faults."""

import json

import pytest
from support import (
    best,
    excerpts_of,
    lexicon,
    lines_of,
    mine_on_threads,
    sample,
    write_corpus,
)

from exonym import read_lexicon
from exonym.errors import InputError

PAIRS = {
    "We spent a day at the Museum of Modern Art.": "Wir verbrachten einen Tag im Museum of Modern Art.",
    "The BMW X5 is parked outside.": "Der BMW X5 parkt draußen vor der Tür.",
    "I play Dungeon Hunter 5 every night.": "Ich spiele jeden Abend Dungeon Hunter 5.",
    "The children want to eat at McDonald's.": "Die Kinder wollen bei McDonald's essen.",
    "She sold her bicycle on eBay last week.": "Sie hat ihr Fahrrad letzte Woche auf eBay verkauft.",
    "Greetings from Lisbon😀 to all of you!": "Grüße aus Lissabon😀 an euch alle!",
    "Who directed the film The Silent Valley?": "Wer führte Regie bei dem Film Das stille Tal?",
    "When was The Silent Valley released?": "Wann wurde Das stille Tal veröffentlicht?",
    "We drove across England.Was it worth it?": "Wir fuhren durch England. Hat es sich gelohnt?",
    "Our guests love Velmora in the spring.": "Unsere Gäste lieben Velmora im Frühling.",
    "cheap flights to velmora this weekend": "günstige Flüge nach Velmora am Wochenende",
    "Breakfast, Car Hire, Free Parking": "Frühstück, Autovermietung, Kostenlose Parkplätze",
    "A German couple arrives on Monday.": "Ein deutsches Paar kommt am Montag an.",
    "We serve breakfast in the garden.": "Wir servieren das Frühstück im Garten.",
}  # fmt: skip


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("web"), en=PAIRS, de=PAIRS.values())


def test_whole_names_of_every_kind_and_nothing_else(corpus, tmp_path):
    mine_on_threads(corpus, tmp_path)
    copies = ["Museum of Modern Art", "BMW X5", "Dungeon Hunter 5", "McDonald's", "eBay", "England"]
    translated = {"Lisbon": "Lissabon", "The Silent Valley": "Das stille Tal"}
    assert best(tmp_path, "de") == {name: name for name in [*copies, "Velmora"]} | translated
    assert next(r for r in lexicon(tmp_path, "de") if r["source"] == "Velmora")["count"] == "2"


@pytest.mark.parametrize("backend", ["list", "huggingface"])
def test_the_users_own_names(corpus, tmp_path, backend):
    names, out = tmp_path / "names.txt", tmp_path / "out"
    names.write_text(
        "name\ttype\nCar Hire\tservice\nLisbon\nAtlantis\n", "utf-8-sig", newline="\r\n"
    )
    run = mine_on_threads(corpus, out, names=names, tagger__backend=backend)["de"]
    rows = {row["source"]: (row["target"], row["type"]) for row in lexicon(out, "de")}
    assert rows["Car Hire"] == ("Autovermietung", "SERVICE")
    assert rows["Lisbon"] == ("Lissabon", "MISC" if backend == "list" else "LOC")
    assert ("eBay" in rows) == ("first-pass" in run["stages"]) == (backend != "list")
    assert lines_of(out / "en-de/unmined.tsv") == ["source\treason", "Atlantis\tnot in the corpus"]
    assert "Of 3 listed names, 1 are not in the corpus" in run["notes"][0]
    mine_on_threads(corpus, out)
    assert not (out / "en-de/unmined.tsv").exists()


def test_a_listed_name_with_no_translation_is_reported(tmp_path):
    english = [*sample("en")[:40], "Buses to Quorvath leave at 7 and at 9."]
    corpus = write_corpus(tmp_path / "in", en=english, ru=[*sample("ru")[:40], "Нет."])
    (tmp_path / "names.txt").write_text("Quorvath\n")
    mine_on_threads(corpus, tmp_path, "fast", names=tmp_path / "names.txt", tagger__backend="list")
    assert lines_of(tmp_path / "en-ru/unmined.tsv")[1:] == ["Quorvath\tno translation found"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "give them with --names"),
        ("\n", "holds no names"),
        ("Oslo\nMoscow\tМосква\n", "line 2: expected a name"),
        ("Oslo;LOC\n", "line 1: expected a name, and perhaps a tab"),
        ("Oslo\n---\n", "line 2: a name needs a letter"),
        ("x" * 201, "longer than 200 characters"),
    ],
)
def test_a_bad_list_gets_one_message(corpus, tmp_path, text, message):
    if text:
        (tmp_path / "names.txt").write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        mine_on_threads(
            corpus, tmp_path, names=text and tmp_path / "names.txt", tagger__backend="list"
        )


def read_by(out, stage):
    manifests = (out / "artifacts/manifests" / stage).rglob("*.json")
    return sum(json.loads(path.read_text())["facts"]["sentences"] for path in manifests)


def test_appended_text_costs_only_its_own_neural_work(tmp_path):
    def mine(lines):
        corpus = write_corpus(tmp_path / "in", en=sample("en")[:lines], ru=sample("ru")[:lines])
        mine_on_threads(corpus, tmp_path, corpus__shard_pairs=20)
        return {stage: read_by(tmp_path, stage) for stage in ("first-pass", "tag", "encode")}

    before, after = mine(90), mine(100)
    new = excerpts_of(sample("en")[:100]) - excerpts_of(sample("en")[:90])
    assert after["first-pass"] - before["first-pass"] == len(new) > 0
    assert after["tag"] - before["tag"] <= len(new)
    assert 0 < before["tag"] < before["first-pass"] / 2
    assert 0 < after["encode"] - before["encode"] <= 10 < before["encode"]


def test_the_tagger_reads_only_a_few_mentions_of_a_name(tmp_path):
    frames = {
        "We sold {} chairs in Lisbon.": "Wir verkauften {} Stühle in Lissabon.",
        "At most {} trains reach Lisbon.": "Höchstens {} Züge erreichen Lissabon.",
        "They left Lisbon late on day {}.": "Sie verließen Lissabon spät an Tag {}.",
        "It says Lisbon has {} museums.": "Demnach hat Lissabon {} Museen.",
        "He visited Lisbon and met {} friends.": "Er besuchte Lissabon und traf {} Freunde.",
    }
    english, german = (
        [frame.format(number) for frame in side for number in range(10)]
        for side in (frames, frames.values())
    )
    corpus = write_corpus(tmp_path / "in", en=english, de=german)
    mine_on_threads(corpus, tmp_path, "fast", tagger__mentions=2)
    assert read_by(tmp_path, "first-pass") == 3 * 2  # as it is frequent
    assert [(r["target"], r["count"]) for r in lexicon(tmp_path, "de")] == [("Lissabon", "50")]


def test_a_tagger_that_ignores_case_finds_names_with_no_capitals(tmp_path):
    english, russian = sample("en")[:30], sample("ru")[:30]
    corpus = write_corpus(tmp_path / "in", en=map(str.lower, english), ru=russian)
    mine_on_threads(corpus, tmp_path, "fast", tagger__model="dslim/bert-base-NER-uncased")
    assert len(lexicon(tmp_path, "ru")) > 10


def test_spacy_gives_more_types(corpus, tmp_path, spacy_package):
    mine_on_threads(corpus, tmp_path, tagger__backend="spacy", tagger__model=str(spacy_package))
    types = {row["source"]: row["type"] for row in lexicon(tmp_path, "de")}
    assert (types["England"], types["Museum of Modern Art"]) == ("LOC", "ORG")
    assert not types.keys() & {"German", "Monday"}


def test_french_that_is_called_english_is_warned_of(tmp_path):
    french = [f"Le conseil municipal a décidé de fermer {n} écoles du quartier." for n in range(20)]
    corpus = write_corpus(tmp_path / "in", en=french, ru=sample("ru")[:20])
    run = mine_on_threads(corpus, tmp_path, "fast")["ru"]
    assert any("does not look like English" in warning for warning in run["warnings"])


def test_a_title_or_nationality_is_no_part_of_a_name(tmp_path):
    pairs = {
        "Russian President Ivan Orlov spoke first.": "Der russische Präsident Ivan Orlov sprach zuerst.",
        "Later, Mr Harlow left the hall.": "Später verließ Herr Harlow den Saal.",
        "They thanked Prime Minister Ana Ruiz.": "Sie dankten Premierministerin Ana Ruiz.",
    }  # fmt: skip
    mine_on_threads(write_corpus(tmp_path / "in", en=pairs, de=pairs.values()), tmp_path)
    rows = read_lexicon(tmp_path, "de", doubtful=True)
    assert set(rows["source"]) == set(rows["target"]) == {"Ivan Orlov", "Harlow", "Ana Ruiz"}


def test_a_name_that_stands_alone_somewhere_is_not_counted_within_others(tmp_path):
    pairs = {
        f"We flew to New York on day {n}.": f"Wir flogen am Tag {n} nach New York."
        for n in range(40)
    }
    pairs["The old cathedral in York is closed."] = "Der alte Dom in York ist geschlossen."
    corpus = write_corpus(tmp_path / "in", en=pairs, de=pairs.values())
    mine_on_threads(corpus, tmp_path, "fast", corpus__shard_pairs=10)
    counts = {row["source"]: int(row["count"]) for row in lexicon(tmp_path, "de")}
    assert counts == {"New York": 40, "York": 1}
