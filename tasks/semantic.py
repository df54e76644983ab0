"""Align-semantic: a shard's links and scores by meaning."""

import pyarrow as pa

from exonym.alignment.grid import Grid, cell_scores_table
from exonym.alignment.semantic.context import score_in_context
from exonym.alignment.semantic.selection import pairs_to_encode
from exonym.engine.libraries import NETWORKS, SPELLING
from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.neural.models import Model
from exonym.neural.network import load
from exonym.store.artifacts import Artifact, Store
from exonym.tasks.language import LanguageRun
from exonym.tasks.place_names import Shard, Shards
from exonym.tasks.signal import put_links


def _align_semantic(
    store: Store,
    shard: Shard,
    encoder: Model,
    mode: str,
    enough: int,
    trust_spelling: bool,
    batch_tokens: int,
) -> Artifact:
    """`mode` only names this way of aligning in the key; the paper's has the same stage name."""
    bitext, names = shard.read(store)
    grid = Grid(bitext, names)
    pairs = pairs_to_encode(bitext, names, enough, trust_spelling)
    scores = score_in_context(grid, pairs, load(encoder), batch_tokens)
    return put_links(
        store,
        grid.links(scores.cell_scores["mutual"] > 0),
        cell_scores=cell_scores_table(scores.cell_scores),
        likeness=pa.table({"likeness": scores.likeness.round(2)}),
    )


ALIGN_SEMANTIC = Stage(
    "align-semantic",
    5,
    _align_semantic,
    unkeyed=("batch_tokens",),
    neural=True,
    libraries=(*NETWORKS, *SPELLING, "laserembeddings"),
)


def align_semantic(language: LanguageRun, shards: Shards, every_mention: bool = False) -> list[Job]:
    """With `every_mention` no name is skipped, since NER data needs the edges of all of them."""
    settings, models = language.settings, language.plan.models
    chosen, may_skip = settings.semantic, "phonetic" in settings.signals and not every_mention
    return language.each_shard(
        ALIGN_SEMANTIC,
        shards.text.places,
        lambda i: {"shard": shards.candidates[i]},
        encoder=models.encoder,
        mode=chosen.mode,
        enough=chosen.enough_mentions if may_skip else 0,
        trust_spelling=chosen.trust_spelling and may_skip,
        batch_tokens=models.batch_tokens,
    )
