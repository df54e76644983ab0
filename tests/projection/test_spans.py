import random
from collections import Counter
from itertools import combinations
from types import SimpleNamespace

import numpy as np
from support import bitext_of, sample

from exonym.alignment.links import Links
from exonym.alignment.theta import Theta, count_links, estimate_theta
from exonym.projection.candidates import Candidates
from exonym.projection.parallel import out_of_step, weigh_pairs
from exonym.projection.spans import decode


def english(*edges):
    return SimpleNamespace(start=np.array(edges[::2]), end=np.array(edges[1::2]))


def test_a_name_within_another_may_share_its_span():
    found = Candidates(np.array([0, 1]), np.array([0, 1]), np.array([3, 2]), None, None)
    for names, count in ((english(0, 3, 2, 3), 2), (english(0, 2, 2, 3), 1)):
        assert len(decode(found, np.array([9.0, 5.0]), np.zeros(2, int), names)) == count


def test_spans_of_a_sentence_never_overlap():
    rng = np.random.default_rng(0)
    for _ in range(100):
        name, start = np.sort(rng.integers(0, 4, 20)), rng.integers(0, 8, 20)
        found = Candidates(name, start, start + rng.integers(1, 4, 20), None, None)
        weights, names = np.exp(rng.normal(0, 3, 20)), english(0, 1, 1, 2, 2, 3, 3, 4)
        chosen = [c for c, _, _ in decode(found, weights, np.zeros(4, int), names)]
        assert chosen and len(set(name[chosen])) == len(chosen)
        for a, b in combinations(chosen, 2):
            assert found.end[a] <= start[b] or found.end[b] <= start[a]


def test_leaving_a_pair_out_equals_counting_the_others():
    rng = random.Random(0)
    source, target = ([rng.choices(words, k=3) for _ in range(12)] for words in ("abc", "xyz"))
    bitext = bitext_of(*([" ".join(words) for words in side] for side in (source, target)))
    links = Links(np.arange(36), np.arange(36))
    theta = Theta(bitext, [estimate_theta(count_links(bitext, links))])
    for pair in range(12):
        others = Counter(
            link for p in range(12) if p != pair for link in zip(source[p], target[p], strict=True)
        )
        s, t = source[pair][0], target[pair][1]
        found = theta.left_out(np.array([3 * pair]), np.array([3 * pair + 1]), links)
        totals = sum(others[s, u] for u in "xyz"), sum(others[u, t] for u in "abc")
        assert tuple(np.concatenate(found)) == (others[s, t], *totals)


def test_a_shift_is_found_by_lengths_and_numbers_alone():
    rng = random.Random(1)
    english = [f"{line} {rng.randrange(999)}" for line in sample("en")]
    russian = [
        f"{line} {other.split()[-1]}" for line, other in zip(sample("ru"), english, strict=True)
    ]
    assert out_of_step(weigh_pairs(bitext_of(english, russian, "ru"), None, None)) == []
    russian[100:150] = russian[102:152]
    (stretch,) = out_of_step(weigh_pairs(bitext_of(english, russian, "ru"), None, None))
    assert (abs(stretch.first - 101) <= 2, abs(stretch.last - 149) <= 2, stretch.shift) == (
        True,
        True,
        -2,
    )
