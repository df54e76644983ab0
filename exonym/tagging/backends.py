"""Choosing a tagger."""

from dataclasses import dataclass

from exonym.neural.models import Model
from exonym.tagging import Reads
from exonym.tagging.tags import Phrases, Tagger

WHOLE_SENTENCES = Phrases(1, 0.7)


@dataclass(frozen=True)
class TaggerChoice:
    """All that decides a sentence's tags."""

    model: Model
    backend: str = "huggingface"
    reads: Reads = "everything"
    phrases: Phrases = WHOLE_SENTENCES

    def identity(self) -> object:
        return [self.model.identity(), self.backend, self.reads, self.phrases._asdict()]

    def load(self, batch_tokens: int) -> Tagger:
        if self.backend == "stanza":
            from exonym.tagging.stanza import StanzaTagger

            return StanzaTagger(self.model)
        from exonym.tagging.huggingface import HuggingFaceTagger

        return HuggingFaceTagger(self.model, batch_tokens, self.reads, self.phrases)
