"""Fit-lexical and align-lexical with fast_align in eflomal's place."""

import tempfile
from functools import lru_cache
from pathlib import Path
from typing import Any

from exonym.alignment.lexical.fast_align import (
    FILES,
    fast_align_links,
    open_aligner,
    train_fast_align,
)
from exonym.corpus.bitext import Bitext
from exonym.engine.libraries import TEXT
from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.tasks.language import LanguageRun
from exonym.tasks.signal import by_pair, put_links, read_sample
from exonym.tasks.tokenise import Tokenised


def _fit(store: Store, shards: list[Blob], limit: int, stem: int) -> Artifact:
    sample = read_sample(store, shards, limit)
    bitext = Bitext.from_table(sample)
    with tempfile.TemporaryDirectory(prefix="exonym-") as scratch:
        train_fast_align(bitext, stem, Path(scratch))
        forward, backward = (store.put_file(Path(scratch, name)) for name in FILES)
    _, found = fast_align_links(_aligner(store.out, forward, backward), bitext, stem)
    directions = by_pair(bitext, found).append_column("hash", sample["hash"]).sort_by("hash")
    return Artifact(
        {"forward": forward, "backward": backward, "directions": store.put_table(directions)}
    )


def _align(store: Store, shard: Blob, forward: Blob, backward: Blob, stem: int) -> Artifact:
    bitext = Bitext.from_table(store.table(shard))
    links, found = fast_align_links(_aligner(store.out, forward, backward), bitext, stem)
    return put_links(store, links, directions=by_pair(bitext, found))


@lru_cache(maxsize=2)
def _aligner(out: str, *blobs: Blob) -> Any:
    with tempfile.TemporaryDirectory(prefix="exonym-") as scratch:
        for name, blob in zip(FILES, blobs, strict=True):
            Path(scratch, name).write_bytes(Store(out).read(blob))
        return open_aligner(Path(scratch))


FIT_FAST_ALIGN = Stage("fit-lexical", 1, _fit, libraries=(*TEXT, "systran-align"))
ALIGN_FAST_ALIGN = Stage("align-lexical", 2, _align, libraries=(*TEXT, "systran-align"))


def fit_fast_align(language: LanguageRun, text: Tokenised) -> list[Job]:
    sample = {"shards": text.shards, "limit": text.sample_limit(language)}
    return [language.runner.submit(FIT_FAST_ALIGN, stem=language.settings.lexical.stem, **sample)]


def run_fast_align(language: LanguageRun, text: Tokenised, tables: list[Job]) -> list[Job]:
    (fitted,) = language.runner.gather(tables)
    return language.each_shard(
        ALIGN_FAST_ALIGN,
        text.places,
        lambda i: {"shard": text.shards[i]},
        forward=fitted["forward"],
        backward=fitted["backward"],
        stem=language.settings.lexical.stem,
    )
