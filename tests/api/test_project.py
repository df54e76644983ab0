import json
import re

import pytest
from in_process import command
from support import NEWS, sample, write_corpus

from exonym import InputError, evaluate, project
from exonym.api.project import _read_source
from exonym.corpus.formats.conll import Entity, entities_of, read_conll

ENGLISH = """-DOCSTART- -X- -X- O

# sent_id = 1
Angela NNP B-NP B-PER
Merkel NNP I-NP E-PER
flew VBD B-VP O
to TO B-PP O
Beijing NNP B-NP S-LOC
. . O O

It PRP B-NP O
rained VBD B-VP O

We PRP B-NP O
thanked VBD B-VP O
Fernando NNP B-NP I-PER
"""


@pytest.fixture
def english(tmp_path):
    (tmp_path / "en.conll").write_text(ENGLISH)
    return tmp_path / "en.conll"


def names_in(path):
    return [
        [(" ".join(sentence.tokens[start:end]), kind) for start, end, kind in sentence.entities]
        for sentence in read_conll(str(path))
    ]


@pytest.mark.parametrize(
    "tags", ["B-A I-A B-A O B-B", "I-A I-A B-A O I-B", "B-A E-A S-A O S-B", "B-A L-A U-A O U-B"]
)
def test_tag_schemes(tags):
    assert entities_of(tags.split()) == [(0, 2, "A"), (2, 3, "A"), (4, 5, "B")]


def test_numbered_rows_comments_and_a_hash_token(tmp_path):
    text = "# text = # Oslo\r\n1\t#\tO\t-\r\n2\tOslo\tB-LOC\t-\r\n\r\n\r\n1\t7\tO\t-"
    (tmp_path / "a.iob2").write_text(text, "utf-8-sig")
    first, second = read_conll(str(tmp_path / "a.iob2"))
    assert (first.tokens, first.entities, second.tokens) == (
        ["#", "Oslo"],
        [Entity(1, 2, "LOC")],
        ["7"],
    )


def test_a_row_without_a_tag_is_named(tmp_path):
    (tmp_path / "a.conll").write_text("Oslo B-LOC\nis\ncold O\n")
    with pytest.raises(InputError, match="line 2"):
        read_conll(str(tmp_path / "a.conll"))


def test_tokens_come_back_untouched(english, tmp_path):
    lines = [
        "Ангела Меркель улетела в Пекин\u200b .",
        "Шел дождь и\u0306",
        "Мы благодарили Фернандо",
    ]
    (tmp_path / "ru.txt").write_text("\n".join(lines))
    output = tmp_path / "ru.conll"
    command("project", english, tmp_path / "ru.txt", "--lang", "ru", "--tokenized", "-o", output)
    assert [" ".join(sentence.tokens) for sentence in read_conll(str(output))] == lines
    assert names_in(output) == [
        [("Ангела Меркель", "PER"), ("Пекин\u200b", "LOC")],
        [],
        [("Фернандо", "PER")],
    ]
    assert re.fullmatch(r"((\S+\t(O|[BI]-\w+)\n)+\n)+", output.read_text())
    assert json.loads(command("evaluate", output, output, "--json").out)["f1"] == 100


def test_plain_chinese_with_an_extra_corpus_and_a_missing_name(english, tmp_path, out):
    (tmp_path / "zh.txt").write_text("安格拉·默克尔飞往北京。\n下雨了\n我们感谢了他\n")
    output = tmp_path / "zh.conll"
    counts = project(
        english,
        tmp_path / "zh.txt",
        output,
        language="zh",
        fit_on=[NEWS],
        min_chance=0.5,
        cache=out,
    )
    assert (counts["sentences"], counts["written"]) == (3, 2)
    assert [name.replace(" ", "") for name, _ in names_in(output)[0]] == ["安格拉·默克尔", "北京"]


def test_a_chosen_column_onto_conll_that_is_named_txt(tmp_path):
    source, target, output = (tmp_path / name for name in ("en.conll", "de.txt", "de.conll"))
    source.write_text("We O O\nthanked O O\nFernando B-PER B-LOC\ntoday B-MISC O\nwarmly O B-ORG\n")
    target.write_text("Wir O\ndankten O\nFernando O\nheute O\nherzlich O\n")
    with pytest.raises(InputError, match="--tag-column"):
        project(source, target, output, language="de")
    project(source, target, output, language="de", tag_column=2)
    assert read_conll(str(output))[0].tokens == "Wir dankten Fernando heute herzlich".split()
    assert ("Fernando", "PER") in names_in(output)[0]


def test_unequal_sentence_counts(english, tmp_path):
    (tmp_path / "ru.txt").write_text("\n".join(sample("ru")[:2]))
    with pytest.raises(InputError, match=r"has 3 sentences but ru\.txt has 2"):
        project(english, tmp_path / "ru.txt", tmp_path / "o", language="ru")


def test_span_f1(tmp_path):
    (tmp_path / "a").write_text("a\tB-X\nb\tI-X\nc\tB-Y\nd\tB-Y\n")
    (tmp_path / "b").write_text("a\tB-X\nb\tO\nc\tB-Y\nd\tO\n")
    scores = evaluate(tmp_path / "a", tmp_path / "b")
    assert (scores["f1"], scores["recall"], scores["by_type"]["X"]["f1"]) == (40, 50, 0)


@pytest.mark.parametrize("name", ["en.conll", "ru.txt", "more/news.ru"])
def test_no_input_is_replaced(english, tmp_path, name):
    (tmp_path / "ru.txt").write_text("\n".join(sample("ru")[:3]), "utf-8")
    write_corpus(more := tmp_path / "more", en=sample("en")[:9], ru=sample("ru")[:9])
    before = (tmp_path / name).read_bytes()
    with pytest.raises(InputError, match="would replace the input"):
        project(english, tmp_path / "ru.txt", tmp_path / name, language="ru", fit_on=[more])
    assert (tmp_path / name).read_bytes() == before


def test_raw_english_is_tagged_and_a_nationality_is_no_name(tmp_path):
    english = ["The German chancellor Angela Merkel flew to Beijing.", "", "It rained.", "", ""]
    russian = ["Немецкий канцлер Ангела Меркель улетела в Пекин.", "", "Шёл дождь."]
    write_corpus(tmp_path, en=english, ru=russian)
    counts = project(tmp_path / "news.en", tmp_path / "news.ru", tmp_path / "o", language="ru")
    assert (counts["sentences"], counts["names"], counts["projected"]) == (3, 2, 2)
    assert names_in(tmp_path / "o") == [[("Ангела Меркель", "PER"), ("Пекин", "LOC")], [], []]


def test_a_translation_with_no_english_is_not_sure(tmp_path):
    english, russian = ["", "We flew to Bei@@ jing."], ["Москва велика.", "Мы улетели в Пекин."]
    write_corpus(tmp_path, en=english, ru=russian)
    request = tmp_path / "news.en", tmp_path / "news.ru", "--lang", "ru", "--min-chance", 0.4
    shown = command("project", *request, "-o", tmp_path / "o")
    assert "Blank lines in news.en where news.ru has text: 1," in shown.err
    assert names_in(tmp_path / "o") == [[("Пекин", "LOC")]]


@pytest.mark.parametrize(
    ("text", "has_tags"),
    [
        ("Send an e-mail to Oslo.\n", False),
        ("Turkey bought the S-400 from Russia.\nThe U-turn came in Ankara.\nIt rained.\n", False),
        ("Jackie O lived in New York\nShe left\n\n", False),
        ("Visit Paris\nVisit Rome\n\nVisit Oslo\n", False),
        ("# text = Anna saw it all.\nAnna B-PER\nsaw O\n. O\n", True),
        ("Anna\tPER\nsaw\tO\nNew York\tLOC\n", True),
        ("Anna,B-PER\nsaw,O\nOslo,B-LOC\n", True),
    ],
)
def test_a_txt_file_is_conll_by_its_shape(tmp_path, text, has_tags):
    (tmp_path / "en.txt").write_text(text)
    assert _read_source(str(tmp_path / "en.txt"), None, "en")[1] == has_tags


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        ("Anna\t1\nsaw\t0\n\nOslo\t5\n", "A Ana viu.\nOslo.\n", "if they are numbers"),
        ("Anna B-PER\nsaw\nOslo B-LOC\n", "A Ana viu Oslo.\n", "line 2"),
        ("I saw Porto.\n", "Vi o Porto.\nEle o viu.\n", r"1 sentences but pt\.txt has 2"),
        ("I saw Porto.\n", "Vi o Porto. " * 400, r"Sentence 1 of pt\.txt is longer"),
        ("\n".join(sample("ru")), "\n".join(sample("en")), r"The English is in pt\.txt"),
    ],
    ids=["numbers", "no tag", "a line too many", "one long line", "swapped"],
)
def test_files_that_would_be_misread_are_refused(tmp_path, source, target, message):
    (tmp_path / "en.txt").write_text(source, "utf-8")
    (tmp_path / "pt.txt").write_text(target, "utf-8")
    with pytest.raises(InputError, match=message):
        project(tmp_path / "en.txt", tmp_path / "pt.txt", tmp_path / "o", language="pt")


def test_a_cache_that_is_no_folder_is_named(english, tmp_path):
    with pytest.raises(InputError, match=r"en\.conll cannot be written"):
        project(english, english, tmp_path / "o", language="ru", cache=english)


def test_sentences_that_are_out_of_step_are_counted_through_the_shards(tmp_path):
    numbers = range(101, 161)
    (tmp_path / "en.conll").write_text("".join(f"Oslo B-LOC\n{n} O\n\n" for n in numbers))
    write_corpus(tmp_path, ru=[f"Осло {n + (n > 140)}" for n in numbers])
    request = tmp_path / "en.conll", tmp_path / "news.ru", "--lang", "ru", "-o", tmp_path / "o"
    settings = "--set", "corpus.shard_pairs=30", "--set", 'signals=["phonetic"]'
    shown = command("project", *request, *settings)
    assert re.search(r"Sentences 4\d-\d+ of news\.ru look out of step with en\.conll", shown.err)


def test_a_translation_that_lacks_most_names_is_doubted(tmp_path):
    (tmp_path / "en.conll").write_text("Oslo B-LOC\nwon O\n\n" * 10)
    write_corpus(tmp_path, ru=["Осло победил", *[""] * 9])
    request = tmp_path / "en.conll", tmp_path / "news.ru", "--lang", "ru", "-o", tmp_path / "o"
    shown = command("project", *request, "--set", 'signals=["phonetic"]')
    assert "Most names were not placed" in shown.err
