import random

import eflomal
import numpy as np
from platforms import needs_fast_align
from support import bitext_of

from exonym.alignment.lexical.eflomal import Directions, align_words, learn_priors, sides
from exonym.alignment.lexical.fast_align import (
    fast_align_links,
    open_aligner,
    train_fast_align,
)


def reversed_corpus(pairs, seed):
    """A language that says every English word in another way, and backwards."""
    rng = random.Random(seed)
    sentences = [rng.sample(range(60), rng.randint(3, 8)) for _ in range(pairs)]
    return bitext_of(
        [" ".join(f"e{w}" for w in words) for words in sentences],
        [" ".join(f"t{w}" for w in reversed(words)) for words in sentences],
    )


def share_right(bitext, found):
    truth = np.concatenate([np.arange(n)[::-1] for n in bitext.source.lengths])
    return min((found.forward == truth).mean(), (found.reverse == truth).mean())


def test_priors_carry_over_to_a_shard_too_small_to_learn_from():
    sample, shard = reversed_corpus(300, 0), reversed_corpus(4, 1)
    found = align_words(*sides(sample, 0), 0.3)
    assert share_right(sample, found) > 0.95
    priors = learn_priors(*sides(sample, 0), found)
    assert share_right(shard, align_words(*sides(shard, 0), 1, priors)) > 0.9


def test_priors_are_those_that_eflomal_calculates():
    bitext = reversed_corpus(40, 2)
    found = align_words(*sides(bitext, 0), 0.01)

    def pharaoh(side, linked, pattern):
        parts = (enumerate(linked[side.span(pair)]) for pair in range(len(bitext)))
        return [" ".join(pattern.format(a, b) for a, b in part if b >= 0) for part in parts]

    expected = eflomal.calculate_priors(
        bitext.source.texts,
        bitext.target.texts,
        pharaoh(bitext.target, found.forward, "{1}-{0}"),
        pharaoh(bitext.source, found.reverse, "{0}-{1}"),
    )
    word = {}
    for side in (bitext.source, bitext.target):
        word |= zip(side.word_hashes(0).tolist(), side.tokens(), strict=True)
    ours = [{} for _ in expected]
    for row in learn_priors(*sides(bitext, 0), found).to_pylist():
        first, second = word.get(row["first"]), row["second"]
        number = int(np.uint64(second).view(np.int64))
        # Word pairs, then jumps in each direction, then fertilities on each side.
        keys = [(first, word.get(second)), number, number, (first, number), (first, number)]
        ours[row["section"]][keys[row["section"]]] = row["count_all"]
    assert all(ours)
    assert ours == list(map(dict, expected))


def test_a_sentence_past_eflomals_limit_gets_no_links_and_shifts_none():
    short = reversed_corpus(300, 0)
    bitext = bitext_of(["a " * 1100, *short.source.texts], ["x", *short.target.texts])
    found = align_words(*sides(bitext, 0), 0.3)
    assert (found.reverse[:1100] == -1).all() and found.forward[0] == -1
    assert share_right(short, Directions(found.forward[1:], found.reverse[1100:])) > 0.95


@needs_fast_align
def test_fast_align_learns_a_dictionary_and_reads_its_own_folder(tmp_path):
    rng = random.Random(0)
    sentences = [rng.sample(range(40), 5) for _ in range(300)]
    bitext = bitext_of(
        *([" ".join(f"{side}{w}" for w in words) for words in sentences] for side in "et")
    )
    train_fast_align(bitext, 0, tmp_path)
    links, _ = fast_align_links(open_aligner(tmp_path), bitext, 0)
    assert links.source.tolist() == links.target.tolist() == list(range(1500))
