"""The DAG of `exonym project`: the user's tags stand in for the tagger's."""

from collections.abc import Sequence

import pyarrow as pa

from exonym.corpus.bitext import Bitext, Names
from exonym.flows.context import Run
from exonym.flows.intake import ingest, tag
from exonym.flows.language import align
from exonym.flows.steps import Steps
from exonym.results import MiningError
from exonym.tasks.join import Shard, put_shard


def project_shards(
    run: Run, code: str, shards: Sequence[tuple[Bitext, Names]], whole_tokens: bool
) -> list[pa.Table]:
    """The mentions of each shard. The plan's corpora only add to what the signals learn from."""
    store = run.plan.store
    steps = Steps(run.plan, run.runner(f"en-{code}"), code, every_mention=True)
    if run.plan.corpora:
        ingest(run)
        if run.results:
            raise MiningError(run.results)
        tag(run)
        extra = run.languages[code]
        steps.join(extra.shards, steps.pool(extra.shards), extra.tagging)
    first = len(steps.shards)
    for bitext, names in shards:
        steps.shards.append(Shard(**put_shard(store, bitext, names).files))
        steps.places.append("")
        steps.pairs += len(bitext)
    signals = align(steps)
    projected = steps.project(signals, steps.estimate_theta(signals), whole_tokens)
    return [store.table(made["mentions"]) for made in projected[first:]]
