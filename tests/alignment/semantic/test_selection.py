import random
from collections import Counter

import numpy as np
import pytest
from support import bitext_of

from exonym.alignment.semantic.selection import pairs_to_encode
from exonym.corpus.bitext import Names


def chosen(pairs, enough, trust_spelling=False):
    """Every capitalised English token is a name."""
    bitext = bitext_of(*zip(*pairs, strict=True))
    tokens = bitext.source.tokens()
    starts = np.flatnonzero([token.istitle() for token in tokens])
    texts = [tokens[start] for start in starts]
    names = Names(
        starts,
        starts + 1,
        texts,
        ["LOC"] * len(texts),
        [1.0] * len(texts),
        ["LOC"] * len(texts),
        [False] * len(texts),
    )
    return [pairs[i] for i in pairs_to_encode(bitext, names, enough, trust_spelling)]


def mentions(pairs):
    return Counter(word for english, _ in pairs for word in set(english.split()) if word.istitle())


@pytest.mark.parametrize("seed", range(10))
def test_each_name_gets_enough_mentions_whatever_the_order(seed):
    rng = random.Random(seed)
    words = ["Oslo", "Rome", "Lima", "Baku", "rain"]
    pairs = [
        (" ".join([*rng.choices(words, [20, 9, 2, 1, 20], k=2), str(i)]), "x") for i in range(150)
    ]
    read, everywhere = chosen(pairs, 2), mentions(pairs)
    assert all(mentions(read)[name] >= min(count, 2) for name, count in everywhere.items())
    assert len(read) <= 2 * len(everywhere)
    assert set(chosen(rng.sample(pairs, len(pairs)), 2)) == set(read)
    assert mentions(chosen(pairs, 0)) == everywhere


def test_a_name_that_is_spelled_out_needs_no_encoder_unless_the_shard_is_tiny():
    pairs = [("in Boston", "в Бостоне"), ("in Boston or Germany", "в Бостоне или в ФРГ")]
    assert chosen(pairs * 50, 0, trust_spelling=True) == pairs[1:] * 50
    assert chosen(pairs, 0, trust_spelling=True) == pairs


@pytest.mark.parametrize(
    ("name", "translation", "is_read"),
    [
        ("Oslo", "Осло", False),
        ("Rome", "Рим", True),
        ("Boston Harbour", "гавань Бостона", True),
        ("Boston", "Бостон", False),
    ],
)
def test_a_short_or_partly_translated_name_is_not_trusted_to_spelling(name, translation, is_read):
    bitext, starts = (
        bitext_of([name] * 100, [translation] * 100),
        np.arange(100) * len(name.split()),
    )
    rest = ([value] * 100 for value in (name, "LOC", 1.0, "LOC", False))
    names = Names(starts, starts + len(name.split()), *rest)
    assert len(pairs_to_encode(bitext, names, 0, trust_spelling=True)) == 100 * is_read
