import random
from collections import Counter
from dataclasses import asdict

import pyarrow as pa
from mentions import mention

from exonym.projection.mentions import mentions_by_name, sample_mentions

AS_LETTERS = str.maketrans("0123456789", "abcdefghij")


def sampled(rows):
    return list(mentions_by_name(sample_mentions(pa.Table.from_pylist(rows).drop(["count"]))))


def test_a_template_is_one_mention_of_each_target_and_keeps_its_count():
    said = [("Осло", f" on {day} May") for day in range(30)] + [("Ослом", " on 1 May")]
    said += [("Осло", " by train")]
    rows = [asdict(mention("Oslo", t, after=a)) | {"lot": lot} for lot, (t, a) in enumerate(said)]
    (own,) = sampled(rows)
    assert [(m.target, m.count) for m in own] == [("Осло", 30), ("Ослом", 1), ("Осло", 1)]


def test_a_frequent_name_is_sampled_in_any_order_and_keeps_its_counts():
    rng = random.Random(0)
    pairs = [("Oslo", rng.choice(["Осло", "Осло", "Ослом"])) for _ in range(3000)]
    pairs += [("Lima", "Лима")] * 3
    rows = [
        asdict(mention(name, target, after=" " + str(lot).translate(AS_LETTERS)))
        | {"key": len(name) + ord(name[0]), "lot": lot}
        for lot, (name, target) in zip(rng.sample(range(10**6), len(pairs)), pairs, strict=True)
    ]

    lima, oslo = sampled(rows)
    assert (len(lima), len(oslo)) == (3, 1000)
    counts = Counter()
    for own in lima + oslo:
        counts[own.source, own.target] += own.count
    assert counts == Counter(pairs)
    again = sampled(rng.sample(rows, len(rows)))[1]
    assert {own.source_text for own in again} == {own.source_text for own in oslo}
