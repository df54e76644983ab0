"""Choosing a tagger."""

from dataclasses import dataclass

from exonym.neural.models import Model
from exonym.tagging.tags import Tagger


@dataclass(frozen=True)
class TaggerChoice:
    """All that decides a sentence's tags."""

    model: Model

    def identity(self) -> object:
        return [self.model.identity()]

    def load(self, batch_tokens: int) -> Tagger:
        from exonym.tagging.huggingface import HuggingFaceTagger

        return HuggingFaceTagger(self.model, batch_tokens)
