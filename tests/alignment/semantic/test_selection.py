from collections import Counter

import numpy as np
import pytest

from exonym.alignment.semantic.selection import Placed, mentions_to_encode

DOUBTFUL, SURE = 0.4, 0.99


def placed(rows):
    """From a name, its pair, the chance that it is a name, and that of its span."""
    name, pair, *chances = map(np.array, zip(*rows, strict=True))
    return Placed(name.astype(np.uint64), pair.astype(np.uint64), pair % 7, *chances)


def encoded(rows, enough=2, trust_spelling=True):
    return set(placed(rows).pair[mentions_to_encode(placed(rows), enough, trust_spelling)].tolist())


@pytest.mark.parametrize("seed", range(10))
def test_each_name_in_doubt_gets_enough_mentions_whatever_the_order(seed):
    rng = np.random.default_rng(seed)
    names = (np.unique(rng.zipf(1.6, 2)) for _ in range(150))
    rows = [(name, pair, 0.9, DOUBTFUL) for pair, own in enumerate(names) for name in own]
    read, everywhere = encoded(rows), Counter(name for name, *_ in rows)
    counts = Counter(name for name, pair, *_ in rows if pair in read)
    assert all(counts[name] >= min(count, 2) for name, count in everywhere.items())
    assert len(read) <= sum(min(count, 2) for count in everywhere.values()) < 150
    assert encoded([rows[i] for i in rng.permutation(len(rows))]) == read
    assert len(encoded(rows, enough=0)) == 150


def test_one_sure_mention_anywhere_settles_a_name_unless_the_corpus_is_tiny():
    rows = [(1, pair, 0.9, DOUBTFUL) for pair in range(100)] + [(2, 100, 0.9, DOUBTFUL)]
    assert len(encoded(rows)) == 3
    assert encoded([*rows, (1, 101, 0.9, SURE)]) == {100}
    assert len(encoded([*rows, (1, 101, 0.9, SURE)], trust_spelling=False)) == 3
    assert encoded([(1, 0, 0.9, SURE), (1, 1, 0.9, SURE)]) == {0, 1}


def test_what_is_hardly_a_name_is_not_worth_the_encoder():
    rows = [(pair, pair, 0.9 if pair < 5 else 0.13, DOUBTFUL) for pair in range(100)]
    assert encoded(rows) == set(range(5))
