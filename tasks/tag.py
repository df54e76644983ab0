"""First-pass and tag: names in the English that the store has no tags for yet."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from exonym.config.plan import Plan
from exonym.engine.libraries import NETWORKS
from exonym.engine.run import Run
from exonym.engine.runner import Runner
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tagging.backends import TaggerChoice
from exonym.tasks.batches import Part, Reader
from exonym.tasks.gather_tags import NO_TAGS, gather_tags
from exonym.text.arrays import Hashes, hash_texts, positions_in

_BATCH_SENTENCES, _FIRST_PASS_SENTENCES = 2000, 10_000


def _tag(
    store: Store, tagger: TaggerChoice, sentences: Hashes, text: Blob, batch_tokens: int
) -> Artifact:
    english = store.table(text, ["source"])["source"].to_pylist()
    hashes, first = np.unique(hash_texts(english), return_index=True)
    wanted = [english[row] for row in first[positions_in(hashes, sentences)]]
    tags = pa.table([sentences, tagger.load(batch_tokens).tag(wanted)], schema=NO_TAGS.schema)
    return Artifact({"tags": store.put_table(tags)}, {"sentences": len(wanted)})


TAG = Stage(
    "tag",
    5,
    _tag,
    unkeyed=("text", "batch_tokens"),
    grouped_by="tagger",
    neural=True,
    libraries=NETWORKS,
)
FIRST_PASS = replace(TAG, name="first-pass", version=1, neural=False)


def tag(run: Run[Plan], runner: Runner, tagger: TaggerChoice, parts: Sequence[Part]) -> list[Blob]:
    """The tags of each part."""
    inputs = {"tagger": tagger, "batch_tokens": run.plan.models.batch_tokens_of(tagger.model)}
    if tagger.is_first_pass:
        reader = Reader(FIRST_PASS, "tags", inputs, _FIRST_PASS_SENTENCES)
    else:
        reader = Reader(TAG, "tags", inputs, _BATCH_SENTENCES)
    batches = {blob: None for own in reader.read(runner, parts, run.workers) for blob in own}
    return gather_tags(runner, reader.folder, parts, list(batches))
