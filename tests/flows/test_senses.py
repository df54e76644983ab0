"""Senses and aliases, from text to an export, with the real tagger. The text is model-written."""

import json

from support import lines_of, mine_on_threads, sample, write_corpus

import exonym

LINES = """
The king of Jordan opened a school.|Король Иордании открыл школу.
Refugees arrived in Jordan last week.|Беженцы прибыли в Иорданию на прошлой неделе.
Now Jordan borders a country at war.|Теперь Иордания граничит с воюющей страной.
Rain is rare in the deserts of Jordan.|Дождь редок в пустынях Иордании.
Both Egypt and Jordan signed the treaty.|Египет и Иордания подписали договор.
Then Jordan said that he would retire.|Затем Джордан сказал, что уйдёт из спорта.
Last night Jordan scored forty points for his team.|Вчера Джордан набрал сорок очков для команды.
After the game Jordan thanked his mother.|После игры Джордан поблагодарил свою мать.
As a boy, Jordan played with his brother.|В детстве Джордан играл с братом.
The coach praised Michael Jordan again.|Тренер снова похвалил Майкла Джордана.
In May, Michael Jordan sold his house.|В мае Майкл Джордан продал свой дом.
""".strip().split("\n")


def test_the_man_and_the_country_part_ways(tmp_path):
    english, russian = zip(*(line.split("|") for line in LINES), strict=True)
    text = {"en": [*sample("en")[:80], *english], "ru": [*sample("ru")[:80], *russian]}
    write_corpus(tmp_path / "text", "news", **text)
    mine_on_threads(tmp_path / "text", out := tmp_path / "out", "fast")
    rows = {entry["target"]: entry for entry in exonym.lookup("Jordan", out=out)}
    country, man = rows["Иордания"], rows["Джордан"]
    assert (country["type"], country["concept"]) == ("LOC", "")
    assert (man["type"], man["concept"]) == ("PER", "Michael Jordan")
    exonym.export(out, path := tmp_path / "names.jsonl")
    marked = {row["target"] for row in map(json.loads, lines_of(path)) if "sense" in row}
    assert marked == {"Иордания", "Джордан"}
