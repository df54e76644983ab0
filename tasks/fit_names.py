"""Fit-names: the name model that a run publishes."""

import io

from exonym.engine.runner import Job
from exonym.engine.stage import Stage
from exonym.names.from_lexicon import COLUMNS, learn_from_lexicon
from exonym.names.storage import pack
from exonym.store.artifacts import Artifact, Blob, Store
from exonym.store.parquet import open_parquet
from exonym.tasks.language import LanguageRun
from exonym.tasks.phonetic import name_model

FILE_NAME = "names.model"


def _fit_names(store: Store, lexicon: Blob) -> Artifact:
    with store.open(lexicon) as file:
        batches = open_parquet(file).iter_batches(5000, columns=COLUMNS, use_threads=False)
        learned = learn_from_lexicon(row for batch in batches for row in batch.to_pylist())
    return Artifact({FILE_NAME: store.put(io.BytesIO(pack(*learned)), ".model")} if learned else {})


FIT_NAMES = Stage("fit-names", 1, _fit_names)


def fit_names(language: LanguageRun, lexicon: Artifact, sounds: list[Job]) -> Artifact:
    """If the lexicon has nothing to teach, the phonetic signal's model stands in."""
    made = language.runner.run(FIT_NAMES, lexicon=lexicon["lexicon.parquet"])
    model = made.files.get(FILE_NAME) or name_model(language, sounds)
    return Artifact({FILE_NAME: model} if model else {})
