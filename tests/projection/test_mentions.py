import random
from collections import Counter
from dataclasses import asdict

import pyarrow as pa
from mentions import mention

from exonym.projection.mentions import mentions_by_name, sample_mentions


def test_a_frequent_name_is_sampled_in_any_order_and_keeps_its_counts():
    rng = random.Random(0)
    pairs = [("Oslo", rng.choice(["Осло", "Осло", "Ослом"])) for _ in range(3000)]
    pairs += [("Lima", "Лима")] * 3
    rows = [
        asdict(mention(name, target, after=f" {lot}"))
        | {"key": len(name) + ord(name[0]), "lot": lot}
        for lot, (name, target) in zip(rng.sample(range(10**6), len(pairs)), pairs, strict=True)
    ]

    def sampled(rows):
        return list(mentions_by_name(sample_mentions(pa.Table.from_pylist(rows).drop(["count"]))))

    lima, oslo = sampled(rows)
    assert (len(lima), len(oslo)) == (3, 1000)
    counts = Counter()
    for own in lima + oslo:
        counts[own.source, own.target] += own.count
    assert counts == Counter(pairs)
    again = sampled(rng.sample(rows, len(rows)))[1]
    assert {own.source_text for own in again} == {own.source_text for own in oslo}
