"""The text stages on scripts and cases that the sample lacks."""

import random

import pytest
from mentions import drafted
from support import best, mine_on_threads, write_corpus

from exonym.lexicon.score import score_entries
from exonym.projection.mentions import Mention
from exonym.scoring.bundle import load_bundle
from exonym.text.case import fold_case

ALPHABETS = [
    "ασςΣΑΪΐΰτοΏ",
    "iıİIşŞaçn'",
    "sßẞſaŉǅǆǰﬁ",
    "աբևԵՒքֆ",
    "აბგᲐᲑⴀႠ",
    "ᎠꭰᏸⰀⰰ𐐀𐐨",
    "мосКВАёЁй",
    "北京·市・ーカ",
    "กรุงเทพ่",
    "الباريسً\u200c",
    "कि्षाऩ",
    "서울은ᄀ",
    "aA1-.’😀\u0301\u0345",
]
CASES = (str, str.upper, str.lower, str.title, str.swapcase)


def random_word(rng, letters):
    return "".join(rng.choices(letters, k=rng.randint(1, 7)))


def test_folding_keeps_offsets_and_is_settled():
    rng = random.Random(0)
    for _ in range(5000):
        letters = rng.choice(ALPHABETS)
        words = [rng.choice(CASES)(random_word(rng, letters)) for _ in range(3)]
        folded = fold_case(" ".join(words))
        assert len(folded) == len(" ".join(words))
        assert fold_case(folded) == folded == " ".join(map(fold_case, words))
    assert fold_case("ΑΣ") == fold_case("Ασ") == fold_case("ας") == "ας"


@pytest.mark.parametrize("letters", ALPHABETS)
def test_any_mentions_become_entries(letters):
    rng, names = random.Random(letters), []
    for number in range(150):
        stems = [random_word(rng, letters) for _ in range(rng.randint(1, 2))]
        names.append([])
        for _ in range(rng.randint(1, 4)):
            case = rng.choice(CASES)
            target = case(" ".join(stem + rng.choice(["", *letters]) for stem in stems))
            source, edges = case(f"Name{number}"), (0, len(f"Name{number}"), 0, len(target))
            texts = case(f"{source} has won it"), case(f"{target} {letters} {letters}")
            support = (0.9,) * 5
            names[-1].append(
                Mention(
                    0, source, target, "X", ("PER", "X")[number % 2], 1, *texts, *edges, *support
                )
            )
    entries = list(score_entries(*drafted(names, None, "el"), load_bundle().scorers))
    assert sum(entry["count"] for entry in entries) == sum(map(len, names))
    assert all(entry["target"] and 0 <= entry["score"] <= 1 for entry in entries)


def test_a_whole_run_on_random_scripts(tmp_path):
    rng, english, other = random.Random(1), [], []
    for _ in range(260):
        letters, case = rng.choice(ALPHABETS), rng.choice(CASES)
        name = rng.choice(["Paris", "Statoil AS", "Maria " + random_word(rng, letters).title()])
        english.append(case(f"He wrote to {name} in {rng.randint(1, 999)}."))
        other.append(case(" ".join(random_word(rng, letters) for _ in range(rng.randint(1, 8)))))
    corpus = write_corpus(tmp_path / "corpus", en=english, el=other)
    write_corpus(corpus, "one", en=["He works for Statoil AS."], grc=["ΔΟΥΛΕΥΕΙ ΣΤΗ ΣΤΑΤΟΪΛ ΑΣ."])
    records = mine_on_threads(corpus, tmp_path / "out", lexicon__threshold=0)
    assert records["el"]["mentions"] > 100
    assert fold_case(best(tmp_path / "out", "grc")["Statoil AS"]).startswith("στατο")
