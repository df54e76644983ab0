"""Choosing a tagger."""

from dataclasses import dataclass

from exonym.neural.models import Model
from exonym.tagging.tags import Tagger


@dataclass(frozen=True)
class TaggerChoice:
    """All that decides a sentence's tags."""

    model: Model
    backend: str = "huggingface"

    def identity(self) -> object:
        return [self.model.identity(), self.backend]

    def load(self, batch_tokens: int) -> Tagger:
        if self.backend == "stanza":
            from exonym.tagging.stanza import StanzaTagger

            return StanzaTagger(self.model)
        from exonym.tagging.huggingface import HuggingFaceTagger

        return HuggingFaceTagger(self.model, batch_tokens)
