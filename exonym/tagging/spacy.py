"""Tagging with a spaCy pipeline, on the CPU."""

from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from exonym.errors import InputError, describe
from exonym.neural.extras import require
from exonym.neural.models import Model, folder_revision
from exonym.tagging.tags import Tag

_TRAINED_ON_THE_WEB = ("en", "zh")
_RECOGNISERS = {"ner", "beam_ner"}
_RULERS = {"entity_ruler", "future_entity_ruler"}
_ENCODERS = {"tok2vec", "transformer", "curated_transformer"}
_BATCH_SENTENCES = 64


def usual_pipeline(language: str) -> str:
    code = language.partition("-")[0]
    return f"{code}_core_{'web' if code in _TRAINED_ON_THE_WEB else 'news'}_sm"


def find_spacy(name: str) -> Model:
    """`name` is an installed pipeline, which each worker finds for itself, or a folder."""
    require("spacy")
    if Path(name).is_dir():
        name = str(Path(name).resolve())
    return Model(name, folder_revision(_data_folder(name)), None)


def _data_folder(name: str) -> Path:
    """A package is found but never imported, so that its own code does not run."""
    folder = Path(name)
    if name.isidentifier():
        package = find_spec(name)
        if not package or not package.submodule_search_locations:
            raise InputError(
                f"The spaCy pipeline {name} is not installed; run `python -m spacy download "
                f"{name}`, or set tagger.model to a pipeline's folder."
            )
        folder = Path(next(iter(package.submodule_search_locations)))
    configs = [*folder.glob("config.cfg")] or [*folder.glob("*/config.cfg")]
    if len(configs) != 1:
        raise InputError(
            f"{name} is not a spaCy pipeline; set tagger.model to an installed pipeline's name, "
            "or to a folder with a config.cfg."
        )
    return configs[0].parent


def _made_by(components: dict[str, Any], factories: set[str]) -> set[str]:
    return {name for name, part in components.items() if part.get("factory") in factories}


def _unneeded(components: dict[str, Any]) -> list[str]:
    if _made_by(components, _RULERS):  # their patterns may ask for any component's output
        return []
    needed = _made_by(components, _RECOGNISERS)
    if any("Listener" in str(components[name]) for name in needed):
        needed |= _made_by(components, _ENCODERS)
    return sorted(components.keys() - needed)


@lru_cache(maxsize=1)
def _pipeline(model: Model) -> Any:
    spacy, folder = require("spacy"), _data_folder(model.name)
    if folder_revision(folder) != model.revision:
        raise InputError(f"The spaCy pipeline {model.name} must be the same on every worker.")
    try:
        components = spacy.util.load_config(folder / "config.cfg")["components"]
        return spacy.load(folder, exclude=_unneeded(components))
    except Exception as error:
        raise InputError(
            f"The spaCy pipeline {model.name} could not be loaded ({describe(error)})."
        ) from None


def spacy_labels(model: Model) -> set[str]:
    pipeline = _pipeline(model)
    finders = _made_by(pipeline.config["components"], _RECOGNISERS | _RULERS)
    return {label for name in finders for label in pipeline.pipe_labels.get(name, ())}


def _start(name: Any) -> int:
    """OntoNotes takes the article into a name. It belongs there only as a title's capital."""
    first = name[0]
    opens = first.i == 0 and first.text == "The" and name.label_ != "WORK_OF_ART"
    has_article = len(name) > 1 and (first.text == "the" or opens)
    return int((name[1] if has_article else first).idx)


class SpacyTagger:
    def __init__(self, model: Model) -> None:
        self.pipeline = _pipeline(model)

    def tag(self, sentences: Sequence[str]) -> list[list[Tag]]:
        return [
            [Tag(_start(name), name.end_char, name.label_, 1.0) for name in document.ents]
            for document in self.pipeline.pipe(sentences, batch_size=_BATCH_SENTENCES)
        ]
