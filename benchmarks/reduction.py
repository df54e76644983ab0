"""θ and consolidation alone, on generated counts and mentions: `reduction.py PAIRS`."""

import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import generated
import numpy as np
from common import print_markdown

from exonym.config.settings import CorpusSettings
from exonym.lexicon.score import FACTORS
from exonym.scoring.scorer import load_scorer
from exonym.store.artifacts import Store
from exonym.store.partitions import Partition
from exonym.tasks.consolidate import CONSOLIDATE
from exonym.tasks.publish import PUBLISH
from exonym.tasks.theta import ESTIMATE_THETA

SIZES = CorpusSettings()


def shard(store, number):
    rng, size = np.random.default_rng(number), SIZES.shard_pairs
    return generated.link_counts(store, rng, size), generated.mentions(store, rng, size)


def measured(task, *arguments):
    return task(*arguments), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def stage(name, task, inputs):
    """Two fresh workers, so that the peak is this stage's own."""
    start = time.perf_counter()
    with ProcessPoolExecutor(2) as pool:
        made, peaks = zip(*pool.map(partial(measured, task), inputs), strict=True)
    return made, [name, len(made), time.perf_counter() - start, f"{max(peaks):.2f}"]


def main(pairs, store):
    with ProcessPoolExecutor(2) as pool:
        shards = pool.map(partial(shard, store), range(pairs // SIZES.shard_pairs))
        counts, mentions = map(list, zip(*shards, strict=True))
    total = -(-pairs // SIZES.partition_pairs)
    partitions = [Partition(number, total) for number in range(total)]
    task = partial(ESTIMATE_THETA.function, store, {"lexical": counts})
    _, theta = stage("θ, one signal", task, partitions)
    scorers = {name: load_scorer(name) for name in ("forms", *FACTORS)}
    task = partial(
        CONSOLIDATE.function,
        store,
        mentions,
        method="base-forms",
        model=None,
        scorers=scorers,
        language="ru",
        libraries={},
    )
    made, consolidation = stage("consolidate", task, partitions)
    entries = [artifact["entries"] for artifact in made]
    task = partial(PUBLISH.function, store, threshold=0, corrections=[])
    (lexicon,), publishing = stage("publish", task, [entries])
    header = [f"{pairs:,} pairs, {lexicon.facts['rows']:,} entries", "tasks", "seconds", "GB"]
    print_markdown(header, [theta, consolidation, publishing], 0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(int(sys.argv[1]), Store(folder))
