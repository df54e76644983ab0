import random
from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from rapidfuzz.distance import Levenshtein
from support import bitext_of

from exonym.alignment.greedy import greedy_links
from exonym.alignment.lexical.symmetrise import grow_diag_final_and
from exonym.alignment.links import Links
from exonym.alignment.phonetic.transliteration import phonetic_distances
from exonym.alignment.theta import Theta, count_links, estimate_theta
from exonym.projection.paper import best_sources, longest_run


def cells(matrix):
    return set(zip(*np.nonzero(matrix), strict=True))


def algorithm_1(distances):
    rows, columns = distances.shape
    aligned, free = set(), abs(rows - columns)
    for i, j in sorted(np.ndindex(rows, columns), key=lambda cell: distances[cell]):
        has_i, has_j = any(a == i for a, _ in aligned), any(b == j for _, b in aligned)
        if not has_i and not has_j:
            aligned.add((i, j))
        elif free and ((rows < columns and not has_j) or (rows > columns and not has_i)):
            aligned.add((i, j))
            free -= 1
    return aligned


def test_greedy_links_follow_algorithm_1():
    rng = np.random.default_rng(0)
    for _ in range(300):
        distances = rng.integers(0, 6, rng.integers(1, 7, 2)).astype(np.float32)
        links = greedy_links(distances)
        assert cells(links) == algorithm_1(distances)
        assert links.sum() == max(distances.shape)


def test_symmetrising_lies_between_intersection_and_union_and_is_maximal():
    rng = np.random.default_rng(1)
    for _ in range(300):
        rows, columns = rng.integers(1, 8, 2)
        forward = rng.integers(-1, rows, columns).astype(np.int16)
        reverse = rng.integers(-1, columns, rows).astype(np.int16)
        one = {(i, j) for j, i in enumerate(forward) if i >= 0}
        other = {(i, j) for i, j in enumerate(reverse) if j >= 0}
        links = grow_diag_final_and(forward, reverse)
        assert one & other <= cells(links) <= one | other
        assert all(links[i].any() or links[:, j].any() for i, j in one | other)


def test_symmetrising_grows_to_neighbours_but_not_to_far_linked_words():
    forward, reverse = np.array([0, 0, -1, 0], np.int16), np.array([0, -1], np.int16)
    assert cells(grow_diag_final_and(forward, reverse)) == {(0, 0), (0, 1)}


def test_equation_2_takes_the_least_of_three():
    source, as_target, target, as_source = ["anna"], ["ана"], ["анна", "ann"], ["anxx", "zzz"]
    found = phonetic_distances(source, as_target, target, as_source)
    assert found.tolist() == [[Levenshtein.distance("ана", "анна") / 4, 1 / 4]]


def test_theta_from_shards_is_equation_3():
    rng = random.Random(2)
    counts, tables = Counter(), []
    for _ in range(4):
        source, target = ([rng.choice(words) for _ in range(30)] for words in ("abcd", "wxyz"))
        links = Links(np.arange(30), np.arange(30))
        tables.append(count_links(bitext_of([" ".join(source)], [" ".join(target)]), links))
        counts.update(zip(source, target, strict=True))
    theta = Theta(bitext_of(["A b c q"], ["x y"]), [estimate_theta(pa.concat_tables(tables))])
    expected = [
        [counts[s, t] / max(1, sum(counts[s, u] for u in "wxyz")) for t in "xy"] for s in "abcq"
    ]
    assert theta.probability(np.arange(4)[:, None], np.arange(2)) == pytest.approx(
        np.array(expected)
    )


def test_equation_4_leaves_unknown_words_unlinked_and_splits_repeats():
    probabilities = np.array([[0.5, 0, 0.1, 0.5], [0.2, 0, 0.3, 0.2], [0.5, 0, 0.1, 0.5]])
    assert best_sources(probabilities).tolist() == [0, -1, 1, 2]


@pytest.mark.parametrize(
    ("linked", "run"), [("0000", None), ("1001010", (3, 6)), ("1100110", (0, 2)), ("01", (1, 2))]
)
def test_the_longest_run_bridges_one_word(linked, run):
    assert longest_run(np.array([c == "1" for c in linked]), 1) == run
