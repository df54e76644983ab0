"""Tagging with Stanza, as the paper did."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from exonym.corpus.bitext import Side
from exonym.corpus.formats.conll import entities_of
from exonym.errors import InputError, describe
from exonym.languages.language import load_language
from exonym.languages.pair import ENGLISH
from exonym.neural.extras import require
from exonym.neural.models import Model, folder_revision
from exonym.store.home import cache_folder
from exonym.tagging.tags import Tag


def find_stanza(name: str, device: str) -> Model:
    """`name` is a Stanza resources folder, or the English NER package to download."""
    stanza = require("stanza")
    folder = Path(name) if Path(name).is_dir() else cache_folder(f"stanza/{Path(name).name}")
    if not Path(name).is_dir() and not (folder / "whole").exists():
        try:
            stanza.download(
                ENGLISH, str(folder), package=None, processors={"ner": name}, verbose=False
            )
        except Exception as error:
            raise InputError(
                f"Stanza's model {name} could not be fetched ({describe(error)}). Check the "
                "network, or set tagger.model to a Stanza resources folder."
            ) from None
        (folder / "whole").touch()
    if (
        len(packages := list(folder.glob("en/ner/*.pt"))) != 1
        or not (folder / "resources.json").exists()
    ):
        raise InputError(
            f"{folder} must hold resources.json and one model in en/ner, not {len(packages)}."
        )
    return Model(str(folder.resolve()), folder_revision(folder), None, device)


@lru_cache(maxsize=1)
def _pipeline(model: Model) -> Any:
    (package,) = Path(model.name).glob("en/ner/*.pt")
    return require("stanza").Pipeline(
        ENGLISH,
        model.name,
        package=None,
        processors={"tokenize": "default", "ner": package.stem},
        tokenize_pretokenized=True,
        download_method=None,
        device=model.device,
        verbose=False,
    )


class StanzaTagger:
    """It reads our own tokens, so that its spans come back as offsets."""

    def __init__(self, model: Model) -> None:
        self.pipeline = _pipeline(model)

    def tag(self, sentences: Sequence[str]) -> list[list[Tag]]:
        side = Side.from_texts(sentences, load_language(ENGLISH))
        tokens = side.tokens()
        document = self.pipeline([tokens[side.span(i)] for i in range(len(sentences))])
        tags = []
        for first, sentence in zip(side.offsets[:-1].tolist(), document.sentences, strict=True):
            entities = entities_of(token.ner for token in sentence.tokens)
            bounds = side.bounds[first:]
            tags.append(
                [
                    Tag(int(bounds[a, 0]), int(bounds[b - 1, 1]), kind, 1.0)
                    for a, b, kind in entities
                ]
            )
        return tags
