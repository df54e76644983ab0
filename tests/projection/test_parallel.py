import random

import pytest
from support import bitext_of, sample

from exonym.projection.parallel import out_of_step, weigh_pairs


@pytest.mark.parametrize("are_stray", [False, True])
def test_lines_whose_words_are_unknown_are_out_of_step_only_if_they_are_stray(are_stray):
    # The sample's lines are of one length, so some are joined.
    rng = random.Random(0)
    groups = [rng.sample(range(240), rng.randint(1, 5)) for _ in range(200)]
    english, arabic = (
        [" ".join(lines[i] for i in group) for group in groups]
        for lines in (sample("en"), sample("ar"))
    )
    if are_stray:
        arabic[100:140] = rng.sample(arabic[:90], 40)
    evidence = weigh_pairs(bitext_of(english, arabic, "ar"), None, None)
    evidence.words[:] = -3
    evidence.words[0, :100] = evidence.words[0, 140:] = 3
    assert out_of_step(evidence) == [(100, 139, None)] * are_stray
