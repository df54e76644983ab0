"""Fit-lexical learns eflomal's priors from a sample, and align-lexical links each shard."""

import numpy as np
import pyarrow as pa

from exonym.alignment.lexical.eflomal import align_words, learn_priors, sides
from exonym.alignment.lexical.symmetrise import symmetrise
from exonym.config.settings import LexicalSettings
from exonym.corpus.bitext import Bitext
from exonym.engine.libraries import TEXT
from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.language import LanguageRun
from exonym.tasks.signal import by_pair, flatten_directions, put_links, read_sample
from exonym.tasks.tokenise import Tokenised
from exonym.text.arrays import positions_in


def _fit_lexical(
    store: Store, shards: list[Blob], limit: int, settings: LexicalSettings
) -> Artifact:
    """The sample is the pairs whose hash is at most `limit`. Their links are kept for reuse."""
    sample = read_sample(store, shards, limit)
    bitext = Bitext.from_table(sample)
    source, target = sides(bitext, settings.stem)
    found = align_words(source, target, settings.effort)
    directions = by_pair(bitext, found).append_column("hash", sample["hash"]).sort_by("hash")
    files = {
        "priors": store.put_table(learn_priors(source, target, found)),
        "directions": store.put_table(directions),
    }
    return Artifact(files, {"pairs": len(bitext)})


def _align_lexical(
    store: Store, shard: Blob, priors: Blob, directions: Blob, settings: LexicalSettings
) -> Artifact:
    table, sample = store.table(shard), store.table(directions)
    rows = positions_in(sample["hash"].to_numpy(), table["hash"].to_numpy())
    known = sample.drop_columns("hash")
    if (new := rows < 0).any():
        rest = Bitext.from_table(table.filter(new))
        found = align_words(*sides(rest, settings.stem), settings.effort, store.table(priors))
        rows[new] = len(known) + np.arange(len(rest))
        known = pa.concat_tables([known, by_pair(rest, found)])
    own = known.take(rows)
    bitext, found = Bitext.from_table(table), flatten_directions(own)
    links = symmetrise(bitext, found.forward, found.reverse)
    return put_links(store, links, directions=own)


FIT_LEXICAL = Stage("fit-lexical", 1, _fit_lexical, libraries=(*TEXT, "eflomal"))
ALIGN_LEXICAL = Stage("align-lexical", 2, _align_lexical, libraries=(*TEXT, "eflomal"))


def fit_lexical(language: LanguageRun, text: Tokenised) -> list[Job]:
    """The pair-HMM learns from these links too."""
    sample = {"shards": text.settled.shards, "limit": text.settled.sample_limit(language)}
    return [language.runner.submit(FIT_LEXICAL, settings=language.settings.lexical, **sample)]


def align_lexical(language: LanguageRun, text: Tokenised, priors: list[Job]) -> list[Job]:
    (fitted,) = language.runner.gather(priors)
    inputs = {"settings": language.settings.lexical, **fitted.files}
    return language.each_shard(
        ALIGN_LEXICAL, text.places, lambda i: {"shard": text.shards[i]}, **inputs
    )
