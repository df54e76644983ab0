"""Choosing a tagger."""

from dataclasses import dataclass, field

from exonym.neural.models import Model
from exonym.settings import Phrases, Reads
from exonym.tagging.tags import Tagger


@dataclass(frozen=True)
class TaggerChoice:
    """All that decides a sentence's tags."""

    model: Model
    backend: str = "huggingface"
    reads: Reads = "everything"
    phrases: Phrases = field(default_factory=Phrases)

    def identity(self) -> object:
        return [self.model.identity(), self.backend, self.reads, self.phrases]

    def load(self, batch_tokens: int) -> Tagger:
        if self.backend == "stanza":
            from exonym.tagging.stanza import StanzaTagger

            return StanzaTagger(self.model)
        from exonym.tagging.huggingface import HuggingFaceTagger

        return HuggingFaceTagger(self.model, batch_tokens, self.reads, self.phrases)
